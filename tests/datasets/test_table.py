import gzip
import json

import pandas as pd
import pytest

from pipeline.datasets import textfiles
from pipeline.datasets.layout import table_files
from pipeline.errors import GistmillError
from tests.helpers import read_records, write_jsonl

CLEAN = [("007", "One, two.\nThree.", ["NA"]), ("8", 'Say "é".', ["Short."])]
ROWS = [{"id": id, "text": text, "summary": summary} for id, text, (summary,) in CLEAN]
BODY = '007,"One, two.\nThree.",NA\n8,"Say ""é"".",Short.\n'


def read(folder, **options):
    return [(r.id, r.text, r.references) for r in read_records("table", folder, **options)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("test.csv", "id,text,summary\n" + BODY),
        ("TEST.CSV", "\ufeff ID , Article , Highlights \n" + BODY),
        ("test.csv", "Text\n,,\n\nid,text,summary\n,,\n" + BODY + "\n,,\n"),
        (
            "test.csv",
            'sep=;\nid;text;summary;\n007;"One, two.\nThree.";NA;\n8;"Say ""é"".";Short.;',
        ),
        ("test.tsv", 'id\ttext\tsummary\n007\t"One, two.\nThree."\tNA\n8\tSay "é".\tShort.\n'),
        ("test.jsonl", "\n" + "\r\n\r\n".join(map(json.dumps, ROWS))),
        ("test.json", json.dumps(ROWS, indent=2)),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read(tmp_path) == CLEAN


def test_parquet_shards_and_gzip(tmp_path):
    for number, row in enumerate(ROWS):
        pd.DataFrame([row]).to_parquet(tmp_path / f"test-0000{number}-of-00002.parquet")
    (tmp_path / "dev.csv.gz").write_bytes(gzip.compress(f"id,text,summary\n{BODY}".encode()))
    assert read(tmp_path) == read(tmp_path, split="validation") == CLEAN


def test_a_tsv_without_quoting_keeps_its_quotes(tmp_path):
    (tmp_path / "test.tsv").write_text('text\tsummary\n"Go," she said.\tA\n"Unclosed\tB\n')
    assert read(tmp_path) == [("test-1", '"Go," she said.', ["A"]), ("test-2", '"Unclosed', ["B"])]


def test_stray_quotes_in_a_tsv_do_not_merge_rows(tmp_path):
    (tmp_path / "test.tsv").write_text('text\tsummary\n"We win.\tA\nIt is 27"\tB\n')
    assert [text for _, text, _ in read(tmp_path)] == ['"We win.', 'It is 27"']


@pytest.mark.parametrize("name", ["train/train.jsonl", "news_train.jsonl", "Train Data.jsonl"])
def test_a_training_split_is_not_overlooked(tmp_path, name):
    train, test = (write_jsonl(tmp_path / file, ROWS) for file in (name, "test.jsonl"))
    write_jsonl(tmp_path / "test_predictions.jsonl", ROWS)
    assert table_files(tmp_path) == {"train": [train], "test": [test]}


@pytest.mark.parametrize(
    "rows",
    [
        [{"id": 1, "text": "T", "summary": ["A", "B"]}],
        [{"id": 1, "text": "T", "summary_1": "A", "Summary 2": "B", "summary_3": None}],
        [{"id": 1, "text": "T", "summary": "A"}, {"id": 1, "text": "T", "summary": "B"}],
    ],
)
def test_several_references(tmp_path, rows):
    write_jsonl(tmp_path / "test.jsonl", rows)
    assert read(tmp_path) == [("1", "T", ["A", "B"])]


def test_columns_maps_other_names(tmp_path):
    write_jsonl(
        tmp_path / "test.jsonl", [{"id": 1, "text": "no", "Story": "T", "a": "A", "b": "B"}]
    )
    columns = {"id": False, "text": "story", "summary": ["a", "b"]}
    assert read(tmp_path, columns=columns) == [("test-1", "T", ["A", "B"])]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("test.csv", b"id,words\n1,a\n", "no column named text .* Its columns: id, words"),
        ("test.csv", b"", "no column named text"),
        ("test.csv", b"text,Text\na,b\n", "two columns are named text"),
        ("test.csv", b"text,summary\na,b\nc,d,e\n", "line 3: 3 cells, but the header has 2"),
        ("test.csv", b"text,summary\na,b\nc\n", "line 3: 1 cells"),
        ("test.csv", b'text,summary\na,b\n"c,d\ne,f\n', "line 3: .* quoted cell must be closed"),
        ("test.csv", b"text\nfine\ncaf\xe9\n", "line 3: not UTF-8"),
        ("test.csv", b"id,text\n1,a\n1,b\n", "line 3: the id '1' is also that of .*line 2"),
        ("test.jsonl", b'{"text": "a"}\n{"text": \n', "line 2: not valid JSON"),
        ("test.jsonl", b'{"text": "a"}\n7\n', "line 2: expected a JSON object"),
        ("test.jsonl", b'{"id": 1, "text": {"a": 1}}\n', "line 1, text: expected text"),
        ("test.json", b'{"text": {"0": "a"}}', "orient"),
        ("test.jsonl", b'{"id": 1}\n{"words": "a"}', "no column named text .* id, words"),
        ("test.csv", b"text,summary\na,['b' 'c']\n", "line 2: .* a list written as text"),
        pytest.param("test.jsonl", b"[" * 100_000, "nested too deeply", id="nested"),
        pytest.param(
            "test.jsonl.gz", gzip.compress(b'{"text": "a"}')[:-6], "cannot be read", id="cut"
        ),
        ("test.parquet", b"PAR1", "cannot be read as Parquet"),
    ],
)
def test_bad_files_name_the_file_row_and_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GistmillError, match=f"{name}.*{message}"):
        read(tmp_path)


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(textfiles, "MAX_CHARACTERS", 100)
    write_jsonl(tmp_path / "test.jsonl", [{"text": "a" * 200}])
    with pytest.raises(GistmillError, match="line 1: over the limit"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["test.csv", "test.jsonl"], "more than one table"),
        (["test.csv", "test_2.csv"], "more than one table"),
        (["test_100.csv", "test_1000.csv"], "more than one table"),
        (["dev.csv", "val.csv"], "more than one table"),
        (["train-00000-of-00003.parquet"], "1 of the train split's 3 shards"),
    ],
)
def test_ambiguous_or_incomplete_splits_are_refused(tmp_path, names, message):
    for name in names:
        (tmp_path / name).touch()
    with pytest.raises(GistmillError, match=message):
        table_files(tmp_path)


def test_results_below_the_data_are_not_taken_for_data(tmp_path):
    test = write_jsonl(tmp_path / "test.jsonl", ROWS)
    write_jsonl(tmp_path / "results" / "train.jsonl", ROWS)
    assert table_files(tmp_path) == {"test": [test]}
