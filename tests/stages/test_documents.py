import pytest

from pipeline import tables
from pipeline.errors import GistmillError
from tests.helpers import SAMPLE, make_documents, rows_of, write_jsonl

ROWS = [
    {"id": "empty", "text": " \n", "summary": "Fine."},
    {"id": "noise", "text": "H I J K \\ ] S a P ! $ % " * 9, "summary": "Fine."},
    {"id": "link", "text": "Fine.", "summary": "https://example.org"},
    {"id": "none", "text": "Fine."},
    {
        "id": "good",
        "text": "One &amp; two. Three.",
        "summary": "A &amp; b. Then c.",
        "query": "Why?",
    },
    {"id": "also", "text": "Fine.", "summary": "Fine."},
]


def test_training_records_that_cannot_be_used_are_listed(tmp_path):
    write_jsonl(tmp_path / "data/train.jsonl", ROWS)
    kept, dropped = make_documents("table", tmp_path / "data", tmp_path, "train", limit=1)
    assert [(row["id"], row["reason"]) for row in dropped] == [
        ("empty", "no text"),
        ("noise", "gibberish"),
        ("link", "stub summary"),
        ("none", "no summary"),
    ]
    assert dropped[1]["origin"].endswith("train.jsonl, line 2")
    (row,) = rows_of(kept)
    assert row["sentences"] == ["One & two.", "Three."]
    assert (row["references"], row["query"]) == (["A &amp; b.\nThen c."], "Why?")
    assert tables.counts(kept)["dropped"] == 4


def test_a_test_record_is_dropped_only_without_text_and_never_silently(tmp_path, caplog):
    write_jsonl(tmp_path / "data/test.jsonl", ROWS)
    kept, dropped = make_documents("table", tmp_path / "data", tmp_path)
    assert [row["id"] for row in dropped] == ["empty"]
    doubts = [row["doubt"] for row in rows_of(kept)]
    assert doubts == ["gibberish", "stub summary", "no summary", None, None]
    assert "dropped 1 (no text: 1)" in caplog.text


def test_a_split_with_nothing_left_is_an_error_and_leaves_no_file(tmp_path):
    write_jsonl(tmp_path / "data/train.jsonl", ROWS[:2])
    with pytest.raises(GistmillError, match=r"no usable record .*no text: 1, gibberish: 1"):
        make_documents("table", tmp_path / "data", tmp_path / "out", "train")
    assert not list((tmp_path / "out").iterdir())


def test_sections_point_at_their_first_sentence(tmp_path):
    kept, _ = make_documents("longsumm", SAMPLE / "longsumm", tmp_path)
    for paper in rows_of(kept):
        starts = [section["start"] for section in paper["sections"]]
        assert paper["sections"][0] == {"heading": "Abstract", "start": 0}
        assert (
            len(starts) > 3
            and starts == sorted(set(starts))
            and starts[-1] < len(paper["sentences"])
        )
