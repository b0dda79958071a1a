import json

import pytest

from tests.helpers import make_documents, read_records, rows_of, write_jsonl

MEETING = {
    "general_query_list": [{"query": "Summarize the whole meeting.", "answer": "They met."}],
    "specific_query_list": [
        {"query": "And the case?", "answer": "It is red.", "relevant_text_span": [["1", "2"]]}
    ],
    "meeting_transcripts": [
        {"speaker": "Marketing", "content": "{vocalsound}"},
        {"speaker": "Marketing", "content": "The T_V_ case {disfmarker} is red , yes ?"},
        {"speaker": "Grad A", "content": "It is ."},
    ],
}


def write_meeting(folder, meeting=MEETING, name="ES1"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_text(json.dumps(meeting, indent=1))


@pytest.mark.parametrize("layout", ["val", "data/ALL/val", "jsonl"])
def test_each_query_is_a_document(tmp_path, layout):
    if layout == "jsonl":
        write_jsonl(tmp_path / "data/val.jsonl", [MEETING])
    else:
        write_meeting(tmp_path / "data" / layout)
    general, specific = rows_of(
        make_documents("qmsum", tmp_path / "data", tmp_path, "validation")[0]
    )
    assert (general["slice"], specific["slice"]) == ("general", "specific")
    assert (specific["query"], specific["references"]) == ("And the case?", ["It is red."])
    assert specific["sentences"] == ["Marketing: The TV case is red, yes?", "Grad A: It is."]


@pytest.mark.parametrize("span", [[["1", "3"]], [["2", "1"]], [["one", "two"]], [["1"]], 5])
def test_a_wrong_span_is_named_and_its_query_kept(tmp_path, span, caplog):
    asked = MEETING["specific_query_list"][0] | {"relevant_text_span": span}
    write_meeting(tmp_path / "test", MEETING | {"specific_query_list": [asked]})
    assert len(read_records("qmsum", tmp_path)) == 2
    assert "ES1.json, specific query 1: relevant_text_span" in caplog.text


def test_one_query_may_recur_and_a_damaged_meeting_is_listed(tmp_path, caplog):
    for name, meeting in {"a": MEETING, "b": {"meeting_transcripts": 3}, "c": MEETING}.items():
        write_meeting(tmp_path / "data/test", meeting, name)
    documents, (dropped,) = make_documents("qmsum", tmp_path / "data", tmp_path)
    assert len(rows_of(documents)) == 4 and "b.json: meeting_transcripts" in dropped["detail"]
    assert "relevant_text_span" not in caplog.text
