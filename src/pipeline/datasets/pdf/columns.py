"""Reading order, from positions alone."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from pipeline.datasets.pdf.spans import Span, commonest, join, rows


class Line(NamedTuple):
    span: Span
    widest_gap: float  # in font sizes; large between the cells of a table


class Column(NamedTuple):
    lines: list[Line]
    left: float
    right: float


def reading_order(spans: list[Span], depth: int = 2) -> list[Column]:
    """A page as runs of lines that are read from top to bottom."""
    if not spans:
        return []
    gutter = _gutter(spans) if depth else None
    if gutter is None:
        return [_column(spans)]
    columns: list[Column] = []
    across: list[Span] = []
    bands = _bands(rows(spans), gutter)
    for number, (crosses, band) in enumerate(bands):
        if crosses or not _column_text(band, gutter):
            across += band
            continue
        top, bottom = _extent(band, gutter)
        if number == 0:
            top = band[0].y
        if number == len(bands) - 1:
            bottom = band[-1].y
        across += [span for span in band if span.y < top]
        columns += reading_order(across, 0)
        for side in _sides([span for span in band if top <= span.y <= bottom], gutter):
            columns += reading_order(side, depth - 1)
        across = [span for span in band if span.y > bottom]
    return columns + reading_order(across, 0)


def _gutter(spans: list[Span]) -> float | None:
    """The vertical line, just left of where lines start, that has the most text beside it."""
    left, right = min(span.left for span in spans), max(span.right for span in spans)
    size = commonest(spans, lambda span: span.size)
    margin = (right - left) / 4
    middle = [span for span in spans if left + margin < span.left < right - margin / 2]
    starts = Counter(round(span.left) for span in middle for _ in range(1 + 4 * span.is_long))
    table = rows(spans)
    scores = {
        gutter: sum(
            _column_text(band, gutter) for crosses, band in _bands(table, gutter) if not crosses
        )
        for gutter in sorted(start - 0.4 * size for start, _ in starts.most_common(6))
    }
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def _bands(table: list[list[Span]], gutter: float) -> list[tuple[bool, list[Span]]]:
    """From the top, stretches of rows that cross the gutter and stretches that do not."""
    stretches = groupby(table, lambda row: _crosses(row, gutter))
    return [
        (crosses, sorted((span for row in stretch for span in row), key=lambda span: span.y))
        for crosses, stretch in stretches
    ]


def _column_text(band: list[Span], gutter: float) -> int:
    """How many long lines stand in columns here; none if the band is to be read across."""
    sides = list(_sides(band, gutter))
    if not all(sides):
        return 0
    full = max(len(_full_lines(side)) for side in sides)
    gap = min(span.left for span in sides[1]) - max(span.right for span in sides[0])
    if full < 4 and gap < 0.95 * band[0].size:
        return 0  # wide spaces that happen to line up
    # A few long lines beside many short ones are a table; many are a column beside a figure.
    beside_cells = any(len(side) > 2 and not any(s.is_long for s in side) for side in sides)
    if full >= 8 or (any(map(_is_text, sides)) and not beside_cells):
        return sum(span.is_long for span in band)
    return 0


def _full_lines(side: list[Span]) -> list[Span]:
    long = [span for span in side if span.is_long]
    widest = max((span.width for span in long), default=0)
    return [span for span in long if span.width > 0.85 * widest]


def _is_text(side: list[Span]) -> bool:
    """Lines of text fill their column, and the cells of a table do not."""
    full = [span.width for span in _full_lines(side)]
    return len(full) >= 2 and sum(full) > sum(span.width for span in side) / 2


def _extent(band: list[Span], gutter: float) -> tuple[float, float]:
    """Where the columns start and end. Beyond a gap may be authors, or a heading across both."""
    full = [span.y for side in _sides(band, gutter) for span in _full_lines(side)]
    first, last = min(full), max(full)
    gaps = [(a.y, b.y) for a, b in pairwise(band) if b.y - a.y > 2.2 * max(a.size, b.size)]
    return (
        max((below for _, below in gaps if below <= first), default=band[0].y),
        min((above for above, _ in gaps if above >= last), default=band[-1].y),
    )


def _sides(spans: list[Span], gutter: float) -> Iterator[list[Span]]:
    yield [span for span in spans if span.left < gutter]
    yield [span for span in spans if span.left >= gutter]


def _crosses(row: list[Span], gutter: float) -> bool:
    """Whether the row is read across. An overfull line stays in its column."""
    if any(span.is_long and 0 < span.left - gutter < 0.6 * span.size for span in row):
        return False
    return any(span.left < gutter < span.right - span.size * span.is_long for span in row)


def _column(spans: list[Span]) -> Column:
    lines = [
        Line(join(row), max(((b.left - a.right) / b.size for a, b in pairwise(row)), default=0))
        for row in rows(spans)
    ]
    joined = [line.span for line in lines]
    # The margins are where several lines reach, not the one line that sticks out.
    outliers = len(joined) // 10
    lefts, rights = sorted(span.left for span in joined), sorted(span.right for span in joined)
    return Column(lines, lefts[outliers], rights[-1 - outliers])
