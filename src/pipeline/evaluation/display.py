"""The results table for people: in a terminal, as Markdown and as LaTeX."""

import csv
import re
from itertools import groupby
from pathlib import Path

from pipeline.datasets.textfiles import read_lines
from pipeline.errors import GistmillError
from pipeline.evaluation.aggregation import TABLE_COLUMNS
from pipeline.tables import ROUGE_TYPES

TextRow = dict[str, str]

_HEADINGS = ["system", "slice", "n", "words", "R-1", "(95%)", "R-2", "R-L", "R-Lsum"]
_DEMONSTRATION = "data:demonstration"
_IN_LATEX = {"_": r"\_", "%": r"\%", "±": r"$\pm$", "*": r"$^*$"}


def read_table(path: Path) -> list[TextRow]:
    if not path.is_file():
        raise GistmillError(f"{path} does not exist. `gistmill run` builds the table.")
    reader = csv.DictReader(read_lines(path), restval="")
    rows = list(reader)
    try:
        if not set(TABLE_COLUMNS) <= set(reader.fieldnames or ()):
            raise ValueError("columns are missing")
        _blocks(rows)
    except ValueError as error:
        raise GistmillError(f"{path} is not a results table ({error})") from None
    return rows


def format_table(path: Path) -> str:
    if not (rows := read_table(path)):
        return "No data set has summaries to score against. See results/predictions/."
    blocks = []
    for title, lines in _blocks(rows):
        widths = [max(map(len, column)) for column in zip(_HEADINGS, *lines, strict=True)]
        aligned = (
            "  ".join(f"{c:{'<' if at < 2 else '>'}{widths[at]}}" for at, c in enumerate(line))
            for line in [_HEADINGS, *lines]
        )
        blocks.append("\n  ".join([title, *aligned]))
    notes = [f"ROUGE F1. Precision, recall and signatures are in {path}.", *_notes(rows)]
    return "\n\n".join([*blocks, "\n".join(notes)])


def as_markdown(rows: list[TextRow]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"\*|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)

    lines = [["data set", *_HEADINGS], ["---"] * 3 + ["--:"] * 7]
    lines += [[title, *line] for title, own in _blocks(rows) for line in own]
    table = "\n".join(f"| {' | '.join(map(escaped, line))} |" for line in lines)
    return "\n\n".join([table, "ROUGE F1.", *map(escaped, _notes(rows))]) + "\n"


def as_latex(rows: list[TextRow]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"(?<=\.\d)-(?=\d)", "--", text).translate(str.maketrans(_IN_LATEX))

    def row(cells: list[str]) -> str:
        return " & ".join(map(escaped, cells)) + r" \\"

    def across(text: str) -> str:
        return rf"\multicolumn{{{len(_HEADINGS)}}}{{l}}{{{text}}} \\"

    lines = [r"% Needs \usepackage{booktabs}.", r"\begin{tabular}{llrrrrrrr}", r"\toprule"]
    lines.append(row(_HEADINGS))
    for title, own in _blocks(rows):
        lines += [r"\midrule", across(rf"\textbf{{{escaped(title)}}}"), *map(row, own)]
    lines.append(r"\bottomrule")
    lines += [across(rf"\footnotesize {escaped(note)}") for note in ["ROUGE F1.", *_notes(rows)]]
    return "\n".join([*lines, r"\end{tabular}", ""])


def _notes(rows: list[TextRow]) -> list[str]:
    notes = []
    if any(row["uses_reference"] == "True" for row in rows):
        notes.append("* The reference summary reached this system.")
    if any(row.get("rouge1_f_sd") for row in rows):
        notes.append("± is the standard deviation over training seeds.")
    if any(map(unscorable_in, rows)):
        notes.append("UNSCORABLE: ROUGE reads only a-z and digits, and gives other texts 0.")
    if any(_DEMONSTRATION in row["signature"] for row in rows):
        notes.append("DEMONSTRATION: a tiny, model-written sample. Its scores rank no system.")
    return notes


def _blocks(rows: list[TextRow]) -> list[tuple[str, list[list[str]]]]:
    """Each data set's title, and the cells of its lines."""
    blocks = []
    for title, group in groupby(rows, key=lambda row: row["dataset"]):
        own = list(group)
        title += " (DEMONSTRATION)" * (_DEMONSTRATION in own[0]["signature"])
        if unscorable := max(map(unscorable_in, own)):
            title += f" (up to {unscorable:,} UNSCORABLE)"
        blocks.append((title, list(map(_cells, own))))
    return blocks


def unscorable_in(row: TextRow) -> int:
    found = re.search(r"\|unscorable:(\d+)", row["signature"])
    return int(found[1]) if found else 0


def _spread(row: TextRow, kind: str) -> str:
    deviation = row.get(f"{kind}_f_sd")
    return f"±{float(deviation):.1f}" if deviation else ""


def _cells(row: TextRow) -> list[str]:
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
