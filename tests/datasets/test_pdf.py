import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from pipeline.datasets import textfiles
from pipeline.datasets.papers import read_paper
from pipeline.datasets.pdf import document, read_pdf
from pipeline.datasets.records import Paper
from pipeline.errors import GistmillError
from tests.pdfs import BOLD, ITALIC, ROMAN, Text, centred, flow, lines, prose, write

TITLE, ABSTRACT = "Sand in Rivers", prose("abstract", 4)
STAMP = Text("arXiv:1234.56789v1 [cs.CL] 1 Jan 2020", 35, 560, 20, angle=90)
NUMBERED = ["1 Introduction", "2 River Gauges", "2.1 Spring floods", "3 Conclusion"]


def sections(headings=NUMBERED, seed=0):
    return [
        (heading, "\n\n".join(prose(f"{seed}{heading}{n}", 7) for n in range(4)))
        for heading in headings
    ]


def paper(body, label="Abstract", **layout):
    pages = flow(body, top=280, **layout)
    pages[0] += [
        STAMP,
        centred(TITLE, 80, 18, BOLD),
        Text("Ada Stone", 150, 115, 12, BOLD),
        Text("Ben Brook", 400, 115, 12, BOLD),
        Text("Delta University", 145, 129),
        Text("Estuary Institute", 395, 129),
        *([centred(label, 165, 12, BOLD)] if label else []),
        *lines(ABSTRACT, 110, 185, 390, size=9),
    ]
    for number, page in enumerate(pages, 1):
        page.append(centred(str(number), 750))
        if number > 1:
            page += [Text("Stone and Brook", 72, 40), Text(f"Rivers, page {number}", 460, 40)]
    return pages


def words(body):
    return [(heading, text.split()) for heading, text in body]


@pytest.fixture
def read(tmp_path):
    return lambda pages, **options: read_paper(
        write(tmp_path / "a.PDF", pages, **options)
    )._replace(pages=())


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("label", ["Abstract", "A B S T R A C T", ""])
def test_a_paper_comes_back_as_written(read, columns, label):
    assert read(paper(sections(), label, columns=columns)) == Paper(TITLE, ABSTRACT, sections())


@settings(max_examples=12)
@given(st.integers(0, 999), st.integers(1, 2), st.booleans(), st.sampled_from([12, 14, 20]))
def test_the_order_of_drawing_does_not_matter(tmp_path_factory, seed, columns, justify, leading):
    body = sections(seed=seed)
    pages = paper(body, columns=columns, justify=justify, leading=leading)
    for page in pages:
        random.Random(seed).shuffle(page)
    found = read_pdf(write(tmp_path_factory.mktemp("pdf") / "a.pdf", pages))
    assert words(found.body) == words(body)


@pytest.mark.parametrize("turn, rotate", [(90, 90), (180, 180), (270, 270), (0, 90), (90, 0)])
def test_rotated_pages(read, turn, rotate):
    assert read(paper(sections()), turn=turn, rotate=rotate) == Paper(TITLE, ABSTRACT, sections())


@pytest.mark.parametrize(
    "headings, style",
    [
        (["Introduction", "Where the sand goes", "Outlook"], (10, BOLD)),
        (["Introduction", "Where the sand goes", "Outlook"], (13, ROMAN)),
        (["I. INTRODUCTION", "II. RIVER GAUGES", "IV. OUTLOOK"], (10, ROMAN)),
        (["INTRODUCTION", "RIVER GAUGES", "OUTLOOK"], (10, ROMAN)),
        (["1. Introduction", "A. River gauges", "B. Outlook"], (10, ITALIC)),
    ],
)
def test_kinds_of_heading(read, headings, style):
    assert read(paper(sections(headings), heading=style)).body == sections(headings)


def test_references_are_left_out_and_an_appendix_is_kept(read):
    body = sections(["1 Introduction", "References", "A Proofs"])
    assert read(paper(body)).body == [body[0], body[2]]


def test_an_abstract_that_starts_on_the_line_of_its_label(read):
    pages = flow(sections(), top=200)
    pages[0] += [centred(TITLE, 80, 18), *lines(f"Abstract—{ABSTRACT}", 72, 120, 468, 9, BOLD)]
    pages[0].append(Text("Index Terms—sand, rivers, birds.", 72, 170, 9, BOLD))
    assert read(pages) == Paper(TITLE, ABSTRACT, sections())


@pytest.mark.parametrize("text", [prose(1, 150), "Rivers carry sand."])
def test_without_headings_all_is_one_section(read, text):
    assert read(flow([("", text)])) == Paper("", "", [("", text)])


