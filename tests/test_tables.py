import pandas as pd
import pytest

from pipeline import tables
from pipeline.errors import GistmillError
from tests.helpers import STORED, rows_of


def write_queries(path, count):
    with tables.write(path, "queries", {"words": 5}) as out:
        for number in range(count):
            out.add(id=str(number), query="q", source="given")


def test_an_artifact_opens_in_pandas_and_describes_itself(tmp_path):
    write_queries(tmp_path / "q.parquet", 1200)
    assert pd.read_parquet(tmp_path / "q.parquet")["id"].tolist() == list(map(str, range(1200)))
    assert tables.describe(tmp_path / "q.parquet") == {
        "kind": "queries",
        "format_version": 1,
        "settings": {"words": 5},
        "counts": {"rows": 1200},
    }


@pytest.mark.parametrize(
    "kind",
    [
        "documents",
        "dropped",
        "overlap",
        "queries",
        "sorted",
        "sessions",
        "targets",
        "predictions",
        "scores",
        "training",
        "tuning",
        "survival",
        "labels",
        "vectors",
        "links",
    ],
)
def test_files_of_format_version_1_open_whole(kind):
    stored = STORED / f"{kind}.parquet"
    assert tables.describe(stored)["kind"] == kind
    rows = rows_of(stored)
    assert len(rows) == tables.counts(stored)["rows"] > 0
    assert list(rows[0]) == list(tables.SCHEMAS[kind])[: len(rows[0])]  # columns are only added


def test_a_failed_write_keeps_the_old_file(tmp_path):
    write_queries(tmp_path / "q.parquet", 2)
    with pytest.raises(KeyError), tables.write(tmp_path / "q.parquet", "queries", {}):
        raise KeyError
    assert [path.name for path in tmp_path.iterdir()] == ["q.parquet"]
    assert len(rows_of(tmp_path / "q.parquet")) == 2


def test_a_newer_format_is_refused_by_name(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tables, "FORMAT_VERSION", 99)
        write_queries(tmp_path / "q.parquet", 1)
    with pytest.raises(GistmillError, match=r"q\.parquet has format version 99"):
        rows_of(tmp_path / "q.parquet")


@pytest.mark.parametrize("other", [["a"], ["b", "a"], ["a", "b", "c"]])
def test_tables_of_other_documents_do_not_join(other):
    with pytest.raises(GistmillError, match="do not hold the same documents"):
        list(tables.join([{"id": "a"}, {"id": "b"}], [{"id": id} for id in other]))
