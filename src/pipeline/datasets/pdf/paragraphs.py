"""A section's blocks as paragraphs, joined again where a column, a page or a figure broke them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import groupby, pairwise, takewhile

from pipeline.datasets.pdf.blocks import (
    LIST_ITEM,
    Block,
    ends_sentence,
    first_word_width,
    join_lines,
    same_size,
)

_RELATION = re.compile("[=≈≤≥∝←]")
_NOTE_NUMBER = re.compile(r"^\d{1,2}(?: ?(?=[A-Z“(]|http|www)|(?=[a-z]{3}))")
_TALLEST_FORMULA = 16  # lines, counting each limit and denominator
_LOOK_BACK = 4  # how many paragraphs of a figure's text may interrupt a sentence


def section_text(blocks: list[Block], body_size: float) -> str:
    """Footnotes and displayed formulas follow the paragraph that they interrupt."""
    body = set(_body_blocks(blocks, body_size))
    asides: dict[Block, str] = {}
    for in_body, group in groupby(blocks, body.__contains__):
        if not in_body and (run := list(group)):
            asides |= _formula(run) | _footnotes(run, body_size)
    return paragraph_text([block for block in blocks if block in body or block in asides], asides)


def paragraph_text(blocks: list[Block], asides: Mapping[Block, str] | None = None) -> str:
    paragraphs: list[list[Block]] = []
    notes: defaultdict[int, list[str]] = defaultdict(list)
    for block in blocks:
        if asides and block in asides:
            notes[len(paragraphs)].append(asides[block])
        elif paragraph := _continued(paragraphs[-_LOOK_BACK:], block):
            paragraph.append(block)
        else:
            paragraphs.append([block])
    texts = notes[0]
    for number, found in enumerate(paragraphs, 1):
        texts += [join_lines([block.text for block in found]), *notes[number]]
    return "\n\n".join(texts)


def _formula(run: list[Block]) -> dict[Block, str]:
    """The text of a few lines between paragraphs, if they state a relation and are no figure."""
    run = list(takewhile(lambda block: block.column is run[0].column and not block.is_prose, run))
    text = " ".join(block.text for block in run)
    is_short = sum(len(block.lines) for block in run) <= _TALLEST_FORMULA
    if is_short and _RELATION.search(text) and not any(block.is_caption for block in run):
        return {run[0]: text}
    return {}


def _footnotes(run: list[Block], size: float) -> dict[Block, str]:
    """Numbered small print that ends a column. Those marked * or † are about the authors."""
    notes: dict[Block, str] = {}
    for column, group in groupby(run, lambda block: block.column):
        blocks = list(group)
        small = list(takewhile(lambda b: b.size < 0.96 * size and not b.is_caption, blocks[::-1]))
        start = next((block for block in small[::-1] if _NOTE_NUMBER.match(block.text)), None)
        if start and start.is_prose and blocks[-1].lines[-1] is column.lines[-1]:
            lines = [span.text for block in blocks[blocks.index(start) :] for span in block.spans]
            text = join_lines([_NOTE_NUMBER.sub("\0", line) for line in lines])
            notes[start] = "\n\n".join(note.strip() for note in text.split("\0") if note)
    return notes


def _body_blocks(blocks: list[Block], size: float) -> list[Block]:
    """The prose, less small print: footnotes, and the text in figures and tables."""
    sizes: Counter[float] = Counter()
    for block in blocks:
        if block.is_running_text:
            sizes[block.size] += len(block.text)
    # An appendix or the methods may be in small print from the start.
    if sizes and not any(same_size(found, size) for found in sizes):
        size = min(size, sizes.most_common(1)[0][0])
    quotations = {
        below
        for above, below in pairwise(blocks)
        if above.text.endswith(":") and below.column is above.column and below.indented
        if below.spans[0].y - above.spans[-1].y < 2.5 * size
    }
    return [
        block
        for block in blocks
        if block.is_prose
        and (
            same_size(block.size, size)
            or block in quotations
            or (block.size > size and block.is_running_text)
        )
    ]


def _continued(paragraphs: list[list[Block]], block: Block) -> list[Block] | None:
    """The paragraph that the block goes on with, if any."""
    if not paragraphs or LIST_ITEM.match(block.text):
        return None
    last = paragraphs[-1][-1]
    if block.text[0].islower():
        unfinished = [found for found in paragraphs if not ends_sentence(found[-1].text)]
        cut_off = [found for found in unfinished if _was_cut_off(found[-1])]
        if cut_off and (ends_sentence(last.text) or last.indented or _was_cut_off(last)):
            return cut_off[-1]
        return None if ends_sentence(last.text) else paragraphs[-1]
    if block.indented or not same_size(block.size, last.size):
        return None
    if ends_sentence(last.text):
        room = last.column.right - last.spans[-1].right
        goes_on = block.column is not last.column and room < first_word_width(block.spans[0])
    else:
        goes_on = _was_cut_off(last)
    return paragraphs[-1] if goes_on else None


def _was_cut_off(block: Block) -> bool:
    """Its last line is about full; text that is not justified falls a word short."""
    column = block.column
    return block.spans[-1].right > column.right - 0.2 * (column.right - column.left)
