"""Stage: a frozen encoder's vector of each sentence."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np

from pipeline import tables
from pipeline.config import Model
from pipeline.progress import log, track

# Sentences are batched by length within pools of this many documents.
_POOL_DOCUMENTS = 8


def run(*, model: Model, documents: Path, vectors: Path, threads: int = 1) -> None:
    from pipeline.models.sentence_vectors import SentenceEncoder

    encoder = SentenceEncoder(model, threads)
    rows = track(
        tables.read(documents, ["id", "sentences"]), "documents", tables.row_count(documents)
    )
    with tables.write(vectors, "vectors", model.plain("pretrained", "revision")) as out:
        for pool in tables.batched(rows, _POOL_DOCUMENTS):
            found, cut = encoder.embed([text for row in pool for text in row["sentences"]])
            places = ((row["id"], at) for row in pool for at in range(len(row["sentences"])))
            for (id, at), vector in zip(places, found.astype(np.float16), strict=True):
                out.add(id=id, sentence=at, vector=vector)
            out.counts["sentences cut"] += cut
    if cut := out.counts["sentences cut"]:
        log.info(f"{cut:,} sentences were longer than the encoder reads")


def read_vectors(path: Path) -> Iterator[tables.Row]:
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
    for id, pairs in groupby(sentences, key=itemgetter(0)):
        yield {"id": id, "vectors": np.stack([vector for _, vector in pairs])}
