"""Progress as plain lines, which stay readable when jobs share a terminal or write to a log."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")
SECONDS_BETWEEN_LINES = 10

log = logging.getLogger("gistmill")


def track(
    items: Iterable[T],
    unit: str,
    total: int | None = None,
    before: int = 0,
    note: Callable[[], str] = str,
) -> Iterator[T]:
    """Pass `items` through, reporting the count, and the time left where the total is known.

    `before` of the total were done earlier. `note` gives the end of each line.
    """
    started = reported = previous = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        # The rate is taken up to the item before: this one may be the first of a whole pool.
        now = time.monotonic()
        elapsed, previous = previous - started, now
        if done == 1:
            reported = now
        if now - reported < SECONDS_BETWEEN_LINES:
            continue
        reported = now
        if total:
            left = timedelta(seconds=round(elapsed * (total - before - done) / (done - 1)))
            log.info(f"{before + done:,} of {total:,} {unit}, about {left} left{note()}")
        else:
            log.info(f"{done:,} {unit}, {done / (now - started):,.0f} a second")
