"""The results table as a terminal shows it."""

import csv
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pipeline.datasets.textfiles import read_lines
from pipeline.errors import GistmillError
from pipeline.evaluation.aggregation import TABLE_COLUMNS
from pipeline.tables import ROUGE_TYPES


def print_table(path: Path) -> None:
    if not path.is_file():
        raise GistmillError(f"{path} does not exist. `gistmill run` builds the table.")
    reader = csv.DictReader(read_lines(path))
    if not set(TABLE_COLUMNS) <= set(reader.fieldnames or ()):
        raise GistmillError(f"{path} is not a results table of gistmill's")
    rows = list(reader)

    console = Console(highlight=False, markup=False)
    for dataset in dict.fromkeys(row["dataset"] for row in rows):
        own = [row for row in rows if row["dataset"] == dataset]
        mark = "  DEMONSTRATION" if "demonstration" in own[0]["signature"] else ""
        table = Table("system", "slice", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for heading in ("n", "words", "R-1", "95% interval", "R-2", "R-L", "R-Lsum"):
            table.add_column(heading, justify="right", no_wrap=True)
        for row in own:
            table.add_row(*map(Text, _cells(row)))
        console.print(dataset + mark, style="bold")
        console.print(table)

    console.print(f"ROUGE F1. Precision, recall and signatures are in {path}.", soft_wrap=True)
    if any(row["uses_reference"] == "True" for row in rows):
        console.print("* The reference summary reached this system.")
    if any("demonstration" in row["signature"] for row in rows):
        console.print("DEMONSTRATION: model-written sample data. It says nothing of the systems.")


def _cells(row: dict[str, str]) -> list[str]:
    f1 = [f"{float(row[f'{kind}_f']):.1f}" for kind in ROUGE_TYPES]
    return [
        row["system"] + ("*" if row["uses_reference"] == "True" else ""),
        row["slice"],
        row["n"],
        f"{float(row['mean_words']):.0f}",
        f1[0],
        f"{float(row['rouge1_f_low']):.1f}-{float(row['rouge1_f_high']):.1f}",
        *f1[1:],
    ]
