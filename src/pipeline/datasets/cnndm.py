"""CNN/DailyMail: `.story` files, or tables with `article` and `highlights`."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from pipeline.config import Source, Split
from pipeline.datasets import table
from pipeline.datasets.layout import SplitFiles, split_named, table_files
from pipeline.datasets.records import Record, Section, Unusable
from pipeline.datasets.textfiles import read_lines, read_text
from pipeline.errors import GistmillError
from pipeline.files import files_under
from pipeline.text.sentences import tidy_lines

_URL_LIST = re.compile(r"all_(\w+)\.txt")
_HIGHLIGHT = re.compile(r"^[ \t]*@highlight[ \t]*$", re.MULTILINE | re.IGNORECASE)
_DATELINE = re.compile(r"\A\s*(?:[A-Z][^\n()]{0,50})?\(CNN\w*\)\s*(?:--|—)?")
_FURNITURE = re.compile(r"E-mail to a friend(?: ?\.)?|Scroll down for videos?(?: ?\.+)?")


def locate(path: Path) -> SplitFiles:
    """Stories go by the official URL lists or else by their folders; with neither, to test."""
    files = files_under(path)
    stories = [file for file in files if _is_story(file)]
    tables = table_files(path)
    url_lists = {
        split: file
        for file in files
        if (name := _URL_LIST.fullmatch(file.name)) and (split := split_named(name[1]))
    }
    if stories and url_lists:
        by_id = {story.stem: story for story in stories}
        found = {
            split: [url_list, *(by_id[id] for id, _ in _listed(url_list) if id in by_id)]
            for split, url_list in url_lists.items()
        }
        return found | tables

    found = {}
    for story in stories:
        folders = story.parts[len(path.parts) : -1]
        if split := next(filter(None, map(split_named, folders)), None):
            found.setdefault(split, []).append(story)
    return (found | tables) or ({"test": stories} if stories else {})


def read(files: list[Path], split: Split, source: Source) -> Iterator[Record | Unusable]:
    records: Iterator[Record | Unusable]
    if _URL_LIST.fullmatch(files[0].name):
        records = _listed_stories(files[0], files[1:])
    elif _is_story(files[0]):
        records = map(_story, files)
    else:
        records = table.read(files, split, source)
    for record in records:
        if isinstance(record, Record):
            record.sections = [Section("", _FURNITURE.sub("", _DATELINE.sub("", record.text)))]
        yield record


def _is_story(file: Path) -> bool:
    return file.suffix.lower() == ".story"


def _listed(url_list: Path) -> Iterator[tuple[str, str]]:
    for url in dict.fromkeys(filter(None, map(str.strip, read_lines(url_list)))):
        yield hashlib.sha1(url.encode(), usedforsecurity=False).hexdigest(), url


def _listed_stories(url_list: Path, stories: list[Path]) -> Iterator[Record | Unusable]:
    by_id = {story.stem: story for story in stories}
    for id, url in _listed(url_list):
        if id in by_id:
            yield _story(by_id[id])
        else:
            yield Unusable(id, "no text", f"no story file for {url}", str(url_list))


def _story(path: Path) -> Record | Unusable:
    try:
        article, *highlights = _HIGHLIGHT.split(read_text(path))
    except GistmillError as error:
        return Unusable(path.stem, "unreadable", str(error), str(path))
    reference = "\n".join(" ".join(tidy_lines(highlight)) for highlight in highlights).strip()
    return Record(path.stem, str(path), [Section("", article)], [reference] if reference else [])
