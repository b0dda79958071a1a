"""Blog summaries, joined by id to their papers."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.config import SPLITS, Split
from pipeline.datasets.layout import SplitFiles, split_named
from pipeline.datasets.longsumm.folders import Link, every_paper_file, paper_files, with_paper
from pipeline.datasets.records import Record, Unusable
from pipeline.datasets.rows import Field, one, read_rows
from pipeline.datasets.textfiles import as_text, json_object, parse_json, read_text
from pipeline.errors import GistmillError, unknown
from pipeline.files import files_under
from pipeline.text.sentences import tidy_lines

SUMMARIES, FOLDER, SPLITS_FILE = "abstractive_summaries", "papers", "splits.csv"
_SPLIT_FIELDS = {"id": Field(("id",), required=True), "split": Field(("split",), required=True)}


class _Blog(NamedTuple):
    id: str
    summary: str
    pdf_url: str


def locate(root: Path) -> SplitFiles:
    summaries = _summary_files(root)
    files = [*summaries, *every_paper_file(root / FOLDER)]
    if not files:
        return {}
    if not (root / SPLITS_FILE).is_file():
        return dict.fromkeys(SPLITS, files) if summaries else {"test": files}
    listed = set(_listed_splits(root / SPLITS_FILE).values())
    return {split: [*files, root / SPLITS_FILE] for split in SPLITS if split in listed}


def read(root: Path, split: Split) -> Iterator[Record | Unusable]:
    if not (papers := paper_files(root / FOLDER)):
        raise GistmillError(
            f"{root} has the summaries but no papers, which LongSumm does not publish. Set "
            f"`download: true` to fetch them (to fetch again, delete {root}/LINKS-papers.parquet), "
            f"or save each in {root / FOLDER} as ID.pdf, or as ID.json or ID.tei.xml from "
            "science-parse or GROBID."
        )
    references: dict[str, list[str]] = {}
    origins: dict[str, Path] = {}
    for file in _summary_files(root):
        id, reference, _ = _blog(file)
        origins.setdefault(id, file)
        references.setdefault(id, []).extend([reference] if reference else [])

    listed = _listed_splits(root / SPLITS_FILE) if (root / SPLITS_FILE).is_file() else None
    if listed is None and not origins:
        listed = dict.fromkeys(papers, "test")
    for id in dict.fromkeys([*(listed or ()), *origins]):
        origin = str(origins.get(id, root / SPLITS_FILE))
        if listed is not None and id not in listed:
            if split == next(name for name in SPLITS if name in listed.values()):  # list it once
                yield Unusable(id, "no split", f"its id is not in {SPLITS_FILE}", origin)
        elif listed is None or listed[id] == split:
            record = with_paper(id, papers.get(id, []), references.get(id, []), origin, FOLDER)
            if listed is not None or _seeded_split(record) == split:
                yield record


def links(root: Path) -> list[Link]:
    present = paper_files(root / FOLDER)
    blogs = map(_blog, _summary_files(root))
    return [Link(blog.id, blog.pdf_url) for blog in blogs if blog.id not in present]


def _summary_files(root: Path) -> list[Path]:
    return [file for file in files_under(root / SUMMARIES) if file.suffix.lower() == ".json"]


def _listed_splits(path: Path) -> dict[str, Split]:
    splits: dict[str, Split] = {}
    for origin, cells in read_rows(path, _SPLIT_FIELDS):
        id, name = one(cells, "id").strip().removesuffix(".0"), one(cells, "split")
        if not (split := split_named(name)):
            raise GistmillError(f"{origin}: {unknown('split', name, SPLITS)}")
        if splits.setdefault(id, split) != split:
            raise GistmillError(f"{origin}: the id {id} is also in {splits[id]}")
    return splits


def _blog(path: Path) -> _Blog:
    # A file's id decides its split, so one that cannot be read stops the job.
    blog = json_object(parse_json(read_text(path), str(path)), str(path))
    id, summary, url = (as_text(blog.get(key), str(path)).strip() for key in _Blog._fields)
    if not id:
        raise GistmillError(f"{path}: the summary has no id")
    return _Blog(id, "\n".join(tidy_lines(summary)), url)


def _seeded_split(record: Record | Unusable) -> Split:
    """80 / 10 / 10 by paper, so that one paper under several ids stays in one split."""
    paper = (record.title or record.text[:200]) if isinstance(record, Record) else record.id
    tenth = zlib.crc32("".join(filter(str.isalnum, paper.lower())).encode()) % 10
    return "test" if tenth == 0 else "validation" if tenth == 1 else "train"
