import hashlib
import json
import shutil

import pytest

from pipeline.config import SPLITS
from pipeline.datasets.newsroom import density, density_bin
from pipeline.datasets.papers import read_paper
from pipeline.datasets.records import Record
from pipeline.errors import GistmillError
from tests.helpers import SAMPLE, read_records, write_jsonl

STORY = "Leeds (CNN) -- It rained.\n\nIt stopped. E-mail to a friend\n\n"
STORY += "@highlight\n\nRain\n\n@highlight\n\nSun\n"


def test_a_story_loses_its_dateline_and_furniture(tmp_path):
    (tmp_path / "a.story").write_bytes(STORY.replace("\n", "\r\n").encode())
    (record,) = read_records("cnndm", tmp_path)
    assert record.text.split() == ["It", "rained.", "It", "stopped."]
    assert (record.id, record.references) == ("a", ["Rain\nSun"])


@pytest.mark.parametrize("names", ["all_{}.txt", "cnn_wayback_{}_urls.txt"])
def test_url_lists_decide_the_split_and_show_missing_stories(tmp_path, names):
    ids = {name: hashlib.sha1(f"http://example.org/{name}".encode()).hexdigest() for name in "abc"}
    for folder in ("cnn/stories", "url_lists"):
        (tmp_path / folder).mkdir(parents=True)
    for name in "ab":
        (tmp_path / "cnn/stories" / f"{ids[name]}.story").write_text(STORY)
    (tmp_path / "url_lists" / names.format("val")).write_text("http://example.org/a\n")
    (tmp_path / "url_lists" / names.format("test")).write_text(
        "http://example.org/b\r\nhttp://example.org/c"
    )

    assert [record.id for record in read_records("cnndm", tmp_path, "validation")] == [ids["a"]]
    found, missing = read_records("cnndm", tmp_path)
    assert (found.id, missing.id, missing.reason) == (ids["b"], ids["c"], "no text")

    shutil.copytree(tmp_path / "cnn", tmp_path / "tokenized")
    with pytest.raises(GistmillError, match="have the same id"):
        read_records("cnndm", tmp_path)


def test_a_story_outside_the_split_folders_is_not_ignored(tmp_path):
    (tmp_path / "test").mkdir()
    for name in ("test/a.story", "b.story"):
        (tmp_path / name).write_text(STORY)
    with pytest.raises(GistmillError, match=r"b\.story is in no split"):
        read_records("cnndm", tmp_path)


@pytest.mark.parametrize(
    ("summary", "text", "expected"),
    [
        ("a b c", "x a b c", 3),
        ("a b x c", "a a b c", 5 / 4),
        ("x y", "a", 0),
        ("a a b", "a a a b", 3),
    ],
)
def test_density_takes_the_longest_run(summary, text, expected):
    assert density(summary.split(), text.split()) == expected


def test_density_bins_include_their_upper_bound():
    bins = [density_bin(value) for value in (1.5, 1.51, 8.1875, 8.19)]
    assert bins == ["abstractive", "mixed", "mixed", "extractive"]


def test_newsroom_bins_and_the_papers_filter(tmp_path):
    text = "The old ferry left the harbour at dawn with forty people on board."
    rows = [
        {"text": text, "summary": "A trip. It began.", "density_bin": "Mixed"},
        {"text": text, "summary": "A trip.", "density": 0.2},
        {"text": text, "summary": text.upper()},
    ]
    write_jsonl(tmp_path / "test.jsonl", rows)
    slices = [record.slice for record in read_records("newsroom", tmp_path)]
    assert slices == ["mixed", "abstractive", "extractive"]
    kept, *filtered = read_records("newsroom", tmp_path, paper_filter=True)
    assert kept.id == "test-1"
    assert [row.detail for row in filtered] == ["a one-sentence summary", "its bin is extractive"]


def test_debatepedia_joins_three_files_and_refuses_uneven_ones(tmp_path):
    for part in ("content", "query", "summary"):
        (tmp_path / f"test_{part}").write_text(f"<s> first {part} <eos>\n\n<s> <eos>\n")
    first, empty = read_records("debatepedia", tmp_path)
    assert (first.text, first.query, first.references) == (
        "first content",
        "first query",
        ["first summary"],
    )
    assert not empty.text

    (tmp_path / "test_query").write_text("<s> one <eos>\n")
    with pytest.raises(GistmillError, match="test_query has 1"):
        read_records("debatepedia", tmp_path)


def test_tei_keeps_prose_and_leaves_out_the_rest(tmp_path):
    (tmp_path / "1.tei.xml").write_text(
        """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>T</title>
        </titleStmt></fileDesc><profileDesc><abstract><div><p>A.</p></div></abstract></profileDesc>
        </teiHeader><text><body><div><head>H</head><p><s>As <ref>[1]</ref>
        shows.</s><s>Yes.</s></p><formula>x</formula><p>End.</p></div><figure><figDesc>F</figDesc>
        </figure></body><back><div><p>Thanks</p></div></back></text></TEI>"""
    )
    assert read_paper(tmp_path / "1.tei.xml")[:3] == (
        "T",
        "A.",
        [("H", "As [1] shows. Yes.\n\nEnd.")],
    )


def test_science_parse_may_be_wrapped_and_lack_fields(tmp_path):
    (tmp_path / "1.json").write_text('{"metadata": {"title": null, "sections": [{"text": "B"}]}}')
    assert read_paper(tmp_path / "1.json")[:3] == ("", "", [("", "B")])


@pytest.fixture
def longsumm(tmp_path):
    return shutil.copytree(SAMPLE / "longsumm", tmp_path / "longsumm")


def add_summary(root, id, name):
    summary = {"id": id, "summary": ["Another view.", "Of it."]}
    (root / "abstractive_summaries" / f"{name}.json").write_text(json.dumps(summary))


def test_longsumm_lists_what_it_cannot_use_and_goes_on(longsumm):
    (longsumm / "papers" / "4101.json").write_text("{")
    add_summary(longsumm, 4103, "second")
    add_summary(longsumm, 9, "unlisted")
    records = {record.id: record for record in read_records("longsumm", longsumm, "train")}
    reasons = {id: row.reason for id, row in records.items() if not isinstance(row, Record)}
    assert reasons == {"4101": "unreadable", "4108": "no text", "4109": "no paper", "9": "no split"}
    assert len(records["4103"].references) == 2


def test_without_a_splits_file_copies_of_a_paper_share_a_split(longsumm):
    (longsumm / "splits.csv").unlink()
    for id in range(30):
        shutil.copy(longsumm / "papers" / "4101.json", longsumm / "papers" / f"{id}.json")
        add_summary(longsumm, id, f"copy{id}")
    ids = [[record.id for record in read_records("longsumm", longsumm, split)] for split in SPLITS]
    assert sum(map(len, ids)) == 39
    assert any({"4101", *map(str, range(30))} <= set(split) for split in ids)


def test_longsumm_without_papers_says_how_to_get_them(longsumm):
    shutil.rmtree(longsumm / "papers")
    with pytest.raises(GistmillError, match="science-parse or GROBID"):
        read_records("longsumm", longsumm)
