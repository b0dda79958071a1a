"""LongSumm: papers with blog summaries, papers with TalkSumm's extracts, and the blind test."""

from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from pipeline.config import Source, Split
from pipeline.datasets.layout import SplitFiles
from pipeline.datasets.longsumm import blind, blogs, talksumm
from pipeline.datasets.records import Record, Unusable

# Each part has `locate`, `read`, `links`, and the `FOLDER` that its papers are in. The folders are
# apart so that a paper added to the blind test retrains nothing.
PARTS: dict[str, ModuleType] = {"papers": blogs, "talksumm": talksumm, "blind": blind}


def part_of(split: Split) -> str:
    return split if split in PARTS else "papers"


def locate(path: Path) -> SplitFiles:
    return {split: files for part in PARTS.values() for split, files in part.locate(path).items()}


def read(files: list[Path], split: Split, source: Source) -> Iterator[Record | Unusable]:
    yield from PARTS[part_of(split)].read(Path(source.path), split)
