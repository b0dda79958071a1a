"""Stage: the results table."""

import csv
from pathlib import Path

from pydantic import BaseModel

from pipeline import tables
from pipeline.evaluation.aggregation import RESAMPLES, TABLE_COLUMNS, slice_rows
from pipeline.files import atomic
from pipeline.rouge.protocols import signature_parts


class Entry(BaseModel):
    dataset: str
    system: str
    uses_reference: bool
    conditions: dict[str, str | int | None]  # for the signature


def run(*, entries: list[Entry], seed: int, scores: list[Path], table: Path) -> None:
    with atomic(table) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, TABLE_COLUMNS, lineterminator="\n")
        writer.writeheader()
        for entry, path in zip(entries, scores, strict=True):
            labels = entry.model_dump(exclude={"conditions"})
            labels["signature"] = _signature(entry, path, seed)
            for row in slice_rows(tables.read(path), seed):
                writer.writerow(labels | {key: _cell(value) for key, value in row.items()})


def _cell(value: object) -> object:
    return f"{value:.4f}" if isinstance(value, float) else value


def _signature(entry: Entry, scores: Path, seed: int) -> str:
    described = tables.describe(scores) or {}
    counts = described["counts"]
    more = signature_parts(
        refs=counts["references"],
        left_out=counts["left out"] or None,
        unscorable=counts["unscorable"] or None,
        bootstrap=RESAMPLES,
        seed=seed,
        **entry.conditions,
    )
    return f"{described['settings']['signature']}|{more}"
