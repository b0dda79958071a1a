"""The shared task's blind test: papers with no summary, and perhaps a list of them."""

import re
from collections.abc import Iterator
from pathlib import Path

from pipeline.config import Split
from pipeline.datasets.layout import SplitFiles
from pipeline.datasets.longsumm.folders import Link, every_paper_file, paper_files, with_paper
from pipeline.datasets.records import Record, Unusable
from pipeline.datasets.rows import Field, one, read_rows
from pipeline.datasets.textfiles import read_lines
from pipeline.errors import GistmillError
from pipeline.files import files_under
from pipeline.text.cleaning import URL

FOLDER = "blind_test"
_FIELDS = {
    "id": Field(("id", "paper id"), required=True),
    "url": Field(("url", "pdf_url", "link", "paper link")),
}
_MARKDOWN_HEADER = re.compile(r"[\s|*]*(?:paper[ _])?id[\s*]*\|", re.IGNORECASE)


def locate(root: Path) -> SplitFiles:
    files = [*_lists(root), *every_paper_file(root / FOLDER)]
    return {"blind": files} if files else {}


def read(root: Path, split: Split) -> Iterator[Record | Unusable]:
    papers = paper_files(root / FOLDER)
    for id in dict.fromkeys([*(link.id for link in _listed(root)), *papers]):
        yield with_paper(id, papers.get(id, []), [], str(root / FOLDER), FOLDER)


def links(root: Path) -> list[Link]:
    present = paper_files(root / FOLDER)
    return [link for link in _listed(root) if link.id not in present]


def _lists(root: Path) -> list[Path]:
    return [f for f in files_under(root / FOLDER) if f.suffix.lower() in (".md", ".csv", ".tsv")]


def _listed(root: Path) -> Iterator[Link]:
    for file in _lists(root):
        if file.suffix.lower() == ".md":
            yield from _markdown_rows(file)
            continue
        for origin, cells in read_rows(file, _FIELDS):
            if not (id := one(cells, "id").strip().removesuffix(".0")):
                raise GistmillError(f"{origin}: the paper has no id")
            yield Link(id, (one(cells, "url") or "").strip())


def _markdown_rows(file: Path) -> Iterator[Link]:
    """Those of each table whose first column is headed "id" or "paper id"."""
    in_table = False
    for line in read_lines(file):
        if not in_table or "|" not in line:
            in_table = bool(_MARKDOWN_HEADER.match(line))
        elif id := line.strip().removeprefix("|").partition("|")[0].strip(" \t*`:-"):
            urls = URL.findall(re.sub(r"[|\[\]]", " ", line))
            yield Link(id, urls[-1] if urls else "")
