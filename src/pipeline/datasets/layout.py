"""Finding which files of a folder belong to which split."""

import re
from pathlib import Path
from typing import NamedTuple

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
_SHARD_NUMBER = re.compile(r"[-_](?P<number>\d+)(?:-of-(?P<total>\d+))?(?:-[0-9a-f]{16})?$")


class _Table(NamedTuple):
    path: Path
    name: str  # without shard number and suffixes
    shard: re.Match[str] | None
    depth: int


def split_named(name: str) -> Split | None:
    return _SPLIT_NAMES.get(name.strip().lower())


def table_files(path: Path) -> SplitFiles:
    """Tables named after a split: `dev.csv`, `news_test.jsonl`, `train-00000-of-00003.parquet`."""
    return tables_among([path] if path.is_file() else files_under(path), path)


def tables_among(candidates: list[Path], path: Path) -> SplitFiles:
    """The same, for a caller that has already listed the files under `path`."""
    named: dict[Split, list[_Table]] = {}
    for file in filter(table_suffix, candidates):
        stem = file.name.lower().partition(".")[0]
        name, shard = _SHARD_NUMBER.sub("", stem), _SHARD_NUMBER.search(stem)
        splits = set(filter(None, map(split_named, re.findall("[a-z]+", name))))
        if len(splits) == 1:
            depth = len(file.parts) - (
                split_named(file.parent.name) in splits and file.parent != path
            )
            named.setdefault(splits.pop(), []).append(_Table(file, name, shard, depth))

    # Only the topmost tables count: deeper ones are backups, or this workflow's own results.
    top = min((table.depth for found in named.values() for table in found), default=0)
    files = {}
    for split in SPLITS:
        if found := [table for table in named.get(split, []) if table.depth == top]:
            plainly_named = [table for table in found if split_named(table.name)]
            files[split] = _one_table(split, plainly_named or found)
    return files


def _one_table(split: Split, found: list[_Table]) -> list[Path]:
    """One file, or the shards of one table in order."""
    shards = {int(table.shard["number"]): table for table in found if table.shard}
    total = next((int(t.shard["total"]) for t in found if t.shard and t.shard["total"]), None)
    kinds = {(table.path.parent, table.name, *table.path.suffixes) for table in found}
    # test_100.csv and test_1000.csv are not shards: shards count up by one.
    in_sequence = len(shards) == len(found) and (total or max(shards) - min(shards) < len(shards))
    if len(found) > 1 and not (len(kinds) == 1 and in_sequence):
        listed = ", ".join(str(table.path) for table in found)
        raise GistmillError(f"more than one table could be the {split} split: {listed}. Keep one.")
    if total and total != len(found):
        raise GistmillError(
            f"{found[0].path.parent} has {len(found)} of the {split} split's {total} shards"
        )
    return [shards[number].path for number in sorted(shards)] or [found[0].path]
