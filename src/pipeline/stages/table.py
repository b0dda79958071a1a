"""Stage: the results table."""

import csv
from pathlib import Path

from pydantic import BaseModel

from pipeline import tables
from pipeline.evaluation.aggregation import RESAMPLES, SPREAD_COLUMNS, TABLE_COLUMNS, slice_rows
from pipeline.evaluation.display import as_latex, as_markdown, read_table
from pipeline.files import atomic, write_text
from pipeline.rouge.protocols import signature_parts


class Entry(BaseModel):
    dataset: str
    system: str
    uses_reference: bool
    conditions: dict[str, str | int | None]  # for the signature
    scores: list[Path]  # one file for each seed


def run(*, entries: list[Entry], seed: int, table: Path, markdown: Path, latex: Path) -> None:
    several_seeds = any(len(entry.scores) > 1 for entry in entries)
    columns = TABLE_COLUMNS + SPREAD_COLUMNS * several_seeds
    with atomic(table) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        for entry in (own for own in entries if tables.row_count(own.scores[0])):
            labels = entry.model_dump(exclude={"conditions", "scores"})
            labels["signature"] = _signature(entry, entry.scores[0], seed)
            for row in slice_rows([tables.read(path) for path in entry.scores], seed):
                writer.writerow(labels | {key: _cell(value) for key, value in row.items()})
    rows = read_table(table)
    write_text(markdown, as_markdown(rows))
    write_text(latex, as_latex(rows))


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
