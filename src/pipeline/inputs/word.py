"""A Word document's paragraphs, as they read with all changes accepted."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn

from pipeline.datasets.records import Paper
from pipeline.datasets.textfiles import MAX_BYTES, check_bytes, check_size
from pipeline.errors import GistmillError
from pipeline.inputs.outline import sections_of

_SPACES = {qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
# Not those of a text box inside it, which has paragraphs of its own; nor deleted or hidden text.
_RUNS = "(./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r)[not(w:rPr/w:vanish)]"
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_NO_PROSE = ("toc ", "caption", "table of figures", "bibliography")


def read(path: Path) -> Paper:
    try:
        with ZipFile(path) as archive:
            parts = archive.infolist()
            markup = (part for part in parts if part.filename.endswith((".xml", ".rels")))
            check_bytes(sum(part.file_size for part in markup), f"{path}, unpacked")
            # Pictures are loaded too.
            check_bytes(sum(part.file_size for part in parts), f"{path}, unpacked", 5 * MAX_BYTES)
        paragraphs = list(_paragraphs(docx.Document(str(path))))
    except OSError as error:
        raise GistmillError(f"{path}: cannot be read ({error.strerror or error})") from None
    except (BadZipFile, KeyError, ValueError, SyntaxError, RuntimeError, OpcError, zlib.error):
        raise GistmillError(
            f"{path}: not a Word document, or a damaged or encrypted one. Save it again as .docx."
        ) from None
    check_size(sum(len(text) for _, text in paragraphs), str(path))
    title = next((text for style, text in paragraphs if style == "title"), "")
    blocks = (
        (style.startswith(("heading", "title", "subtitle")), text)
        for style, text in paragraphs
        if not style.startswith(_NO_PROSE)
    )
    return Paper(title, "", sections_of(blocks))


def _paragraphs(document: Any) -> Iterator[tuple[str, str]]:
    """Each with its style's name, which is English in every edition of Word."""
    names = {style.style_id: (style.name or "").lower() for style in document.styles}
    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        parts = (part for run in paragraph.xpath(_RUNS) for part in run)
        texts = (p.text or "" if p.tag == qn("w:t") else _SPACES.get(p.tag, "") for p in parts)
        yield names.get(paragraph.style, ""), "".join(texts)
