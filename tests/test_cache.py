import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from pipeline.cache import cache_root, cached_folder


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GISTMILL_CACHE", str(tmp_path))


def build(folder):
    with (cache_root() / "builds").open("a") as builds, (folder / "weights").open("w") as file:
        builds.write("x")
        file.write("first half, ")
        file.flush()
        time.sleep(0.2)
        file.write("second half")


def weights(_=None):
    return (cached_folder("model", build) / "weights").read_text()


def test_processes_at_once_build_one_whole_copy(tmp_path):
    with ProcessPoolExecutor(4, get_context("fork")) as pool:
        assert set(pool.map(weights, range(4))) == {"first half, second half"}
    assert (tmp_path / "builds").read_text() == "x"


def test_a_broken_build_leaves_nothing_that_is_taken_for_whole():
    def breaks(folder):
        (folder / "weights").write_text("first half, ")
        raise ConnectionError

    with pytest.raises(ConnectionError):
        cached_folder("model", breaks)
    assert weights() == "first half, second half"


def test_a_truncated_file_is_made_again(tmp_path):
    whole = weights()
    (tmp_path / "model/weights").write_text("first")
    assert weights() == whole
