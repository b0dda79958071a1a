"""Typesetting small papers as PDF."""

import random
from typing import NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 612, 792
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"
_WORDS = (  # noqa: SIM905
    "the river carries fine sand toward a wide delta where birds gather each spring and "
    "farmers measure water with simple gauges before planting their fields"
).split()


class Text(NamedTuple):
    text: str
    x: float
    y: float  # from the top
    size: float = 10
    font: str = ROMAN
    angle: float = 0


def prose(seed, sentences=5):
    choose = random.Random(seed)
    return " ".join(
        " ".join(choose.choices(_WORDS, k=choose.randint(8, 16))).capitalize() + "."
        for _ in range(sentences)
    )


def centred(text, y, size=10, font=ROMAN):
    return Text(text, (WIDTH - stringWidth(text, font, size)) / 2, y, size, font)


def lines(text, x, y, width, size=10, font=ROMAN):
    wrapped = simpleSplit(text, font, size, width)
    return [Text(line, x, y + 1.2 * size * n, size, font) for n, line in enumerate(wrapped)]


def flow(sections, columns=2, top=72, bottom=700, heading=(12, BOLD), leading=12, justify=False):
    """Pages of (heading, text) pairs. The columns of the first page start at `top`."""
    width = (488 - 20 * columns) / columns
    pages, column, y = [[]], 0, top

    def next_line(step, room=0):
        nonlocal column, y
        y += step
        if y + room > bottom:
            column = (column + 1) % columns
            if column == 0:
                pages.append([])
            y = top if len(pages) == 1 else 72
        return 72 + column * (width + 20)

    y -= 2 * leading
    for name, text in sections:
        if name:
            x = next_line(2 * leading, room=3 * leading)
            pages[-1].append(Text(name, x, y, *heading))
            y += leading / 2
        for paragraph in filter(None, text.split("\n\n")):
            first = simpleSplit(paragraph, ROMAN, 10, width - 12)[0]
            wrapped = [first, *simpleSplit(paragraph[len(first) :], ROMAN, 10, width)]
            for number, line in enumerate(wrapped, 1):
                indent = 12 * (number == 1)
                x = next_line(leading) + indent
                if justify and number < len(wrapped):
                    pages[-1] += _justified(line, x, y, width - indent)
                else:
                    pages[-1].append(Text(line, x, y))
    return pages


def _justified(line, x, y, width):
    words = line.split()
    space = (width - stringWidth("".join(words), ROMAN, 10)) / (len(words) - 1)
    for word in words:
        yield Text(word, x, y)
        x += stringWidth(word, ROMAN, 10) + space


def write(path, pages, turn=0, rotate=0, picture=None, **options):
    """`turn` turns what is drawn, and `rotate` is how a viewer is told to turn the page."""
    canvas = Canvas(str(path), pagesize=(HEIGHT, HEIGHT), invariant=True, **options)
    for page in pages:
        canvas.setPageRotation(rotate)
        canvas.translate(HEIGHT / 2, HEIGHT / 2)
        canvas.rotate(turn)
        canvas.translate(-HEIGHT / 2, -HEIGHT / 2)
        if picture:
            canvas.drawInlineImage(picture, 0, 0, WIDTH, HEIGHT)
        for item in page:
            canvas.saveState()
            canvas.translate(item.x, HEIGHT - item.y)
            canvas.rotate(item.angle)
            canvas.setFont(item.font, item.size)
            canvas.drawString(0, 0, item.text)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return path
