"""Stage: the report."""

from pathlib import Path

from pipeline.evaluation.display import read_table
from pipeline.files import write_text
from pipeline.report import render
from pipeline.report.inputs import Reported


def run(*, datasets: list[Reported], seed: int, table: Path, report: Path) -> None:
    write_text(report, render(datasets, read_table(table), seed))
