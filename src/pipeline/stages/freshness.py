"""What Snakemake would take for current, and is not."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any

from pipeline import tables
from pipeline.cache import is_intact
from pipeline.files import RESULTS
from pipeline.models import checkpoints
from pipeline.stages import paths

# Snakemake's record of how a file was made, with its `input` and `endtime`; None if it has none.
Records = Callable[[str], Any]

_TABLES = (
    *paths.with_exports(paths.TABLE).values(),
    *paths.with_exports(paths.VALIDATION_TABLE).values(),
    paths.REPORT,
)
_NOT_OUTPUTS = ("logs", "resume", "fetched")


def untrusted(record_of: Records) -> Iterator[str]:
    """Results that were cut short, or whose settings Snakemake no longer knows."""
    for path in _results():
        record = record_of(str(path))
        if record is None or record.endtime is None:
            yield str(path)
        elif path.is_dir():
            yield from [str(path)] * checkpoints.is_damaged(path)
        elif path.suffix == ".parquet":
            yield from [str(path)] * tables.is_damaged(path)
        elif path.stat().st_mtime != record.endtime:  # a cut CSV file can look whole
            yield str(path)


def _results() -> Iterator[Path]:
    yield from _matching(paths.MODEL)
    yield from _matching(paths.REPORT)
    for folder in RESULTS.glob("*/"):
        if folder.name not in (*_NOT_OUTPUTS, "models"):
            yield from (path for path in folder.rglob("[!.]*") if path.is_file())


def _matching(pattern: str) -> Iterator[Path]:
    return Path().glob(re.sub(r"\{\w+\}", "[!.]*", pattern))


def remove_stale_tables(rebuilt: Collection[str], record_of: Records) -> None:
    """A run that fails, or builds only an earlier stage, must not leave the old table."""
    for table in _TABLES:
        behind, waiting = set(), [table]
        while waiting:
            if (path := waiting.pop()) not in behind:
                behind.add(path)
                waiting += ((record := record_of(path)) and record.input) or []
        if behind.intersection(rebuilt):
            Path(table).unlink(missing_ok=True)


def forget_lost_downloads() -> None:
    """Remove the receipt of what has left the cache, since a compute node could not fetch it."""
    for pattern in (paths.LEXICON, paths.PRETRAINED, paths.WEIGHTS):
        for receipt in _matching(pattern):
            try:
                is_there = is_intact(Path(json.loads(receipt.read_bytes())["folder"]))
            except ValueError:
                is_there = False
            if not is_there:
                receipt.unlink()
