"""The results table as a terminal shows it."""

import csv
from itertools import groupby
from pathlib import Path

from pipeline.datasets.textfiles import read_lines
from pipeline.errors import GistmillError
from pipeline.evaluation.aggregation import TABLE_COLUMNS
from pipeline.tables import ROUGE_TYPES

_HEADINGS = ["system", "slice", "n", "words", "R-1", "(95%)", "R-2", "R-L", "R-Lsum"]
_DEMONSTRATION = "data:demonstration"


def format_table(path: Path) -> str:
    if not path.is_file():
        raise GistmillError(f"{path} does not exist. `gistmill run` builds the table.")
    reader = csv.DictReader(read_lines(path), restval="")
    rows = list(reader)
    try:
        if not set(TABLE_COLUMNS) <= set(reader.fieldnames or ()):
            raise ValueError("columns are missing")
        blocks = [_block(list(own)) for _, own in groupby(rows, key=lambda row: row["dataset"])]
    except ValueError as error:
        raise GistmillError(f"{path} is not a results table ({error})") from None

    notes = [f"ROUGE F1. Precision, recall and signatures are in {path}."]
    if any(row["uses_reference"] == "True" for row in rows):
        notes.append("* The reference summary reached this system.")
    if any(row.get("rouge1_f_sd") for row in rows):
        notes.append("± is the standard deviation over training seeds.")
    if any(_DEMONSTRATION in row["signature"] for row in rows):
        notes.append("DEMONSTRATION: a tiny, model-written sample. Its scores rank no system.")
    return "\n\n".join([*blocks, "\n".join(notes)])


def _block(rows: list[dict[str, str]]) -> str:
    lines = [_HEADINGS, *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    title = rows[0]["dataset"] + (
        " (DEMONSTRATION)" if _DEMONSTRATION in rows[0]["signature"] else ""
    )
    aligned = (
        "  ".join(f"{cell:{'<' if at < 2 else '>'}{widths[at]}}" for at, cell in enumerate(line))
        for line in lines
    )
    return "\n  ".join([title, *aligned])


def _spread(row: dict[str, str], kind: str) -> str:
    deviation = row.get(f"{kind}_f_sd")
    return f"±{float(deviation):.1f}" if deviation else ""


def _cells(row: dict[str, str]) -> list[str]:
    f1 = [f"{float(row[f'{kind}_f']):.1f}{_spread(row, kind)}" for kind in ROUGE_TYPES]
    return [
        row["system"] + ("*" if row["uses_reference"] == "True" else ""),
        row["slice"],
        row["n"],
        f"{float(row['mean_words']):.0f}",
        f1[0],
        f"{float(row['rouge1_f_low']):.1f}-{float(row['rouge1_f_high']):.1f}",
        *f1[1:],
    ]
