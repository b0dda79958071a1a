"""TalkSumm's extracts, one file for each paper, joined to the papers by title."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha1
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from pipeline.config import Split
from pipeline.datasets.layout import SplitFiles
from pipeline.datasets.longsumm import blogs
from pipeline.datasets.longsumm.folders import (
    Link,
    every_paper_file,
    paper_files,
    title_key,
    with_paper,
)
from pipeline.datasets.papers import read_paper
from pipeline.datasets.records import Record, Unusable
from pipeline.datasets.textfiles import check_size, read_lines, read_text
from pipeline.errors import GistmillError
from pipeline.files import files_under

SUMMARIES, FOLDER, LINKS_FILE = (
    "extractive_summaries",
    "talksumm_papers",
    "talksumm_papers_titles_url.txt",
)
_LINE = re.compile(r"\s*\d+\s+[\d.eE+-]+\s+(?P<sentence>\S.*)")
_LINK = re.compile(r"(?P<title>.+?)[\s,;]+(?P<url>\w+://\S+)\s*")


def locate(root: Path) -> SplitFiles:
    if not (summaries := _summary_files(root)):
        return {}
    papers = (file for folder in (FOLDER, blogs.FOLDER) for file in every_paper_file(root / folder))
    return {"talksumm": [*summaries, *papers]}


def read(root: Path, split: Split) -> Iterator[Record | Unusable]:
    extracts = {_id(title): (origin, text) for title, origin, text in _extracts(root)}
    papers = _papers_by_name(root)
    if extracts.keys() - papers.keys():
        # A file with some other name is known by the title inside it.
        for name, files in paper_files(root / FOLDER).items():
            if not {name, _id(name)} & extracts.keys():
                with suppress(GistmillError):
                    papers.setdefault(_id(read_paper(files[0]).title), files)
    for id, (origin, text) in extracts.items():
        lines = {
            at: _LINE.match(line) for at, line in enumerate(text.split("\n"), 1) if line.strip()
        }
        if bad := [at for at, line in lines.items() if not line]:
            cause = f"{origin}, line {bad[0]}: expected an index, a score and a sentence"
            yield Unusable(id, "unreadable", cause, origin)
        else:
            extract = "\n".join(line["sentence"] for line in lines.values() if line)
            yield with_paper(id, papers.get(id, []), [extract], origin, FOLDER)


def links(root: Path) -> list[Link]:
    present, path = _papers_by_name(root), root / SUMMARIES / LINKS_FILE
    lines = map(_LINK.fullmatch, read_lines(path) if path.exists() else ())
    listed = (Link(_id(line["title"]), line["url"]) for line in lines if line)
    return [link for link in listed if link.id not in present]


def _id(title: str) -> str:
    return "talksumm-" + sha1(title_key(title).encode()).hexdigest()[:10]


def _papers_by_name(root: Path) -> dict[str, list[Path]]:
    named = paper_files(root / blogs.FOLDER) | paper_files(root / FOLDER)
    return {_id(name): files for name, files in named.items()} | named


def _summary_files(root: Path) -> list[Path]:
    files = files_under(root / SUMMARIES)
    return [f for f in files if f.suffix.lower() in (".txt", ".zip") and f.name != LINKS_FILE]


def _extracts(root: Path) -> Iterator[tuple[str, str, str]]:
    """The title, origin and text of each file, loose or zipped."""
    for file in _summary_files(root):
        if file.suffix.lower() == ".txt":
            yield file.stem, str(file), read_text(file)
            continue
        origin = str(file)
        try:
            with ZipFile(file) as archive:
                for member in archive.infolist():
                    name, origin = PurePosixPath(member.filename), f"{file}: {member.filename}"
                    if name.suffix.lower() == ".txt" and not name.name.startswith("."):
                        check_size(member.file_size, origin)
                        yield name.stem, origin, archive.read(member).decode("utf-8-sig")
        except (BadZipFile, RuntimeError, UnicodeError, zlib.error) as error:
            raise GistmillError(f"{origin}: cannot be read ({error})") from None
