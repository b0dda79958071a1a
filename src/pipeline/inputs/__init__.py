"""A user's own files, folders and tables, as documents to summarize."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from pipeline.config import Columns
from pipeline.datasets import cnndm, qmsum, table
from pipeline.datasets.papers import read_paper
from pipeline.datasets.records import Paper, Record, Section
from pipeline.datasets.rows import table_suffix
from pipeline.datasets.textfiles import (
    MAX_BYTES,
    as_text,
    check_size,
    parse_json,
    read_text,
    suffix_of,
)
from pipeline.errors import GistmillError
from pipeline.files import files_under
from pipeline.progress import log

_MARKUP = {
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    ".docx": "word",
}
_PAPERS = (".pdf", ".xml", ".tei")
_TEXTS = (".txt", ".text", ".rst", ".story")
_TO_CONVERT = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".xlsx", ".ods"), "CSV"),
    **dict.fromkeys((".ppt", ".pptx", ".epub"), "PDF"),
}
STANDARD_INPUT = "standard input"


class Input(NamedTuple):
    record: Record
    is_paper: bool = False
    pages: Sequence[str] = ()


Found = Input | GistmillError


def read_path(path: Path, columns: Columns) -> Iterator[Found]:
    """What cannot be read is yielded as its error, so that the rest goes on."""
    for file in _files_in(path) if os.path.isdir(path) else [path]:  # noqa: PTH112
        try:
            yield from _read_file(file, columns)
        except GistmillError as error:
            yield error
        except OSError as error:
            yield GistmillError(f"{file}: cannot be read ({error.strerror})")


def read_stream(stream: BinaryIO, suffix: str | None, columns: Columns) -> Iterator[Found]:
    start = stream.read(1024)
    suffix = suffix or {b"%PDF": "pdf", b"PK\3\4": "docx"}.get(start[:4], "txt")
    with TemporaryDirectory() as folder:
        path = Path(folder, f"stdin.{suffix}")
        with path.open("wb") as file:
            file.write(start)
            if table_suffix(path):
                shutil.copyfileobj(stream, file)
            else:
                file.write(stream.read(MAX_BYTES))
        for found in read_path(path, columns):
            if isinstance(found, GistmillError):
                yield GistmillError(str(found).replace(str(path), STANDARD_INPUT))
                continue
            record = found.record
            id = "-" if record.id == str(path) else record.id
            origin = record.origin.replace(str(path), STANDARD_INPUT)
            yield found._replace(record=replace(record, id=id, origin=origin))


def read_texts(texts: Iterable[object]) -> Iterator[Found]:
    for number, given in enumerate(texts):
        origin = f"text {number}"
        try:
            check_size(len(text := as_text(given, origin)), origin)
        except GistmillError as error:
            yield error
        else:
            yield Input(Record(str(number), origin, [Section("", text)]))


def _files_in(folder: Path) -> list[Path]:
    known = (*_MARKUP, *_PAPERS, *_TEXTS, *_TO_CONVERT)
    kept, others = list[Path](), list[Path]()
    for file in files_under(folder):
        is_known = suffix_of(file) in known or table_suffix(file)
        if not file.name.startswith("~$"):  # Word's lock on an open document
            (kept if is_known else others).append(file)
    if others:
        log.warning(f"{folder}: left out {len(others):,} files of other kinds, such as {others[0]}")
    return kept or [folder]


def _read_file(path: Path, columns: Columns) -> Iterator[Found]:
    name, suffix = str(path), suffix_of(path)
    if path.is_dir():
        raise GistmillError(f"{path}: the folder has no document")
    if name.startswith(("http:/", "https:/")):
        raise GistmillError(f"{path}: gistmill reads files, not addresses. Download it first.")
    if suffix in _TO_CONVERT:
        raise GistmillError(f"{path}: cannot read {suffix}. Save it as {_TO_CONVERT[suffix]}.")
    whole = _json_document(path) if suffix == ".json" else {}
    if suffix in _PAPERS or _is_science_parse(whole):
        paper = read_paper(path)
        # Cleaning would take a report's figures for the debris of formulas.
        is_paper = suffix != ".pdf" or bool(paper.abstract)
        yield Input(Record(name, name, paper.sections, title=paper.title), is_paper, paper.pages)
    elif qmsum.TRANSCRIPT in whole:
        yield Input(Record(name, name, qmsum.turns(whole, name)))
    elif table_suffix(path):
        yield from _rows(path, columns)
    elif suffix in _MARKUP:
        page: Paper = import_module(f"{__name__}.{_MARKUP[suffix]}").read(path)
        yield Input(Record(name, name, page.body, title=page.title))
    else:
        text = read_text(path)
        if "\0" in text:
            raise GistmillError(f"{path}: it has null bytes, so it is not UTF-8 text")
        text = cnndm.split_story(text)[0] if suffix == ".story" else text
        yield Input(Record(name, name, [Section("", text)]))


def _is_science_parse(value: dict[str, object]) -> bool:
    inner = own if isinstance(own := value.get("metadata"), dict) else value
    sections = inner.get("sections")
    has_sections = isinstance(sections, list) and all(isinstance(s, dict) for s in sections)
    return "text" not in value and ("abstractText" in inner or has_sections)


def _json_document(path: Path) -> dict[str, object]:
    """The file's one object. A table in JSON has none, and its reader names any fault."""
    try:
        value = parse_json(read_text(path), str(path))
    except GistmillError:
        return {}
    return value if isinstance(value, dict) else {}


def _rows(path: Path, columns: Columns) -> Iterator[Found]:
    faults: list[GistmillError] = []
    rows = table.read_records([path], table.fields_for(columns), faults.append)
    name, number = Path(path.name.removesuffix(".gz")).stem, 0
    try:
        for record, _ in rows:
            number += len(faults) + 1
            yield from faults
            faults.clear()
            yield Input(replace(record, id=record.id or f"{name}-{number}"))
    except GistmillError as error:
        faults.append(GistmillError(f"{error}" + " No later row was read." * bool(number)))
    yield from faults or [GistmillError(f"{path}: the table has no rows")] * (not number)
