"""Lines grouped into blocks: a heading, a caption, or a paragraph as far as its column goes."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from pipeline.datasets.pdf.columns import Column, Line
from pipeline.datasets.pdf.spans import Span, commonest

LIST_ITEM = re.compile(r"[•◦▪●■‣·∙] ?|(?:[-–∗*]|\d{1,2}[.)]|\((?:\d{1,2}|[a-z]|[ivx]+)\)) ")
_SENTENCE_END = re.compile(r"(?<!\bal)(?<!\be\.g)(?<!\bi\.e)[.?!:。][\"'”’)\]]*$")
_WORD = re.compile(r"[^\W\d_]{2,}")
_CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data )?(?:fig\.?|figure|table|tab\.|algorithm|listing)) ?"
    r"(?:[A-Z]?\.?\d+(?:\.\d+)?|[IVX]+)(?: ?[:|—–]|\.?$|\.? [A-Z]|\. )"
)


@dataclass(eq=False)
class Block:
    lines: list[Line]
    column: Column
    page: int

    @cached_property
    def spans(self) -> list[Span]:
        return [line.span for line in self.lines]

    @cached_property
    def text(self) -> str:
        return join_lines([span.text for span in self.spans])

    @cached_property
    def size(self) -> float:
        return commonest(self.spans, lambda span: span.size)

    @cached_property
    def font(self) -> str:
        return commonest(self.spans, lambda span: span.font)

    @property
    def bold(self) -> bool:
        return all(span.bold for span in self.spans)

    @property
    def indented(self) -> bool:
        return self.spans[0].left > self.column.left + 0.5 * self.size

    @property
    def is_caption(self) -> bool:
        return bool(_CAPTION.match(self.text))

    @cached_property
    def is_prose(self) -> bool:
        """Sentences, unlike a formula, the rows of a table or the labels in a figure."""
        if self.is_caption or 2 * sum(map(_is_row, self.lines)) > len(self.lines):
            return False
        width = self.column.right - self.column.left
        if any(is_wordy(span.text) and span.width > 0.75 * width for span in self.spans):
            return True
        if len(self.lines) > 2 and self.text[0].isupper() and ends_sentence(self.text):
            return True
        opens = LIST_ITEM.match(self.text) or (self.text[0].islower() and not self.indented)
        return is_wordy(self.text) and bool(opens or ends_sentence(self.text))

    @cached_property
    def is_running_text(self) -> bool:
        """Prose of some length, unlike names and addresses, where most words have a capital."""
        words = self.text.split()
        plain = sum(word.rstrip(".,").isalpha() and not word[0].isupper() for word in words)
        return self.is_prose and plain >= max(8, len(words) / 2)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-12:]))


def is_wordy(text: str) -> bool:
    return sum(map(len, _WORD.findall(text))) > 0.55 * (len(text) - text.count(" "))


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.045 * max(one, other)


def first_word_width(span: Span) -> float:
    """An estimate, with the space that would go before it."""
    return span.width * (len(span.text.split()[0]) + 1) / len(span.text)


def join_lines(texts: list[str]) -> str:
    """A hyphen that ends a line keeps its line break, for `mend_words` to judge."""
    return "".join(
        text + ("\n" if text[-1] == "-" and text[-2:-1].isalnum() else " ") for text in texts
    )[:-1]


def find_blocks(pages: list[list[Column]]) -> list[Block]:
    leading = _leading([column for columns in pages for column in columns])
    blocks = []
    for page, columns in enumerate(pages):
        for column in columns:
            lines = column.lines[:1]
            for line in column.lines[1:]:
                if _starts_block(line, lines, column, leading):
                    blocks.append(Block(lines, column, page))
                    lines = []
                lines.append(line)
            blocks.append(Block(lines, column, page))
    return blocks


def _leading(columns: list[Column]) -> float:
    """The usual step from line to line within a sentence, in font sizes."""
    steps = Counter(
        round((below.span.y - above.span.y) / below.span.size, 2)
        for column in columns
        for above, below in pairwise(column.lines)
        if below.span.text[0].islower() and len(above.span.text) > 25
    )
    return max(max(steps, key=steps.__getitem__, default=0), 1.15)


def _is_row(line: Line) -> bool:
    return line.widest_gap > 1.6


def _starts_block(line: Line, block: list[Line], column: Column, leading: float) -> bool:
    span, last, size = line.span, block[-1].span, line.span.size
    # Lines of headings and titles, and lines with tall formulas, may stand further apart.
    slack = 1.4 if (span.bold and last.bold) or span.text[0].islower() else 1.15
    if span.y - last.y > slack * leading * size or not same_size(size, last.size):
        return True
    right = max(span.right, block[0].span.right) if len(block) > 1 else column.right
    had_room = last.right + first_word_width(span) + size < right
    ended = ends_sentence(last.text)
    if span.bold != last.bold and (had_room or (span.bold and ended)):
        return True
    if span.bold and last.bold:
        return bool(re.match(r"(?:\d+|[A-Z])\.\d", span.text))  # a subsection under its section
    if span.text[0].islower() or _CAPTION.match(block[0].span.text):
        return False
    if LIST_ITEM.match(span.text) and (ended or had_room):
        return True
    hangs = len(block) == 1 and LIST_ITEM.match(last.text)
    indented = span.left > last.left + 0.5 * size and not hangs
    return (ended and (indented or had_room)) or (had_room and span.font != last.font)
