"""Finding which files of a folder belong to which split."""

import re
from pathlib import Path

from pipeline.config import SPLITS, Split
from pipeline.datasets.rows import table_suffix
from pipeline.errors import GistmillError
from pipeline.files import files_under

SplitFiles = dict[Split, list[Path]]

_SPLIT_NAMES: dict[str, Split] = {
    "train": "train",
    "training": "train",
    "validation": "validation",
    "valid": "validation",
    "val": "validation",
    "dev": "validation",
    "test": "test",
}
_SHARD = re.compile(r"(?P<split>[a-z]+)(?:[-_]\d+(?:-of-(?P<total>\d+))?(?:-[0-9a-f]{16})?)?")


def split_named(name: str) -> Split | None:
    return _SPLIT_NAMES.get(name.strip().lower())


def table_files(path: Path) -> SplitFiles:
    """Tables named after a split (`dev.csv`), and shards (`train-00000-of-00003.parquet`)."""
    named: dict[Split, list[tuple[Path, re.Match[str]]]] = {}
    for file in [path] if path.is_file() else files_under(path):
        match = _SHARD.fullmatch(file.name.lower().partition(".")[0])
        if match and (split := split_named(match["split"])) and table_suffix(file):
            named.setdefault(split, []).append((file, match))
    # Only the topmost tables count: deeper ones are backups, or this workflow's own results.
    depth = min((len(file.parts) for found in named.values() for file, _ in found), default=0)
    return {
        split: _one_table(split, topmost)
        for split in SPLITS
        if (topmost := [found for found in named.get(split, []) if len(found[0].parts) == depth])
    }


def _one_table(split: Split, found: list[tuple[Path, re.Match[str]]]) -> list[Path]:
    files = [file for file, _ in found]
    kinds = {(file.parent, *file.suffixes, name["split"], name["total"]) for file, name in found}
    has_whole = any(name[0] == name["split"] for _, name in found)
    if len(files) > 1 and (len(kinds) > 1 or has_whole):
        listed = ", ".join(map(str, files))
        raise GistmillError(f"more than one table could be the {split} split: {listed}. Keep one.")
    total = found[0][1]["total"]
    if total and int(total) != len(files):
        raise GistmillError(
            f"{files[0].parent} has {len(files)} of the {split} split's {int(total)} shards"
        )
    return files
