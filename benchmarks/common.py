"""What the benchmarks share."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import pipeline
from pipeline.config import Source, Split
from pipeline.datasets import FORMATS
from pipeline.datasets.preparation import prepare
from pipeline.datasets.records import Record
from pipeline.tables import Row

THREADS = len(os.sched_getaffinity(0))
GISTMILL = str(Path(sys.executable).with_name("gistmill"))


class Result(NamedTuple):
    work: str
    peer: str
    peer_seconds: float
    our_seconds: float
    target: float
    check: str


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result


def apart(work: Callable[..., Any], *arguments: Any) -> Any:
    """In a new process, so that neither side inherits the other's settings or memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def records(data: Path, format: str, split: Split, count: int) -> list[Record]:
    reader, path = FORMATS[format], data / format
    found = reader.read(reader.locate(path)[split], split, Source(format=format, path=str(path)))
    return list(islice((record for record in found if isinstance(record, Record)), count))


def documents(data: Path, format: str, split: Split, count: int) -> list[Row]:
    rows = (
        prepare(own, is_test=True, is_paper=False) for own in records(data, format, split, count)
    )
    return [row for row in rows if isinstance(row, dict)]


def rouge_check(peers: Sequence[str], ours: Sequence[str], rows: Sequence[Row]) -> str:
    def shown(summaries: Sequence[str]) -> str:
        scores = pipeline.score(summaries, [row["references"] for row in rows])
        return " / ".join(f"{scores[kind]['f1']:.1f}" for kind in ("rouge1", "rouge2"))

    return f"ROUGE-1 / 2: {shown(ours)}, the peer's {shown(peers)}"
