"""TalkSumm's extracts, one file for each paper, joined to the papers by title."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha1
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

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
_LINE = re.compile(r'[\s"]*\d+[\s,;"]+[\d.eE+-]+(?:[\s,;"]+(?P<sentence>.*)|\s*$)')
_HEADER = re.compile(r"\W*(?:sentence\W)?index\b|\W*title\W+url\W*$", re.IGNORECASE)
_URL = re.compile(r'\w+://[^\t"\n]+')


def locate(root: Path) -> SplitFiles:
    if not (summaries := _summary_files(root)):
        return {}
    papers = (file for folder in (FOLDER, blogs.FOLDER) for file in every_paper_file(root / folder))
    return {"talksumm": [*summaries, *papers]}


def read(root: Path, split: Split) -> Iterator[Record | Unusable]:
    extracts = {_id(title): (origin, read_it) for title, origin, read_it in _extracts(root)}
    papers = _papers_by_name(root)
    if extracts.keys() - papers.keys():
        # A file with some other name is known by the title inside it.
        for name, files in paper_files(root / FOLDER).items():
            if not {name, _id(name)} & extracts.keys():
                with suppress(GistmillError):
                    papers.setdefault(_id(read_paper(files[0]).title), files)
    for id, (origin, read_it) in extracts.items():
        try:
            extract = _sentences(read_it(), origin)
        except GistmillError as error:
            yield Unusable(id, "unreadable", str(error), origin)
        else:
            yield with_paper(id, papers.get(id, []), [extract], origin, FOLDER)


def links(root: Path) -> list[Link]:
    present, path = _papers_by_name(root), root / SUMMARIES / LINKS_FILE
    listed = []
    for line in read_lines(path) if path.exists() else ():
        if line.strip() and not _HEADER.match(line):
            url = _URL.search(line)
            listed.append(Link(_id(_URL.sub("", line)), (url[0] if url else line).strip()))
    return [link for link in listed if link.id not in present]


def _sentences(text: str, origin: str) -> str:
    sentences = []
    for number, line in enumerate(text.split("\n"), 1):
        if found := _LINE.match(line):
            sentences.append(found["sentence"] or "")
        elif line.strip() and not _HEADER.match(line):
            raise GistmillError(
                f"{origin}, line {number}: expected an index, a score and a sentence, between tabs"
            )
    return "\n".join(sentences)


def _id(title: str) -> str:
    return "talksumm-" + sha1(title_key(title).encode()).hexdigest()[:10]


def _papers_by_name(root: Path) -> dict[str, list[Path]]:
    named = paper_files(root / blogs.FOLDER) | paper_files(root / FOLDER)
    return {_id(name): files for name, files in named.items()} | named


def _summary_files(root: Path) -> list[Path]:
    files = files_under(root / SUMMARIES)
    return [f for f in files if f.suffix.lower() in (".txt", ".zip") and f.name != LINKS_FILE]


def _extracts(root: Path) -> Iterator[tuple[str, str, Callable[[], str]]]:
    """The title and origin of each file, loose or zipped, and a function that reads it."""
    for file in _summary_files(root):
        if file.suffix.lower() == ".txt":
            yield file.stem, str(file), partial(read_text, file)
            continue
        with _unzipping(str(file)):
            archive = ZipFile(BytesIO(file.read_bytes()))
        for member in archive.infolist():
            name, origin = PurePosixPath(member.filename), f"{file}: {member.filename}"
            if name.suffix.lower() == ".txt" and not name.name.startswith("."):
                yield name.stem, origin, partial(_read_member, archive, member, origin)


def _read_member(archive: ZipFile, member: ZipInfo, origin: str) -> str:
    check_size(member.file_size, origin)
    with _unzipping(origin):
        return archive.read(member).decode("utf-8-sig")


@contextmanager
def _unzipping(origin: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, RuntimeError, UnicodeError, zlib.error) as error:
        raise GistmillError(f"{origin}: cannot be read ({error})") from None
