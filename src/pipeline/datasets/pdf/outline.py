"""From blocks to a paper: title, abstract and sections, without authors and references."""

import re
from itertools import takewhile

from pipeline.datasets.pdf.blocks import Block, ends_sentence, is_wordy, join_lines, same_size
from pipeline.datasets.pdf.headings import REFERENCES, Style, bare_name, body_style, find_headings
from pipeline.datasets.pdf.paragraphs import paragraph_text, section_text
from pipeline.datasets.records import Paper, Section

_ABSTRACT = re.compile(
    r"(?i:a ?b ?s ?t ?r ?a ?c ?t)(?: ?[.:—–-]+\s*|\s*$|\s+(?=[A-Z]))"
    r"|(?:Summary|SUMMARY)(?:[.:] |$)"
)
_KEYWORDS = re.compile(
    r"(?i)key ?words|index terms|ccs concepts|general terms|categories and subject"
    r"|acm reference format|additional key words"
)
_REFERENCE = re.compile(r"\[\d+\] [A-Z][\w.-]*[,.]? [A-Z].*\b(?:19|20)\d\d\b", re.DOTALL)
_LONGEST_ABSTRACT = 450  # words


def assemble(blocks: list[Block]) -> Paper:
    if not blocks:
        return Paper("", "", [])
    body = body_style(blocks)
    title = _title(blocks, body)
    if title:
        blocks = [block for block in blocks if block not in title]
    headings = find_headings(blocks, body) if blocks else set()
    abstract, rest = _split_front(blocks, headings, body, titled=bool(title))
    sections = _sections(rest, headings, body)
    if not headings and not abstract:
        # Slides, lists and verse have little that looks like prose, and are kept whole.
        kept = sum(len(section.text) for section in sections)
        if 2 * kept < sum(len(block.text) for block in blocks):
            sections = [Section("", paragraph_text(blocks))]
    text = paragraph_text(abstract)
    label = _ABSTRACT.match(text)
    text = text[label.end() if label else 0 :].strip()
    if text and not sections:
        text, sections = "", [Section("", text)]
    return Paper(join_lines([block.text for block in title]).rstrip("*∗†‡ "), text, sections)


def _title(blocks: list[Block], body: Style) -> list[Block]:
    """The largest text near the top of the first page, if it stands out."""
    page = list(takewhile(lambda block: block.page == blocks[0].page, blocks))
    below = min(
        (b.spans[0].y for b in page if b.is_running_text and b.size > 0.85 * body.size
         and b.size < 1.08 * body.size and len(b.lines) > 2),
        default=float("inf"),
    )  # fmt: skip
    top = [block for block in page if block.spans[0].y < below and is_wordy(block.text)]
    if not top:
        return []
    first = max(top, key=lambda block: block.size)
    stands_out = first.size > 1.08 * body.size or first.bold or first.text.isupper()
    if not stands_out or len(first.text) > 300 or _opens_paper(first):
        return []
    title = [first]
    for block in top[top.index(first) + 1 :]:
        near = 0 < block.spans[0].y - title[-1].spans[-1].y < 1.8 * first.size
        if near and (block.size, block.font) == (first.size, first.font):
            title.append(block)
    return title


def _opens_paper(block: Block) -> bool:
    first_number = re.match(r"(?:1\.?|I\.) [A-Z]", block.text)
    return bool(first_number) or bare_name(block.text) in ("abstract", "introduction")


def _split_front(
    blocks: list[Block], headings: set[Block], body: Style, titled: bool
) -> tuple[list[Block], list[Block]]:
    """The abstract and what follows it. What comes before it is the authors."""
    early = list(takewhile(lambda block: block.page <= blocks[0].page + 1, blocks))
    opening = next((n for n, b in enumerate(early) if b in headings and _opens_paper(b)), None)
    front = early if opening is None else early[: opening + 1]
    label = next((n for n, block in enumerate(front) if _is_label(block, opening)), None)
    if label is not None:
        start = label + bool(_ABSTRACT.fullmatch(blocks[label].text))
        abstract = _abstract(blocks[start:], headings)
        end = blocks.index(abstract[-1]) + 1 if abstract else start
        # With the abstract in a side column or a box, body text can come first.
        before = [b for b in blocks[:label] if b.is_running_text and len(b.lines) > 4]
        return abstract, [b for b in before if same_size(b.size, body.size)] + blocks[end:]
    if not titled:
        return [], blocks
    start = next(
        (
            number
            for number, block in enumerate(front)
            if number == opening or block.is_running_text or _is_sentence(block, body)
        ),
        0,
    )
    # An author's name can look like a heading, but no later heading looks like it.
    later = {(block.size, block.font) for block in blocks[start:] if block in headings}
    while start and (above := blocks[start - 1]) in headings and (above.size, above.font) in later:
        start -= 1
    rest = blocks[start:]
    lead = list(takewhile(lambda block: block not in headings, rest))
    if lead and len(lead) < len(rest):
        abstract = _abstract(rest, headings)
        set_apart = not same_size(lead[0].size, body.size) or lead[0].font != body.font
        if abstract and (set_apart or _opens_paper(rest[len(lead)])):
            return abstract, rest[rest.index(abstract[-1]) + 1 :]
    return [], rest


def _is_label(block: Block, opening: int | None) -> bool:
    """Summary names the abstract only before a first section; it can also end a short paper."""
    return bool(_ABSTRACT.match(block.text)) and (block.text[0] in "Aa" or opening is not None)


def _is_sentence(block: Block, body: Style) -> bool:
    last_word = block.text.split()[-1]
    in_body_style = same_size(block.size, body.size) and block.font == body.font
    return in_body_style and ends_sentence(last_word) and last_word.islower()


def _abstract(blocks: list[Block], headings: set[Block]) -> list[Block]:
    """The prose that the blocks start with, up to a heading, the keywords or a change of size."""
    found: list[Block] = []
    for block in blocks:
        if found and (block in headings or _KEYWORDS.match(block.text)):
            break
        if block in headings and _opens_paper(block):
            break
        if not block.is_prose:
            continue
        if found and not same_size(block.size, found[0].size):
            if ends_sentence(found[-1].text):
                break
            continue
        found.append(block)
    else:  # nothing marks its end
        return _first_paragraph(found)
    too_long = sum(len(block.text.split()) for block in found) > _LONGEST_ABSTRACT
    return _first_paragraph(found) if too_long else found


def _first_paragraph(blocks: list[Block]) -> list[Block]:
    end = next((n for n, block in enumerate(blocks) if ends_sentence(block.text)), 0)
    return blocks[: end + 1]


def _sections(blocks: list[Block], headings: set[Block], body: Style) -> list[Section]:
    parts: list[tuple[str, list[Block]]] = [("", [])]
    for block in blocks:
        if block in headings:
            parts.append((block.text, []))
        elif not _REFERENCE.match(block.text) and not _KEYWORDS.match(block.text):
            parts[-1][1].append(block)
    sections = []
    for heading, content in parts:
        if REFERENCES.fullmatch(bare_name(heading)) or _KEYWORDS.match(heading):
            continue
        # Without a heading, small print is a footnote or a licence, never a section.
        if not heading:
            content = [block for block in content if block.size > 0.95 * body.size]
        if (text := section_text(content, body.size)) or heading:
            sections.append(Section(heading, text))
    return sections
