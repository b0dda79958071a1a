"""Sentence vectors, against sentence-transformers' `encode`. Loading is not timed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.common import THREADS, Result, apart, documents, timed
from pipeline.config import Model
from pipeline.tables import batched
from pipeline.text.lexicon import unit

NAME = "sentence-transformers/all-MiniLM-L6-v2"


def run(data: Path) -> Iterator[Result]:
    for count in (3, 30):
        papers = [row["sentences"] for row in documents(data, "longsumm", "train", count)]
        (theirs, expected), (ours, found) = (apart(side, papers) for side in (_encode, _ours))
        cosines = (unit(found.astype(np.float32)) * unit(expected)).sum(axis=1)
        work = f"Vectors, {len(found):,} sentences"
        check = f"cosine {cosines.mean():.4f}, at least {cosines.min():.4f}"
        yield Result(work, "sentence-transformers", theirs, ours, 2, check)


def _ours(papers: list[list[str]]) -> tuple[float, np.ndarray]:
    from pipeline.models.sentence_vectors import POOL_DOCUMENTS, encoder_for

    encoder = encoder_for(Model(architecture="dgcnn", pretrained=NAME), THREADS)
    pools = batched(papers, POOL_DOCUMENTS)
    return timed(
        lambda: np.vstack([own for pool in pools for own in encoder.embed_documents(pool)[0]])
    )


def _encode(papers: list[list[str]]) -> tuple[float, np.ndarray]:
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(THREADS)
    return timed(SentenceTransformer(NAME).encode, [text for paper in papers for text in paper])
