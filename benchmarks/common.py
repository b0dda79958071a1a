import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.config import Source, Split
from pipeline.datasets import FORMATS
from pipeline.datasets.records import Record


class Result(NamedTuple):
    work: str
    peer_seconds: float
    our_seconds: float
    check: str


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result


def records(data: Path, format: str, split: Split, count: int) -> list[Record]:
    reader, path = FORMATS[format], data / format
    found = reader.read(reader.locate(path)[split], split, Source(format=format, path=str(path)))
    return list(islice((record for record in found if isinstance(record, Record)), count))
