"""LongSumm: blog summaries, joined by id to parsed papers."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from pipeline.config import SPLITS, Source, Split
from pipeline.datasets.layout import SplitFiles, split_named
from pipeline.datasets.papers import PAPER_SUFFIXES, read_paper
from pipeline.datasets.records import Record, Section, Unusable
from pipeline.datasets.rows import Field, one, read_rows
from pipeline.datasets.textfiles import as_text, json_object, parse_json, read_text
from pipeline.errors import GistmillError, unknown
from pipeline.files import files_under
from pipeline.text.sentences import tidy_lines

SUMMARIES, PAPERS, SPLITS_FILE = "abstractive_summaries", "papers", "splits.csv"
_SPLIT_FIELDS = {"id": Field(("id",), required=True), "split": Field(("split",), required=True)}


def locate(path: Path) -> SplitFiles:
    summaries, papers = _summary_files(path), _paper_files(path)
    if not summaries:
        return {}
    if not papers:
        raise GistmillError(
            f"{path} has the summaries but no papers, which LongSumm does not publish. Parse the "
            "PDF at each summary's pdf_url with science-parse or GROBID, and save it as "
            f"{path / PAPERS}/ID.json or ID.tei.xml"
        )
    files = [*summaries, *(file for found in papers.values() for file in found)]
    if not (path / SPLITS_FILE).is_file():
        return dict.fromkeys(SPLITS, files)
    listed = set(_listed_splits(path / SPLITS_FILE).values())
    return {split: [*files, path / SPLITS_FILE] for split in SPLITS if split in listed}


def read(files: list[Path], split: Split, source: Source) -> Iterator[Record | Unusable]:
    root = Path(source.path)
    papers = _paper_files(root)
    references: dict[str, list[str]] = {}
    origins: dict[str, Path] = {}
    for file in _summary_files(root):
        id, reference = _summary(file)
        origins.setdefault(id, file)
        references.setdefault(id, []).extend([reference] if reference else [])

    listed = _listed_splits(root / SPLITS_FILE) if root / SPLITS_FILE in files else None
    for id in dict.fromkeys([*(listed or ()), *origins]):
        origin = str(origins.get(id, root / SPLITS_FILE))
        if listed is not None and id not in listed:
            if split == next(name for name in SPLITS if name in listed.values()):  # list it once
                yield Unusable(id, "no split", f"its id is not in {SPLITS_FILE}", origin)
        elif listed is None or listed[id] == split:
            record = _with_paper(id, papers.get(id, []), references.get(id, []), origin)
            if listed is not None or _seeded_split(record) == split:
                yield record


def _summary_files(root: Path) -> list[Path]:
    return [file for file in files_under(root / SUMMARIES) if file.suffix.lower() == ".json"]


def _paper_files(root: Path) -> dict[str, list[Path]]:
    papers: dict[str, list[Path]] = {}
    for file in files_under(root / PAPERS):
        if file.suffix.lower() in PAPER_SUFFIXES:
            id = re.sub(r"(\.(pdf|grobid|tei))*$", "", file.stem, flags=re.IGNORECASE)
            papers.setdefault(id, []).append(file)
    return papers


def _listed_splits(path: Path) -> dict[str, Split]:
    splits: dict[str, Split] = {}
    for origin, cells in read_rows(path, _SPLIT_FIELDS):
        id, name = one(cells, "id").strip().removesuffix(".0"), one(cells, "split")
        if not (split := split_named(name)):
            raise GistmillError(f"{origin}: {unknown('split', name, SPLITS)}")
        if splits.setdefault(id, split) != split:
            raise GistmillError(f"{origin}: the id {id} is also in {splits[id]}")
    return splits


def _summary(path: Path) -> tuple[str, str]:
    # A file's id decides its split, so one that cannot be read stops the job.
    summary = json_object(parse_json(read_text(path), str(path)), str(path))
    if not (id := as_text(summary.get("id"), str(path)).strip()):
        raise GistmillError(f"{path}: the summary has no id")
    return id, "\n".join(tidy_lines(as_text(summary.get("summary"), str(path))))


def _with_paper(
    id: str, files: list[Path], references: list[str], origin: str
) -> Record | Unusable:
    """The first of the id's parses that has a body."""
    failure = Unusable(id, "no paper", f"no file for it in {PAPERS}/", origin)
    for file in files:
        try:
            paper = read_paper(file)
        except GistmillError as error:
            failure = Unusable(id, "unreadable", str(error), str(file))
            continue
        if any(section.text.strip() for section in paper.body):
            sections = [Section("Abstract", paper.abstract), *paper.body]
            return Record(id, str(file), sections, references, paper.title)
        failure = Unusable(id, "no text", "the parse has no section with text", str(file))
    return failure


def _seeded_split(record: Record | Unusable) -> Split:
    """80 / 10 / 10 by paper, so that one paper under several ids stays in one split."""
    paper = (record.title or record.text[:200]) if isinstance(record, Record) else record.id
    tenth = zlib.crc32("".join(filter(str.isalnum, paper.lower())).encode()) % 10
    return "test" if tenth == 0 else "validation" if tenth == 1 else "train"
