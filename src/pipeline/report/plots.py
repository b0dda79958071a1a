"""What the page's plots show, and their axes. The templates draw them."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from pipeline import tables
from pipeline.models.checkpoints import HISTORY_FILE, read_checkpoint
from pipeline.report.scores import MEASURES, Compared

_MOST_TICKS = 5
_CURVE_POINTS = 200


class Axis(NamedTuple):
    ticks: list[float]

    def place(self, value: float, start: float, end: float) -> float:
        first, last = self.ticks[0], self.ticks[-1]
        return round(start + (end - start) * (value - first) / (last - first), 1)


def axis_over(values: Iterable[float], least_step: float = 0.01) -> Axis:
    """Round ticks that enclose the values."""
    low, high = min(values := list(values)), max(values)
    rough = max((high - low) / _MOST_TICKS, least_step)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    first = math.floor(low / step)
    return Axis(
        [round(n * step, 6) for n in range(first, max(math.ceil(high / step), first + 1) + 1)]
    )


def score_plots(rows: Sequence[Compared]) -> list[dict[str, Any]]:
    whole = [own for own in rows if own.row["slice"] == "all"]
    return [
        {
            "title": title,
            "axis": axis_over(end for own in whole for end in own.scores[at][:3]),
            "marks": [(own, own.scores[at]) for own in whole],
        }
        for at, title in enumerate(MEASURES.values() if whole else ())
    ]


def training_curve(name: str, checkpoint: Path) -> dict[str, Any]:
    rows = list(tables.read(checkpoint / HISTORY_FILE, ["update", "loss", "validation_loss"]))
    groups = tables.batched(rows, math.ceil(len(rows) / _CURVE_POINTS))
    training = [(own[-1]["update"], fmean(row["loss"] for row in own)) for own in groups]
    validation = [(row["update"], row["validation_loss"]) for row in rows if row["validation_loss"]]
    return {
        "title": name,
        "training": training,
        "validation": validation,
        "kept": read_checkpoint(checkpoint).update,
        "updates": axis_over([0, len(rows)], least_step=1),
        "losses": axis_over(loss for _, loss in training + validation),
    }
