"""QMSum: meetings, each with several queries. Every query is a record."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pipeline.config import Source, Split
from pipeline.datasets.layout import SplitFiles, split_named, table_files
from pipeline.datasets.records import Record, Section, Unusable
from pipeline.datasets.textfiles import as_text, json_object, parse_json, read_lines, read_text
from pipeline.errors import GistmillError
from pipeline.files import files_under
from pipeline.progress import log

TRANSCRIPT = "meeting_transcripts"
_MARKER = re.compile(r" *\{(?:disfmarker|(?:non)?vocalsound|pause|gap|comment)\}")
_SPACE_BEFORE_STOP = re.compile(r" +(?=[.,?!;:](?: |$)|(?:'(?:s|re|ve|ll|d|m)|n't)\b)")
_SPACED_HYPHEN = re.compile(r"(?<=\w) - (?=\w)")
_SPELT_OUT = re.compile(r"\b(?:[A-Z]_)+s?\b")  # T_V_


def locate(path: Path) -> SplitFiles:
    """A folder of meetings for each split, or a JSON Lines file."""
    path = next((own for own in (path / "data/ALL", path / "ALL") if own.is_dir()), path)
    folders = {split_named(folder.name): folder for folder in sorted(path.glob("*/"))}
    found = {
        split: [file for file in files_under(folder) if file.suffix.lower() == ".json"]
        for split, folder in folders.items()
        if split
    }
    return {split: files for split, files in found.items() if files} or table_files(path)


def read(files: list[Path], split: Split, source: Source) -> Iterator[Record | Unusable]:
    for file in files:
        if file.suffix.lower() == ".json":
            try:
                yield from list(_records(file.stem, str(file), read_text(file)))
            except GistmillError as error:
                yield Unusable(file.stem, "unreadable", str(error), str(file))
            continue
        lines = ((number, line) for number, line in enumerate(read_lines(file), 1) if line.strip())
        for meeting, (number, line) in enumerate(lines, 1):
            yield from _records(f"{split}-{meeting}", f"{file}, line {number}", line)


def turns(meeting: Mapping[str, Any], origin: str) -> list[Section]:
    """A section for each turn, headed by its speaker."""
    sections = []
    for turn in _objects(meeting, TRANSCRIPT, origin):
        speaker, text = (as_text(turn.get(key), origin).strip() for key in ("speaker", "content"))
        text = _SPELT_OUT.sub(lambda word: word[0].replace("_", ""), _MARKER.sub("", text))
        text = _SPACED_HYPHEN.sub("-", text)
        if any(map(str.isalnum, text := _SPACE_BEFORE_STOP.sub("", text).lstrip(" .,"))):
            sections.append(Section(speaker, f"{speaker}: {text}" if speaker else text))
    return sections


def _records(name: str, origin: str, text: str) -> Iterator[Record]:
    meeting = json_object(parse_json(text, origin), origin)
    sections, count = turns(meeting, origin), 0
    for kind in ("general", "specific"):
        for number, asked in enumerate(_objects(meeting, f"{kind}_query_list", origin), 1):
            where, count = f"{origin}, {kind} query {number}", count + 1
            _check_spans(asked.get("relevant_text_span"), len(meeting.get(TRANSCRIPT) or ()), where)
            query, answer = (as_text(asked.get(key), where).strip() for key in ("query", "answer"))
            answers = [answer] if answer else []
            yield Record(f"{name}-{kind}-{number}", where, sections, answers, "", query, kind)
    if not count:
        raise GistmillError(f"{origin}: no general_query_list or specific_query_list")


def _objects(meeting: Mapping[str, Any], key: str, origin: str) -> list[dict[str, Any]]:
    if not isinstance(items := meeting.get(key) or [], list):
        raise GistmillError(f"{origin}: {key} is not a list")
    return [json_object(item, f"{origin}, {key}") for item in items]


def _check_spans(spans: Any, turn_count: int, origin: str) -> None:
    """No system reads the spans, but wrong ones suggest a query filed under the wrong meeting."""
    try:
        is_sound = all(0 <= int(first) <= int(last) < turn_count for first, last in spans or ())
    except (TypeError, ValueError):
        is_sound = False
    if not is_sound:
        log.warning(
            f"{origin}: relevant_text_span is not pairs of turns from 0 to {turn_count - 1}"
        )
