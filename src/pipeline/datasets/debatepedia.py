"""Debatepedia: three files a split, whose line n together make example n."""

from collections.abc import Iterator
from pathlib import Path

from pipeline.config import Source, Split
from pipeline.datasets.layout import SplitFiles, split_named
from pipeline.datasets.records import Record, Section
from pipeline.datasets.textfiles import read_lines
from pipeline.errors import GistmillError
from pipeline.files import files_under

PARTS = ("content", "query", "summary")


def locate(path: Path) -> SplitFiles:
    parts_of: dict[Split, dict[str, Path]] = {}
    for file in files_under(path):
        prefix, _, part = file.name.lower().removesuffix(".txt").partition("_")
        if part in PARTS and (split := split_named(prefix)):
            other = parts_of.setdefault(split, {}).setdefault(part, file)
            if other != file:
                raise GistmillError(f"{other} and {file} are both the {split} {part}. Keep one.")
    for split, parts in parts_of.items():
        if missing := [part for part in PARTS if part not in parts]:
            raise GistmillError(f"{path} lacks the {split} split's {' and '.join(missing)} file")
    return {split: [parts[part] for part in PARTS] for split, parts in parts_of.items()}


def read(files: list[Path], split: Split, source: Source) -> Iterator[Record]:
    lengths = [sum(1 for _ in _examples(file)) for file in files]
    if len(set(lengths)) > 1:
        listed = ", ".join(f"{file} has {n}" for file, n in zip(files, lengths, strict=True))
        raise GistmillError(f"these files need the same number of lines, but {listed}")
    rows = zip(*map(_examples, files), strict=True)
    for number, ((line, content), (_, query), (_, summary)) in enumerate(rows, 1):
        origin = f"{files[0]}, line {line}"
        references = [summary] if summary else []
        yield Record(f"{split}-{number}", origin, [Section("", content)], references, query=query)


def _examples(file: Path) -> Iterator[tuple[int, str]]:
    # Even an empty example has its markers, so a blank line is not an example.
    for number, line in enumerate(read_lines(file), 1):
        if line.strip():
            yield number, line.strip().removeprefix("<s>").removesuffix("<eos>").strip()
