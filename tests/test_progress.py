import itertools
from types import SimpleNamespace

from pipeline import progress


def lines(monkeypatch, caplog, clock, count, **options):
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=iter(clock).__next__))
    with caplog.at_level("INFO", "gistmill"):
        assert list(progress.track(range(count), "items", **options)) == list(range(count))
    return caplog.messages


def test_a_slow_loop_reports_its_count_and_time_left(monkeypatch, caplog):
    options = {"total": 14, "before": 10, "note": lambda: "!"}
    found = lines(monkeypatch, caplog, itertools.count(0, 6), 4, **options)
    assert found == ["13 of 14 items, about 0:00:06 left!"]


def test_items_that_come_in_pools_do_not_inflate_the_time_left(monkeypatch, caplog):
    found = lines(monkeypatch, caplog, [0, 30, 30, 30, 60, 60, 60], 6, total=6)
    assert found == ["4 of 6 items, about 0:00:20 left"]
