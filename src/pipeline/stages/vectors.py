"""Stage: a frozen encoder's vector of each sentence."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np

from pipeline import tables
from pipeline.config import Model
from pipeline.progress import log
from pipeline.stages.shards import WHOLE, Joined, Shard, tracked


def run(
    *, model: Model, documents: Path, vectors: Path, threads: int = 1, shard: Shard = WHOLE
) -> None:
    from pipeline.models.sentence_vectors import POOL_DOCUMENTS, encoder_for

    encoder = encoder_for(model, threads)
    total = tables.row_count(documents)
    span = shard.span(total, starts=range(0, total, POOL_DOCUMENTS))
    rows = tracked(tables.read(documents, ["id", "sentences"], span), span)
    with tables.write(vectors, "vectors", model.plain("pretrained", "revision")) as out:
        for pool in tables.batched(rows, POOL_DOCUMENTS):
            found, cut = encoder.embed_documents([row["sentences"] for row in pool])
            for row, own in zip(pool, found, strict=True):
                for at, vector in enumerate(own):
                    out.add(id=row["id"], sentence=at, vector=vector)
            out.counts["sentences cut"] += cut


def conclude(*, vectors: Joined) -> None:
    if cut := vectors.counts["sentences cut"]:
        log.info(f"{cut:,} sentences were longer than the encoder reads")


def read_vectors(path: Path, span: range | None = None) -> Iterator[tables.Row]:
    """One row a document: its id, and its vectors as [sentence, channel]."""
    sentences = (
        pair
        for batch in tables.read_batches(path, ["id", "vector"])
        for pair in zip(
            batch["id"].to_pylist(),
            batch["vector"].flatten().to_numpy().reshape(len(batch), -1),
            strict=True,
        )
    )
    for id, pairs in tables.within(groupby(sentences, key=itemgetter(0)), span):
        yield {"id": id, "vectors": np.stack([vector for _, vector in pairs])}
