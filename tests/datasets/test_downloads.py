"""Downloads, against a server on loopback and a git repository on disk."""

import io
import shutil
from dataclasses import replace

import pandas as pd
import pytest

from pipeline.datasets import downloads
from pipeline.datasets.downloads import DOWNLOADS, download, git_blob_id
from pipeline.errors import GistmillError
from tests.helpers import SAMPLE, read_records
from tests.remote import longsumm_repository


@pytest.fixture
def debatepedia(server, monkeypatch):
    prefix = f"/{DOWNLOADS['debatepedia'].revision}/data/"
    for name in downloads.DEBATEPEDIA_BLOBS:
        server.files[prefix + name] = (SAMPLE / "debatepedia" / name).read_bytes()
        monkeypatch.setitem(
            downloads.DEBATEPEDIA_BLOBS, name, git_blob_id(SAMPLE / "debatepedia" / name)
        )
    return prefix


def visible(folder):
    return sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))


def test_the_blob_id_is_gits(tmp_path):
    (tmp_path / "file").write_bytes(b"hello\n")
    assert git_blob_id(tmp_path / "file") == "ce013625030ba8dba906f756967f9e9ca394464a"


@pytest.mark.parametrize(("content", "message"), [(b"changed", "wrong checksum"), (None, "404")])
def test_a_failed_download_leaves_no_data_and_can_be_resumed(
    server, debatepedia, tmp_path, content, message
):
    last = debatepedia + "valid_summary"
    right = server.files.pop(last)
    if content:
        server.files[last] = content
    with pytest.raises(GistmillError, match=message):
        download("debatepedia", tmp_path, server.url)
    assert visible(tmp_path) == []

    server.files.clear()
    server.files[last] = right
    download("debatepedia", tmp_path, server.url)
    assert len(read_records("debatepedia", tmp_path)) == 10


def test_a_users_file_is_never_replaced(server, debatepedia, tmp_path):
    (tmp_path / "test_query").write_text("mine")
    with pytest.raises(GistmillError, match="in the download's way"):
        download("debatepedia", tmp_path, server.url)
    assert (tmp_path / "test_query").read_text() == "mine"


def test_cnndm_is_checked_by_hash_and_row_count(server, tmp_path, monkeypatch):
    shard = io.BytesIO()
    pd.DataFrame([{"article": "A.", "highlights": "B", "id": "c"}]).to_parquet(shard)
    for split, shards in downloads.CNNDM_SHARDS.items():
        for number in range(shards):
            name = f"{split}-{number:05}-of-{shards:05}.parquet"
            path = f"/resolve/{DOWNLOADS['cnndm'].revision}/3.0.0/{name}"
            server.files[path] = shard.getvalue()
    with pytest.raises(GistmillError, match="3 rows, not the 287,113"):
        download("cnndm", tmp_path, server.url)

    monkeypatch.setattr(downloads, "CNNDM_ROWS", downloads.CNNDM_SHARDS)
    server.etags[path] = "0" * 64
    with pytest.raises(GistmillError, match="wrong checksum"):
        download("cnndm", tmp_path, server.url)

    server.etags.clear()
    download("cnndm", tmp_path, server.url)
    assert [record.id for record in read_records("cnndm", tmp_path)] == ["c"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_longsumm_comes_from_the_pinned_commit(tmp_path, monkeypatch):
    origin, pinned = longsumm_repository(tmp_path / "origin", "https://example.org")
    with pytest.raises(GistmillError, match="could not fetch"):
        download("longsumm", tmp_path / "data", origin.as_uri())
    monkeypatch.setitem(DOWNLOADS, "longsumm", replace(DOWNLOADS["longsumm"], revision=pinned))
    download("longsumm", tmp_path / "data", origin.as_uri())
    folders = ["abstractive_summaries", "blind_test", "extractive_summaries"]
    assert visible(tmp_path / "data") == folders
    assert len(list((tmp_path / "data").rglob("*.json"))) == 9
