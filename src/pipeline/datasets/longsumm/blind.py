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

FOLDER = "blind_test"
_FIELDS = {
    "id": Field(("id", "paper id"), required=True),
    "url": Field(("url", "pdf_url", "link", "paper link")),
}
_MARKDOWN_ROW = re.compile(r"[\s|]*(?P<id>\d+)\s*\|.*?(?P<url>https?://[^\s|)>\]]+)")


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
        if file.suffix.lower() != ".md":
            for _, cells in read_rows(file, _FIELDS):
                yield Link(one(cells, "id").strip(), (one(cells, "url") or "").strip())
        elif rows := list(filter(None, map(_MARKDOWN_ROW.match, read_lines(file)))):
            yield from (Link(row["id"], row["url"]) for row in rows)
        else:
            raise GistmillError(f"{file}: no table whose rows have a paper's id and its link")
