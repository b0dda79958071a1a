"""CNN/DailyMail: `.story` files, or tables with `article` and `highlights`."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.config import Source, Split
from pipeline.datasets import table
from pipeline.datasets.layout import SplitFiles, split_named, table_files, tables_among
from pipeline.datasets.records import Record, Section, Unusable
from pipeline.datasets.textfiles import read_lines, read_text
from pipeline.errors import GistmillError
from pipeline.files import files_under
from pipeline.progress import log
from pipeline.text.sentences import tidy_lines

_URL_LIST = re.compile(r"(?:all|\w+_wayback)_(?P<split>[a-z]+)(?:_urls)?\.txt")
_HIGHLIGHT = re.compile(r"^[ \t]*@highlight[ \t]*$", re.MULTILINE | re.IGNORECASE)
_DATELINE = re.compile(r"\A\s*(?:[A-Z][^\n()]{0,50})?\(CNN\w*\)\s*(?:--|—)?")
_FURNITURE = re.compile(r"E-mail to a friend(?: ?\.)?|Scroll down for videos?(?: ?\.+)?")


def locate(path: Path) -> SplitFiles:
    """Stories go by the official URL lists or else by their folders; with neither, to test."""
    files = files_under(path)
    stories = list(filter(_is_story, files))
    if not stories:
        return table_files(path)
    found = tables_among(files, path)
    if url_lists := _url_lists(files):
        by_id = _by_id(stories)
        return {
            split: [*lists, *(by_id[id] for id in _listed(lists) if id in by_id)]
            for split, lists in url_lists.items()
        } | found

    by_folder: dict[Split | None, list[Path]] = {}
    for story in stories:
        folders = story.parts[len(path.parts) : -1]
        by_folder.setdefault(next(filter(None, map(split_named, folders)), None), []).append(story)
    if None not in by_folder:
        return {split: files for split, files in by_folder.items() if split} | found
    if len(by_folder) > 1 or found:
        raise GistmillError(
            f"{by_folder[None][0]} is in no split. Move it to a train, validation or test folder."
        )
    return {"test": stories}


def read(files: list[Path], split: Split, source: Source) -> Iterator[Record | Unusable]:
    records: Iterator[Record | Unusable]
    if _URL_LIST.fullmatch(files[0].name):
        records = _listed_stories(files)
    elif _is_story(files[0]):
        if not any(map(split_named, files[0].parts)):
            log.warning("with no URL lists and no split folders, every story is a test story")
        records = map(_story, files)
    else:
        records = table.read(files, split, source)
    for record in records:
        if isinstance(record, Record):
            record.sections = [Section("", without_furniture(record.text))]
        yield record


def without_furniture(text: str) -> str:
    return _FURNITURE.sub("", _DATELINE.sub("", text))


def split_story(text: str) -> list[str]:
    """The article, and then each highlight."""
    return _HIGHLIGHT.split(text)


def _is_story(file: Path) -> bool:
    return file.suffix.lower() == ".story"


def _url_lists(files: list[Path]) -> SplitFiles:
    """The combined lists or, without them, those of each publisher."""
    lists = [(file, name) for file in files if (name := _URL_LIST.fullmatch(file.name))]
    combined = [(file, name) for file, name in lists if file.name.startswith("all_")]
    found: SplitFiles = {}
    for file, name in combined or lists:
        if split := split_named(name["split"]):
            found.setdefault(split, []).append(file)
    return found


def _by_id(stories: Iterable[Path]) -> dict[str, Path]:
    by_id: dict[str, Path] = {}
    for story in stories:
        if by_id.setdefault(story.stem, story) != story:
            raise GistmillError(f"{by_id[story.stem]} and {story} have the same id. Keep one.")
    return by_id


def _listed(url_lists: Iterable[Path]) -> dict[str, Path]:
    """Each story's id, the SHA-1 of its URL, and the list that names it."""
    return {
        hashlib.sha1(url.encode(), usedforsecurity=False).hexdigest(): url_list
        for url_list in url_lists
        for url in filter(None, map(str.strip, read_lines(url_list)))
    }


def _listed_stories(files: list[Path]) -> Iterator[Record | Unusable]:
    by_id = _by_id(filter(_is_story, files))
    for id, url_list in _listed(file for file in files if not _is_story(file)).items():
        if id in by_id:
            yield _story(by_id[id])
        else:
            yield Unusable(id, "no text", f"there is no {id}.story", str(url_list))


def _story(path: Path) -> Record | Unusable:
    try:
        article, *highlights = split_story(read_text(path))
    except GistmillError as error:
        return Unusable(path.stem, "unreadable", str(error), str(path))
    reference = "\n".join(" ".join(tidy_lines(highlight)) for highlight in highlights).strip()
    return Record(path.stem, str(path), [Section("", article)], [reference] if reference else [])
