"""Means and bootstrap intervals of per-document scores, for each slice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from pipeline.config import DensityBin
from pipeline.tables import ROUGE_TYPES, SCORE_COLUMNS, Row

RESAMPLES = 1000
SLICES = ("all", *get_args(DensityBin), "seen", "unseen")
INTERVAL_COLUMNS = tuple(f"{kind}_f_{end}" for kind in ROUGE_TYPES for end in ("low", "high"))
TABLE_COLUMNS = (
    *("dataset", "system", "slice", "n", "uses_reference", "mean_words"),
    *SCORE_COLUMNS,
    *INTERVAL_COLUMNS,
    "signature",
)


def slice_rows(scores: Iterable[Row], seed: int) -> Iterator[Row]:
    """The figures of `all`, and of each other slice that has a document."""
    values = []
    members = defaultdict(list)
    for index, row in enumerate(scores):
        values.append(np.array([row[column] for column in ("words", *SCORE_COLUMNS)]))
        for name in ("all", *row["slices"]):
            members[name].append(index)
    table = np.array(values)
    for name in filter(members.__contains__, SLICES):
        words, rouge = table[members[name], 0], table[members[name], 1:]
        intervals = bootstrap(rouge[:, 2::3], seed)
        yield {
            "slice": name,
            "n": len(words),
            "mean_words": float(words.mean()),
            **dict(zip(SCORE_COLUMNS, rouge.mean(axis=0).tolist(), strict=True)),
            **dict(zip(INTERVAL_COLUMNS, intervals.ravel().tolist(), strict=True)),
        }


def bootstrap(values: NDArray[np.float64], seed: int) -> NDArray[np.float64]:
    """The 95% percentile interval of each column's mean, as [column, low / high]."""
    random = np.random.default_rng(seed)
    count = len(values)
    values = np.ascontiguousarray(values)
    sums = [
        np.bincount(random.integers(count, size=count), minlength=count) @ values
        for _ in range(RESAMPLES)
    ]
    return np.asarray(np.percentile(sums, [2.5, 97.5], axis=0).T / count)
