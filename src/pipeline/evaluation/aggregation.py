"""Means and bootstrap intervals of per-document scores, for each slice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from pipeline.config import DensityBin
from pipeline.tables import ROUGE_TYPES, SCORE_COLUMNS, Row

RESAMPLES = 1000
SLICES = ("all", *get_args(DensityBin), "general", "specific", "seen", "unseen")
INTERVAL_COLUMNS = tuple(f"{kind}_f_{end}" for kind in ROUGE_TYPES for end in ("low", "high"))
TABLE_COLUMNS = (
    *("dataset", "system", "slice", "n", "uses_reference", "mean_words"),
    *SCORE_COLUMNS,
    *INTERVAL_COLUMNS,
    "signature",
)
SPREAD_COLUMNS = ("seeds", *(f"{kind}_f_sd" for kind in ROUGE_TYPES))


def slice_rows(runs: Sequence[Iterable[Row]], seed: int) -> Iterator[Row]:
    """The figures of `all`, and of each other slice that has a document, as means over the runs.

    Each run holds the same documents' scores, from a model trained with another seed.
    """
    values = []
    members = defaultdict(list)
    for index, rows in enumerate(zip(*runs, strict=True)):
        values.append(np.array([[row[key] for key in ("words", *SCORE_COLUMNS)] for row in rows]))
        for name in ("all", *rows[0]["slices"]):
            members[name].append(index)
    table = np.array(values)
    for name in filter(members.__contains__, SLICES):
        by_document, by_run = (table[members[name]].mean(axis) for axis in (1, 0))
        words, rouge = by_document[:, 0], by_document[:, 1:]
        intervals = bootstrap(rouge[:, 2::3], seed)
        spread = by_run[:, 3::3].std(axis=0, ddof=1).tolist() if len(runs) > 1 else []
        yield {
            "slice": name,
            "n": len(words),
            "mean_words": float(words.mean()),
            **dict(zip(SCORE_COLUMNS, rouge.mean(axis=0).tolist(), strict=True)),
            **dict(zip(INTERVAL_COLUMNS, intervals.ravel().tolist(), strict=True)),
            **dict(zip(SPREAD_COLUMNS, [len(runs), *spread], strict=False)),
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
