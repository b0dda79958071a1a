from pathlib import Path

import pytest

from pipeline.config import Source
from pipeline.errors import GistmillError
from pipeline.stages.records import read_source
from tests.helpers import plan_with, write_jsonl

ROWS = [
    {"id": f"d{n}", "text": f"Text {n}.", "query": query, "summary": f"On {query}."}
    for query in ("this", "that")
    for n in range(40)
]


def splits(path, more="", seed=0):
    plan = plan_with(
        f"{{seed: {seed}, datasets: {{own: {{format: table, path: {path}, {more}}}}}}}"
    )
    source = Source(**plan.files["own"].source)
    return {split: list(read_source(source, split)) for split in plan.files["own"].splits}


def texts(found):
    return {split: {record.text for record in records} for split, records in found.items()}


def test_a_documents_rows_stay_together_in_any_order(tmp_path):
    found = splits(write_jsonl(tmp_path / "a/all.jsonl", ROWS))
    assert [len(own) for own in found.values()] == [64, 8, 8]
    assert [len(own) for own in texts(found).values()] == [32, 4, 4]
    assert len({record.id for own in found.values() for record in own}) == 80
    assert texts(splits(write_jsonl(tmp_path / "b/all.jsonl", ROWS[::-1]).parent)) == texts(found)


def test_the_seed_and_the_shares_can_be_chosen(tmp_path):
    path = write_jsonl(tmp_path / "all.jsonl", ROWS)
    assert texts(splits(path)) != texts(splits(path, seed=1))
    assert texts(splits(path)) == texts(splits(path, "split: {seed: 0}", seed=1))
    assert {split: len(own) for split, own in splits(path, "split: {test: 1}").items()} == {
        "test": 80
    }


@pytest.mark.parametrize("rows", [ROWS[:9], [{"text": f"Text {n}."} for n in range(30)]])
def test_with_few_summaries_or_none_every_row_is_tested(tmp_path, rows):
    found = splits(write_jsonl(tmp_path / "all.jsonl", rows))
    assert {split: len(own) for split, own in found.items()} == {"test": len(rows)}


def test_a_lone_file_is_split_unless_it_is_the_test_split(tmp_path):
    assert len(splits(write_jsonl(tmp_path / "train.jsonl", ROWS))) == 3
    assert list(splits(write_jsonl(tmp_path / "test.jsonl", ROWS))) == ["test"]


def test_two_unsplit_tables_are_ambiguous(tmp_path):
    for name in "ab":
        write_jsonl(Path(tmp_path, f"{name}.jsonl"), ROWS)
    with pytest.raises(GistmillError, match="has 2 tables"):
        splits(tmp_path)
