"""A page's characters as spans of upright text."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from statistics import median
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from pipeline.datasets.pdf.spans import Span, join_neighbours

# Spacing accents, and the combining marks that they stand for.
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
# PDFium reports a hyphen at the end of a line as U+0002.
_SPELLINGS = {0x02: "-", 0xAD: "-", 0x2010: "-", 0xF0B7: "•"} | {
    code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)
}
# TeX's T1 encoding, which shows through in fonts that have no character map.
_T1_LIGATURES = {0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl"}
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|-medi)|^(?:CM|SF|EC)\w*?B[X\d]|[-.]BI?$|-Bd|TBI?$")
# The cosine and sine of text turned by 0 to 3 right angles.
_TURNS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def main_direction(text: pdfium.PdfTextPage) -> int:
    """By how many right angles most of the text is turned, judging by a sample."""
    count = text.count_chars()
    sample = range(0, count, count // 100 + 1)
    drawn = (index for index in sample if raw.FPDFText_IsGenerated(text.raw, index) == 0)
    turns = [_style(text.raw, index)[0] for index in drawn]
    return max(range(4), key=turns.count)


def read_spans(text: pdfium.PdfTextPage, turn: int) -> list[Span]:
    """The text that runs in one direction, which leaves out stamps and watermarks."""
    page = text.raw
    letters = [_spell(raw.FPDFText_GetUnicode(page, index)) for index in range(text.count_chars())]
    _attach_accents(page, letters)
    words = list(_words(page, letters, turn))
    if not words:
        return []
    # A bitmap font's nominal size can be anything, but a letter is about half as wide as its size.
    scale = 2 * median(word.width / len(word.text) / word.size for word in words)
    if scale > 3 or 0 < scale < 0.3:
        words = [word._replace(size=word.size * scale) for word in words]
    # First as drawn, which keeps subscripts in place; then by position, for any order of drawing.
    spans = join_neighbours(words, reach=0.7)
    # A long span may be the next column's line, touched by an overfull one.
    short = sorted((s for s in spans if not s.is_long), key=lambda s: (round(s.y), s.left))
    return [span for span in spans if span.is_long] + join_neighbours(short, reach=0.5)


def _spell(code: int) -> str:
    if spelling := _SPELLINGS.get(code) or _T1_LIGATURES.get(code):
        return spelling
    letter = chr(code) if code <= 0x10FFFF else ""
    if letter in ("\r", "\n"):  # PDFium adds these at any change of baseline, even within a word
        return "\n"
    return " " if letter.isspace() else letter if letter.isprintable() else ""


def _attach_accents(page: Any, letters: list[str]) -> None:
    """Put each accent that is drawn apart on the letter under it."""
    for index in [index for index, letter in enumerate(letters) if letter in _ACCENTS]:
        accent = _box(page, index)
        x, y = (accent.left + accent.right) / 2, (accent.top + accent.bottom) / 2
        # PDFium sorts a line's pieces, which can move an accent some words from its letter.
        nearby = range(max(index - 60, 0), min(index + 60, len(letters)))
        for other in sorted(nearby, key=lambda other: abs(other - index)):
            if other == index or not letters[other].isalpha() or letters[other] in _ACCENTS:
                continue
            box = _box(page, other)
            if box.left < x < box.right and box.bottom < y < box.top:
                marked = letters[other].replace("ı", "i") + _ACCENTS[letters[index]]
                letters[other], letters[index] = unicodedata.normalize("NFC", marked), ""
                for beside in (index - 1, index + 1):
                    if raw.FPDFText_IsGenerated(page, beside) == 1:
                        letters[beside] = ""
                break


def _words(page: Any, letters: list[str], turn: int) -> Iterator[Span]:
    """Each word, or part of one in its own style, as if upright."""
    x, y = ctypes.c_double(), ctypes.c_double()
    cos, sin = _TURNS[turn]
    styles = {}
    for start, end, owner in _stretches(page, letters):
        if owner not in styles:
            styles[owner] = _style(page, start)
        direction, size, font, bold = styles[owner]
        # TeX's big operators and brackets hang from their baseline, and read as letters.
        if direction != turn or font.startswith("CMEX"):
            continue
        raw.FPDFText_GetCharOrigin(page, start, x, y)
        left, baseline = x.value * cos + y.value * sin, x.value * sin - y.value * cos
        box = _box(page, end - 1)
        right = (box.right, box.top, -box.left, -box.bottom)[turn]
        if math.isfinite(left + right + baseline):
            word, spaced = "".join(letters[start:end]), letters[start - 1] == " "
            yield Span(word, left, max(left, right), baseline, size, font, bold, spaced)


def _stretches(page: Any, letters: list[str]) -> Iterator[tuple[int, int, bytes]]:
    """The ranges of letters that have no space in them and belong to one text object."""
    start, current = 0, b""
    for index, letter in enumerate([*letters, " "]):
        # A pointer's bytes are its address.
        owner = bytes(raw.FPDFText_GetTextObject(page, index)) if letter.strip() else b""
        if owner != current:
            if current:
                yield start, index, current
            start, current = index, owner


def _style(page: Any, index: int) -> tuple[int | None, float, str, bool]:
    """Right angles turned (None if aslant or too small to see), size, font and whether bold."""
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)
    raw.FPDFText_GetMatrix(page, index, matrix)
    raw.FPDFText_GetFontInfo(page, index, name, len(name), None)
    nominal = raw.FPDFText_GetFontSize(page, index)
    size = abs(nominal) * math.hypot(matrix.c, matrix.d)
    turns = math.atan2(matrix.b * nominal, matrix.a * nominal) / (math.pi / 2)
    font = name.value.decode("latin-1").rpartition("+")[2]
    usable = 0.01 < size < 1e4 and math.isfinite(turns) and abs(turns - round(turns)) < 0.05
    return round(turns) % 4 if usable else None, round(size, 2), font, bool(_BOLD.search(font))


def _box(page: Any, index: int) -> Any:
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(page, index, box)
    return box
