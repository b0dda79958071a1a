"""Telling headings from other short blocks."""

import re
from typing import NamedTuple

from pipeline.datasets.pdf.blocks import Block, ends_sentence, is_wordy, same_size
from pipeline.datasets.pdf.spans import commonest

_NUMBER = re.compile(r"(?:(?:\d{1,2}|[A-Z])(?:\.\d{1,2})*[.)]?|[IVX]+\.?) (?=“?\w*[^\W\d])")
# These two are matched against `bare_name`.
REFERENCES = re.compile(
    r"references?(?:cited|andnotes|list)?|bibliography|(?:literature|works)cited"
)
_USUAL_NAME = re.compile(
    r"abstract|introduction|background|relatedworks?|(?:materialsand)?methods?|experiments"
    r"|results(?:anddiscussion)?|discussion|conclusions?|acknowledge?ments?|appendix[a-z]?"
    rf"|appendices|supplementarymaterials?|{REFERENCES.pattern}"
)


class Style(NamedTuple):
    size: float
    font: str


def bare_name(text: str) -> str:
    """A heading's letters in lower case, without its number."""
    letters = re.sub(r"[\W\d_]", "", text).lower()
    if _USUAL_NAME.fullmatch(letters):  # in A B S T R A C T, the A is no number
        return letters
    number = _NUMBER.match(text)
    return re.sub(r"[\W\d_]", "", text[number.end() if number else 0 :]).lower()


def body_style(blocks: list[Block]) -> Style:
    """The style of most prose before the references, which can outweigh a short paper."""
    end = next((n for n, b in enumerate(blocks) if REFERENCES.fullmatch(bare_name(b.text))), None)
    prose = [block for block in blocks[:end] if block.is_running_text] or blocks
    spans = [span for block in prose for span in block.spans]
    return Style(commonest(spans, lambda s: s.size), commonest(spans, lambda s: s.font))


def find_headings(blocks: list[Block], body: Style) -> set[Block]:
    candidates = {block for block in blocks if _could_head(block, body)}
    headings: set[Block] = set()
    # From the end, because a heading is what stands above text or above another heading.
    for block, below in reversed(list(zip(blocks, [*blocks[1:], None], strict=True))):
        if block not in candidates:
            continue
        named = bool(_USUAL_NAME.fullmatch(bare_name(block.text)))
        numbered = bool(_NUMBER.match(block.text))
        leads_text = below is not None and below.is_prose and below.size > 0.85 * body.size
        leads = leads_text or (below in headings and _is_just_above(block, below))
        if _stands_out(block, body):
            found = (named and (leads or not _may_head_table(block))) or (
                leads and (numbered or _is_set_as_heading(block))
            )
        elif named:
            found = leads or bool(REFERENCES.fullmatch(bare_name(block.text)))
        else:
            # In the body's own font, "1. Go left" is more likely an item of a list.
            plain_number = re.match(r"\d+(?:\.\d+)* [A-Z]|\d+\.\d+\. |[IVX]+\. ", block.text)
            marked = numbered if block.font != body.font else bool(plain_number)
            found = leads and marked and not ends_sentence(block.text)
        if found:
            headings.add(block)
    # A figure may follow a heading; its number and style then vouch for it.
    styles = {(b.size, b.font) for b in headings if _NUMBER.match(b.text) and _stands_out(b, body)}
    return headings | {
        block
        for block in candidates
        if (block.size, block.font) in styles - {body}
        and (_NUMBER.match(block.text) or block.size > 1.05 * body.size)
    }


def _could_head(block: Block, body: Style) -> bool:
    text = block.text
    number = _NUMBER.match(text)
    name = text[number.end() if number else 0 :]
    if len(block.lines) > 3 or len(text) > 160 or block.is_caption or block.size < 0.75 * body.size:
        return False
    if _USUAL_NAME.fullmatch(bare_name(text)):
        return not name[0].islower() and not text.endswith(".")
    return (
        (block.size > body.size or same_size(block.size, body.size) or bool(number and block.bold))
        and all(line.widest_gap < (3.5 if number else 1.2) for line in block.lines)
        and is_wordy(name)
        and name.lstrip('“"‘(')[:1].isalnum()
        and (not name[0].islower() or bool(number and block.bold))
        and not re.search(r"[=@]|[,;]$|(?:\. ?){4}", text)
    )


def _stands_out(block: Block, body: Style) -> bool:
    small_caps = re.search(r"CSC|Caps|SC\b", block.font)
    capitals = block.text.isupper() and len(block.text) > 4  # shorter ones are acronyms
    return block.bold or block.size > 1.08 * body.size or capitals or bool(small_caps)


def _is_set_as_heading(block: Block) -> bool:
    """Unnumbered, so it must be flush left or centred, and no emphasised sentence or lead-in."""
    first, column = block.spans[0], block.column
    centred = abs(first.left + first.right - column.left - column.right) < 3 * block.size
    return (centred or not block.indented) and not block.text.endswith((".", ":"))


def _is_just_above(block: Block, below: Block) -> bool:
    return below.column is block.column and below.spans[0].y - block.spans[-1].y < 4 * block.size


def _may_head_table(block: Block) -> bool:
    """Method and Results also head the columns of tables."""
    return bare_name(block.text).startswith(("method", "result")) and not _NUMBER.match(block.text)
