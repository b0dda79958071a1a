"""Opening a PDF, within limits and with errors that say what is wrong."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

from pipeline.datasets.pdf.glyphs import main_direction, read_spans
from pipeline.datasets.pdf.spans import Span
from pipeline.datasets.textfiles import check_size
from pipeline.errors import GistmillError

MAX_PAGES = 5_000  # a long textbook has 1,500
_STAMP_CHARACTERS = 300


class Page(NamedTuple):
    spans: list[Span]
    scanned: bool


def read_pages(path: Path) -> list[Page]:
    try:
        with path.open("rb") as file:
            if b"%PDF-" not in (start := file.read(1024)):
                problem = "not a PDF file" if start else "the file is empty"
                raise GistmillError(f"{path}: {problem}. Download or export it again.")
        with closing(pdfium.PdfDocument(path.absolute())) as document:
            return _pages(document, path)
    except OSError as error:
        raise GistmillError(f"{path}: cannot be read ({error.strerror or error})") from None
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise GistmillError(
                f"{path}: the PDF is encrypted and needs a password. Save a copy without one "
                "(for example with qpdf --decrypt --password=...) and use that."
            ) from None
        raise GistmillError(f"{path}: the PDF is damaged. Download or export it again.") from None


def _pages(document: pdfium.PdfDocument, path: Path) -> list[Page]:
    if len(document) > MAX_PAGES:
        raise GistmillError(
            f"{path}: {len(document):,} pages, over the limit of {MAX_PAGES:,}. Split the file."
        )
    pages, characters = [], 0
    for page in document:
        with closing(page):
            text = page.get_textpage()
            characters += text.count_chars()
            check_size(characters, str(path))
            turn = main_direction(text)
            if page.get_rotation() != 90 * turn:
                # PDFium finds words and lines as a viewer shows them, so show them upright.
                page.set_rotation(90 * turn)
                text = page.get_textpage()
            scanned = text.count_chars() < _STAMP_CHARACTERS and _is_picture(page)
            pages.append(Page(read_spans(text, turn), scanned))
    return pages


def _is_picture(page: pdfium.PdfPage) -> bool:
    images = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])
    boxes = (image.get_bounds() for image in images)
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > page.get_width() * page.get_height() / 2)
