"""Text on one baseline: a word, a stretch of words or a whole line."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

Key = TypeVar("Key", bound=Hashable)

_NOTE_MARK = re.compile(r"[\d,*∗†‡§¶]+")
_TAKES_NOTE_MARK = re.compile(r"(?:[^\W\d]{3}|\D[.,;:?!”’])$")


class Span(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of the baseline, growing down the page
    size: float
    font: str
    bold: bool
    spaced: bool = False  # the PDF has a space before it

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_long(self) -> bool:
        """As wide as a narrow column."""
        return self.width > 10 * self.size


def commonest(spans: Iterable[Span], key: Callable[[Span], Key]) -> Key:
    """The value that holds for the most characters."""
    counts: Counter[Key] = Counter()
    for span in spans:
        counts[key(span)] += len(span.text)
    return max(counts, key=counts.__getitem__)


def join(spans: Sequence[Span]) -> Span:
    """One span from several, given left to right."""
    if len(spans) == 1:
        return spans[0]
    size = commonest(spans, lambda span: span.size)
    y = commonest(spans, lambda span: span.y)
    text, right = spans[0].text, spans[0].right
    for span in spans[1:]:
        raised = span.size < 0.85 * size and span.y < y - 0.2 * size
        if not (raised and _NOTE_MARK.fullmatch(span.text) and _TAKES_NOTE_MARK.search(text[-3:])):
            apart = span.left - right > (-0.1 if span.spaced else 0.15) * size
            text += " " * apart + span.text
        right = max(right, span.right)
    if text.isupper():  # small capitals are often capitals of a smaller size
        size = max(span.size for span in spans)
    font = commonest(spans, lambda span: span.font)
    bold = sum(len(span.text) for span in spans if not span.bold) < 0.2 * len(text)
    return Span(text, spans[0].left, right, y, size, font, bold, spans[0].spaced)


def join_neighbours(spans: Iterable[Span], reach: float) -> list[Span]:
    """Join each span to the one before, if it starts within `reach` font sizes of its end."""
    groups: list[list[Span]] = []
    for span in spans:
        if groups:
            last = groups[-1][-1]
            size = max(span.size, last.size)
            if abs(span.y - last.y) < 0.7 * size and -size < span.left - last.right < reach * size:
                groups[-1].append(span)
                continue
        groups.append([span])
    return [join(group) for group in groups]


def rows(spans: Iterable[Span]) -> list[list[Span]]:
    """Spans by baseline from the top, each row from the left, with its sub- and superscripts."""
    found: list[list[Span]] = []
    longest = None
    for span in sorted(spans, key=lambda span: span.y):
        if longest is None or span.y - longest.y > 0.55 * min(
            max(span.size, longest.size), 1.5 * min(span.size, longest.size)
        ):
            found.append([])
            longest = span
        elif span.width > longest.width:
            longest = span
        found[-1].append(span)
    return [sorted(row, key=lambda span: span.left) for row in found]