def test_floats_and_footnotes_do_not_break_a_sentence(read):
    text, note = prose(1, 110), "The gauges were read by the farmers on each day of spring."
    pages = flow([("1 Introduction", text)], bottom=560)
    pages[0] += [Text("1", 72, 697, 6), Text(note, 76, 700, 8)]
    pages[1] = [item._replace(y=item.y + 150) for item in pages[1]]
    pages[1] += [
        Text(cell, 100 + 120 * x, 72 + 12 * y)
        for y, row in enumerate(["River Sand Birds Gauges", "Rhine fine many nine"] * 2)
        for x, cell in enumerate(row.split())
    ]
    pages[1] += lines(f"Table 1: {prose(2, 3)}", 72, 150, 468)
    assert read(pages).body == [("1 Introduction", f"{text}\n\n{note}")]


def test_columns_above_and_below_a_wide_figure(read):
    text = prose(1, 50)
    above, below = flow([("", text)], bottom=290)
    page = above + [item._replace(y=item.y + 400) for item in below]
    page += lines(f"Figure 1: {prose(2, 3)}", 72, 400, 468, size=9)
    assert read([page]).body == [("", text)]


def test_line_numbers_are_left_out(read):
    pages = paper(sections(), columns=1)
    for page in pages:
        page += [Text(str(n), 50, 72 + 12 * n, 7) for n in range(1, 50)]
    assert read(pages).body == sections()


def test_hyphens_accents_and_ligatures(read):
    registerFont(TTFont("Vera", "Vera.ttf"))  # comes with reportlab, and has the ligatures
    start = "The ﬁeld and the ﬂood were both measured by G"
    x = 72 + stringWidth(start, "Vera", 10)
    page = [
        Text(f"{start}odel with a measur-", 72, 100, font="Vera"),
        Text("¨", x + 0.5, 100, font="Vera"),
        Text("ing rod, as all measuring is done.", 72, 112, font="Vera"),
    ]
    assert read([page]).body[0].text == (
        "The field and the flood were both measured by Gödel with a measuring rod, "
        "as all measuring is done."
    )


@pytest.mark.parametrize("picture", [None, Image.new("L", (8, 8))])
@pytest.mark.parametrize(
    "page", [[], [STAMP], [centred("7", 750)], [centred("Scanned by the Delta Library", 750)]]
)
@pytest.mark.parametrize("count", [1, 3])
def test_a_scan_is_refused(read, page, count, picture):
    with pytest.raises(GistmillError, match=r"a\.PDF: .*scanned.*OCR"):
        read([page] * count, picture=picture)


def test_a_scan_with_a_text_layer_is_read(read):
    assert read(paper(sections()), picture=Image.new("L", (8, 8))).body == sections()


def test_only_a_user_password_locks_a_file(read):
    pages = paper(sections())
    assert read(pages, encrypt=StandardEncryption("", "owner", canCopy=0)).title == TITLE
    with pytest.raises(GistmillError, match=r"a\.PDF: .*encrypted and needs a password"):
        read(pages, encrypt="secret")


@pytest.mark.parametrize(
    "content, message",
    [(b"", "empty"), (b"<html>", "not a PDF"), (b"%PDF-1.7\n1 0", "damaged"), (None, "be read")],
)
def test_unreadable_files(tmp_path, content, message):
    if content is not None:
        (tmp_path / "a.pdf").write_bytes(content)
    with pytest.raises(GistmillError, match=rf"a\.pdf: .*{message}"):
        read_pdf(tmp_path / "a.pdf")


def test_damage_anywhere_gives_a_paper_or_a_message(tmp_path):
    path = write(tmp_path / "a.pdf", paper(sections(NUMBERED[:1])), pageCompression=0)
    whole, choose = path.read_bytes(), random.Random(0)
    for _ in range(40):
        start = choose.randrange(len(whole))
        path.write_bytes(whole[:start] + whole[start + choose.choice([1, 50, 5000]) :])
        with suppress(GistmillError):
            read_pdf(path)


@pytest.mark.parametrize("module, limit", [(document, "MAX_PAGES"), (textfiles, "MAX_CHARACTERS")])
def test_limits(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(GistmillError, match="over the limit of 1"):
        read(paper(sections()))


def test_wide_spaces_that_line_up_are_no_gutter(read):
    left, right = "Farmers measure the water with gauges", "and the river carries the sand to where"
    x = 72 + stringWidth(left, ROMAN, 10) + 8
    page = [Text(text, at, y) for y in (100, 112) for text, at in ((left, 72), (right, x))]
    assert read([page]).body == [("", " ".join([left, right] * 2))]
