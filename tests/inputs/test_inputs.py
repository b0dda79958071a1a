import gzip
import io
import json
import zipfile

import docx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from pipeline.config import Columns
from pipeline.datasets import textfiles
from pipeline.errors import GistmillError
from pipeline.inputs import read_path, read_stream

FIRST = "The Zoë ferry sails at dawn, and it carries forty cars across the sound."
SECOND = "Fares rise by 4% in May, since fuel now costs more than it did a year ago."
EXPECTED = [("Service", FIRST), ("Fares", SECOND)]


def read(path):
    return list(read_path(path, Columns()))


def sections(path):
    (found,) = read(path)
    return [tuple(section) for section in found.record.sections if section.text]


def test_markdown_is_read_as_its_prose(tmp_path):
    (path := tmp_path / "a.MD").write_text(
        "---\ntitle: Hidden\n---\n# Service\n\nThe **Zoë** [ferry](http://x.test) sails at dawn,\n"
        "and it carries `forty` cars across the sound.[^1]\n\n![A boat](b.png)\n\n"
        "```\ncode()\n```\n"
        f"Fares\n-----\n\n- [x] ~~Free.~~ {SECOND}\n"
    )
    assert sections(path) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
def test_a_page_is_read_without_its_menus_and_scripts(tmp_path, encoding):
    more = " ".join(f"Crossing number {n} was calm and on time." for n in range(12))
    (path := tmp_path / "a.html").write_bytes(
        f'<html><head><meta charset="{encoding}"><script>var x = "No.";</script></head><body>'
        '<nav><a href="/">Home</a></nav><article><h2>Service</h2>'
        f"<p>{FIRST.replace('dawn', '<b>dawn</b>')}</p><h2>Fares</h2><p>{SECOND}</p>"
        f"<h2>Log</h2><p>{more}</p></article><footer>All rights reserved.</footer>".encode(encoding)
    )
    assert sections(path) == [*EXPECTED, ("Log", more)]


def test_a_fragment_of_html_is_read(tmp_path):
    (path := tmp_path / "a.html").write_text(f"<p>{SECOND}</p>")
    assert sections(path) == [("", SECOND)]


def test_word_is_read_with_its_tables_and_its_changes_accepted(tmp_path):
    document = docx.Document()
    document.add_heading("Service")
    paragraph = document.add_paragraph(FIRST[:8])._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:t>old</w:t></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>{FIRST[8:]}</w:t></w:r></w:ins>"))
    document.add_heading("Fares", 2)
    document.add_table(1, 1).cell(0, 0).text = SECOND
    document.save(path := tmp_path / "a.docx")
    assert sections(path) == EXPECTED


def test_a_storys_highlights_are_not_part_of_its_text(tmp_path):
    (path := tmp_path / "a.story").write_text(f"{FIRST}\n\n@highlight\n\nThe answer")
    assert sections(path)[0][1].strip() == FIRST


def test_a_table_as_a_spreadsheet_saves_it(tmp_path):
    rows = f'Export;;\r\n\r\nID;Text;Query\r\n007;"{FIRST}\n{SECOND}";NA\r\n;;\r\nNA;NA;\r\n'
    (path := tmp_path / "a.csv").write_text(rows, encoding="utf-8-sig", newline="")
    assert [(r.id, r.text, r.query) for r, *_ in read(path)] == [
        ("007", f"{FIRST}\n{SECOND}", "NA"),
        ("NA", "NA", ""),
    ]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value", [{"text": FIRST}, [{"text": FIRST}], {"sections": [{"text": FIRST}]}]
)
def test_json_is_a_table_or_a_paper(tmp_path, value, indent):
    (path := tmp_path / "a.json").write_text(json.dumps(value, indent=indent))
    assert sections(path) == [("", FIRST)]


def test_a_folder_is_read_in_order_past_its_bad_files(tmp_path, caplog):
    for name in ("b.txt", "a.docx", "c/d.txt", "e.png", ".hidden.txt", "~$a.docx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(FIRST)
    failure, *found = read(tmp_path)
    assert "a.docx: not a Word document" in str(failure) and "e.png" in caplog.text
    assert [own.record.id for own in found] == [str(tmp_path / n) for n in ("b.txt", "c/d.txt")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", FIRST.encode("utf-16"), "not UTF-8"),
        ("a.txt", SECOND.encode("utf-16-le"), "not UTF-8"),
        ("a.xlsx", b"PK", "Save it as CSV"),
        ("a.xml", b"<feed/>", "not TEI"),
        ("a.pdf", b"<html>", "not a PDF"),
        ("a.json", b'{"text": ', "not valid JSON"),
        ("a.csv", b"text\n", "no rows"),
        ("a.csv", b"story,teaser\nA,B\n", "no column named text"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    (failure,) = read(tmp_path / name)
    assert isinstance(failure, GistmillError) and name in str(failure) and cause in str(failure)


def test_compressed_files_are_refused_by_their_unpacked_size(tmp_path):
    size = textfiles.MAX_BYTES + 10
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a " * (size // 2), 1))
    (tmp_path / "b.html.gz").write_bytes((tmp_path / "a.txt.gz").read_bytes())
    with zipfile.ZipFile(
        tmp_path / "c.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", b" " * size)
    pq.write_table(pa.table({"text": ["a" * size]}), tmp_path / "d.parquet", compression="zstd")
    assert ["over the limit" in str(failure) for failure in read(tmp_path)] == [True] * 4


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "title,text\nA,One.\nB,Two, or three.\nC,\nD,Four.\n"),
        ("a.jsonl", '{"text": "One."}\n{"text": \n{"txt": "Three."}\n{"text": "Four."}\n'),
    ],
)
def test_a_bad_row_costs_no_other_its_text_or_its_number(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    first, failure, *rest = read(tmp_path / name)
    found = [(own.record.id, own.record.text) for own in (first, *rest)]
    assert found == [("a-1", "One."), ("a-3", ""), ("a-4", "Four.")] and ", line " in str(failure)


def test_standard_input_is_text_unless_told_otherwise():
    (text,) = read_stream(io.BytesIO(FIRST.encode()), None, Columns())
    row, failure = read_stream(io.BytesIO(b'{"id": 7, "text": "A."}\n{'), "jsonl", Columns())
    assert (text.record.id, text.record.text, row.record.id) == ("-", FIRST, "7")
    assert str(failure).startswith("standard input, line 2: ")
