"""A folder of papers, each named after its id."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.datasets.papers import PAPER_SUFFIXES, read_paper
from pipeline.datasets.records import Record, Unusable
from pipeline.errors import GistmillError
from pipeline.files import files_under


class Link(NamedTuple):
    """Where a paper that is not yet in its folder can be had."""

    id: str
    url: str


def paper_files(folder: Path) -> dict[str, list[Path]]:
    """Each id's files, with parses before a PDF."""
    papers: dict[str, list[Path]] = {}
    for file in files_under(folder):
        if file.suffix.lower() in PAPER_SUFFIXES:
            id = re.sub(r"(\.(pdf|grobid|tei))*$", "", file.stem, flags=re.IGNORECASE)
            papers.setdefault(id, []).append(file)
    for files in papers.values():
        if len({file.name.lower() for file in files}) < len(files):
            raise GistmillError(
                f"{' and '.join(map(str, files))} have the same id. Rename one of them."
            )
        files.sort(key=lambda file: PAPER_SUFFIXES.index(file.suffix.lower()))
    return papers


def every_paper_file(folder: Path) -> list[Path]:
    return [file for files in paper_files(folder).values() for file in files]


def title_key(title: str) -> str:
    """The same for a title and for a file named after it."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).lower()))


def with_paper(
    id: str, files: Sequence[Path], references: list[str], origin: str, folder: str
) -> Record | Unusable:
    """The first of the id's files that has a body or, failing that, an abstract."""
    failure: Record | Unusable = Unusable(id, "no paper", f"no file for it in {folder}/", origin)
    for file in files:
        try:
            paper = read_paper(file)
        except GistmillError as error:
            if not isinstance(failure, Record):
                failure = Unusable(id, "unreadable", str(error), str(file))
            continue
        record = Record(id, str(file), paper.sections, references, paper.title)
        if any(section.text.strip() for section in paper.body):
            return record
        if paper.abstract.strip():
            failure = replace(record, lacks_body=True)
        elif not isinstance(failure, Record):
            failure = Unusable(id, "no text", "the parse has no section with text", str(file))
    return failure
