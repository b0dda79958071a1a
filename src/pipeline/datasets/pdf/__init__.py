"""Papers as PDF: glyphs become spans, then lines in reading order, blocks and sections."""

from collections.abc import Iterator
from pathlib import Path

from pipeline.datasets.pdf.blocks import find_blocks
from pipeline.datasets.pdf.columns import reading_order
from pipeline.datasets.pdf.margins import strip_margins
from pipeline.datasets.pdf.outline import assemble
from pipeline.datasets.records import Paper, Section
from pipeline.errors import GistmillError
from pipeline.text.broken_words import mend_words

_STAMP_WORDS = 20


def read_pdf(path: Path) -> Paper:
    from pipeline.datasets.pdf.document import read_pages  # loads PDFium

    pages = read_pages(path)
    columns = [reading_order(spans) for spans in strip_margins([page.spans for page in pages])]
    paper = assemble(blocks := find_blocks(columns))
    texts = list(_texts(paper))
    whole = " ".join(texts).strip()
    scans = sum(page.scanned for page in pages)
    # Archives put one typeset cover sheet before a scan.
    if scans >= max(len(pages) - 1, len(pages) / 2 + 0.5) or _is_stamp(whole):
        raise GistmillError(
            f"{path}: the PDF has no text layer, so it is probably scanned. "
            "Run OCR on it (for example with ocrmypdf) and use the result."
        )
    if sum(map(str.isalpha, whole)) < 0.3 * len(whole):
        raise GistmillError(
            f"{path}: the PDF's text is not readable as words; its fonts may lack a character "
            "map. Run OCR on it (for example with ocrmypdf --force-ocr) and use the result."
        )
    title, abstract, *body = mend_words(texts)
    on_page: list[list[str]] = [[] for _ in pages]
    for block in blocks:
        on_page[block.page].append(block.text)
    sections = list(map(Section, body[::2], body[1::2]))
    return Paper(title, abstract, sections, list(map("\n".join, on_page)))


def _texts(paper: Paper) -> Iterator[str]:
    yield from (paper.title, paper.abstract)
    for section in paper.body:
        yield from section


def _is_stamp(text: str) -> bool:
    return len(text.split()) < _STAMP_WORDS and not text.endswith((".", "?", "!", "。"))
