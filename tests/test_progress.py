import itertools
from types import SimpleNamespace

from pipeline import progress


def test_a_slow_loop_reports_its_count_and_time_left(monkeypatch, caplog):
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=itertools.count(0, 6).__next__))
    with caplog.at_level("INFO", "gistmill"):
        assert list(progress.track("abc", "letters", total=3)) == ["a", "b", "c"]
    assert caplog.messages == ["2 of 3 letters, about 0:00:06 left"]
