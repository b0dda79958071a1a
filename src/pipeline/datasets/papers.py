"""Scientific papers: science-parse JSON, GROBID TEI and PDF."""

from pathlib import Path
from xml.etree import ElementTree

from pipeline.datasets.pdf import read_pdf
from pipeline.datasets.records import Paper, Section
from pipeline.datasets.textfiles import as_text, json_object, parse_json, read_text, suffix_of
from pipeline.errors import GistmillError

PAPER_SUFFIXES = (".json", ".xml", ".pdf")


def read_paper(path: Path) -> Paper:
    return {".json": _science_parse, ".pdf": read_pdf}.get(suffix_of(path), _tei)(path)


def _science_parse(path: Path) -> Paper:
    origin = str(path)
    paper = json_object(parse_json(read_text(path), origin), origin)
    # The command-line version of science-parse wraps what the server returns flat.
    paper = json_object(paper.get("metadata", paper), origin)
    sections = paper.get("sections") or []
    if not isinstance(sections, list):
        raise GistmillError(f"{origin}: sections is not a list")
    body = [
        Section(
            *(as_text(json_object(section, origin).get(key), origin) for key in Section._fields)
        )
        for section in sections
    ]
    return Paper(
        as_text(paper.get("title"), origin), as_text(paper.get("abstractText"), origin), body
    )


def _tei(path: Path) -> Paper:
    try:
        root = ElementTree.fromstring(read_text(path).lstrip())
    except ElementTree.ParseError as error:
        raise GistmillError(f"{path}: not valid XML ({error})") from None
    if not root.tag.endswith("TEI"):
        raise GistmillError(f"{path}: its XML is not TEI, as GROBID writes it")
    # Formulas, figures and the back matter are elements of their own, and are left out.
    body = [
        Section(_text_of(division, "{*}head"), _text_of(division, "{*}p"))
        for division in root.iterfind("{*}text/{*}body//{*}div")
    ]
    return Paper(
        _text_of(root, "{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}title"),
        _text_of(root, "{*}teiHeader/{*}profileDesc/{*}abstract//{*}p"),
        body,
    )


def _text_of(parent: ElementTree.Element, path: str) -> str:
    for element in parent.iterfind(f"{path}/{{*}}s"):
        element.tail = element.tail or " "  # GROBID puts no space between sentence elements
    return "\n\n".join(
        " ".join("".join(found.itertext()).split()) for found in parent.iterfind(path)
    )
