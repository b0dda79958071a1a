"""The table's rows with their tests against the baseline, and the published figures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray

from pipeline import tables
from pipeline.evaluation.display import TextRow, unscorable_in
from pipeline.evaluation.significance import paired_p_values
from pipeline.report.inputs import Reported

MEASURES = dict(
    zip(tables.ROUGE_TYPES, ("ROUGE-1", "ROUGE-2", "ROUGE-L", "ROUGE-Lsum"), strict=True)
)
_F1 = [f"{kind}_f" for kind in MEASURES]


class Score(NamedTuple):
    mean: float
    low: float
    high: float
    spread: float | None  # over training seeds
    gain: float | None  # over the baseline
    p: float | None


class Compared(NamedTuple):
    row: TextRow
    uses_reference: bool
    unscorable: int
    scores: list[Score]


def compared(dataset: Reported, rows: Sequence[TextRow], seed: int) -> list[Compared]:
    if not rows:
        return []
    files = dataset.systems[dataset.baseline].scores
    slices = [{"all", *row["slices"]} for row in tables.read(files[0], ["slices"])]
    f1 = {name: _f1(system.scores) for name, system in dataset.systems.items()}
    found = []
    for row in rows:
        system = dataset.systems[row["system"]]
        tests: list[tuple[Any, Any]] = [(None, None)] * len(_F1)
        if row["system"] != dataset.baseline:
            in_slice = [row["slice"] in own for own in slices]
            gains = (f1[row["system"]] - f1[dataset.baseline])[in_slice]
            tests = list(zip(gains.mean(axis=0), paired_p_values(gains, seed), strict=True))
        scores = [_score(row, key, *test) for key, test in zip(_F1, tests, strict=True)]
        found.append(Compared(row, system.uses_reference, unscorable_in(row), scores))
    order = list(dict.fromkeys(row["slice"] for row in rows))
    return sorted(found, key=lambda own: order.index(own.row["slice"]))


def _score(row: TextRow, key: str, gain: float | None, p: float | None) -> Score:
    mean, low, high = (float(row[key + end]) for end in ("", "_low", "_high"))
    spread = row.get(f"{key}_sd")
    return Score(mean, low, high, float(spread) if spread else None, gain, p)


def _f1(runs: Sequence[Path]) -> NDArray[np.float64]:
    """As [document, measure], averaged over the seeds."""
    each = [[list(row.values()) for row in tables.read(path, _F1)] for path in runs]
    return np.asarray(np.mean(each, axis=0))


def published(dataset: Reported, rows: Sequence[Compared]) -> dict[str, Any] | None:
    """The format's published figures, and whether this test set has their size and protocol."""
    known = yaml.safe_load(Path(__file__).with_name("published.yaml").read_bytes())
    if not rows or not (figures := known.get(dataset.format)):
        return None
    is_standard = "|protocol:standard|" in rows[0].row["signature"] and not dataset.demonstration
    return {**figures, "comparable": is_standard and int(rows[0].row["n"]) == figures.get("size")}
