"""Progress as plain lines, which stay readable when jobs share a terminal or write to a log."""

import logging
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")
SECONDS_BETWEEN_LINES = 10

log = logging.getLogger("gistmill")


def track(items: Iterable[T], unit: str, total: int | None = None) -> Iterator[T]:
    """Pass `items` through, reporting the count, and the time left where the total is known."""
    started = reported = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - reported < SECONDS_BETWEEN_LINES:
            continue
        reported = now
        if total:
            left = timedelta(seconds=round((now - started) * (total - done) / done))
            log.info(f"{done:,} of {total:,} {unit}, about {left} left")
        else:
            log.info(f"{done:,} {unit}, {done / (now - started):,.0f} a second")
