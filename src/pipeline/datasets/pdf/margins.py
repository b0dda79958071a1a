"""Removing what stands around the text: running heads, page and line numbers, stamps."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from pipeline.datasets.pdf.spans import Span, rows

_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–— ]*")
_ARXIV_STAMP = re.compile(r"arXiv:\S+ +(?:\[\S+\] +)?\d+ \w{3} \d{4}")
_MAX_ROWS = 3


def strip_margins(pages: list[list[Span]]) -> Iterator[list[Span]]:
    tables = [rows(_without_side_marks(spans)) for spans in pages]
    edges = [[*_outer_rows(table), *_outer_rows(table[::-1])] for table in tables]
    seen = Counter(key for edge in edges for key in {_key(row) for row in edge})
    for number, (table, edge) in enumerate(zip(tables, edges, strict=True), 1):
        unwanted = [row for row in edge if seen[_key(row)] > 1]
        # In a short paper a running head may occur only once.
        unwanted += [row for row in edge if len(row) > 1 and _ends_with(row, number)]
        unwanted += [row for row in table[:1] + table[-1:] if _has_page_number(row)]
        yield [span for row in table if row not in unwanted for span in row]


def _without_side_marks(spans: list[Span]) -> list[Span]:
    spans = [span for span in spans if not _ARXIV_STAMP.fullmatch(span.text)]
    words = [span for span in spans if not span.text.isdigit()]
    left = min((span.left for span in words), default=0)
    right = max((span.right for span in words), default=0)
    inside = [span for span in spans if span.right >= left and span.left <= right]
    # A few numbers in the margin belong to headings; many count the lines.
    return inside if len(spans) - len(inside) >= 10 else spans


def _outer_rows(table: list[list[Span]]) -> list[list[Span]]:
    """The first few rows, if a gap sets them off from the rest."""
    steps = [abs(above[0].y - below[0].y) for above, below in pairwise(table)]
    for count in range(min(_MAX_ROWS, len(steps)), 0, -1):
        usual = median(steps) if len(steps) > 2 * _MAX_ROWS else 0
        if steps[count - 1] > max(1.8 * table[count - 1][0].size, 1.2 * usual):
            return table[:count]
    return table if len(table) == 1 else []


def _key(row: list[Span]) -> tuple[str, int]:
    """What a running head keeps from page to page: its height, and its text less numbers."""
    return re.sub(r"[\d ]+", "", "".join(span.text for span in row)), round(row[0].y / 4)


def _ends_with(row: list[Span], number: int) -> bool:
    return not row[-1].bold and row[-1].text.endswith(f" {number}")


def _has_page_number(row: list[Span]) -> bool:
    """A number alone, or at one end of the row and further off than a heading's number is."""
    if len(row) == 1:
        return bool(_PAGE_NUMBER.fullmatch(row[0].text))
    ends = (row[0], row[1].left - row[0].right), (row[-1], row[-1].left - row[-2].right)
    return any(_PAGE_NUMBER.fullmatch(end.text) and gap > 4 * end.size for end, gap in ends)
