"""Fetching papers, from a server on loopback."""

import json
import time

import pytest

from pipeline.datasets.longsumm import fetching
from pipeline.datasets.longsumm.folders import Link
from pipeline.errors import GistmillError
from pipeline.stages import papers
from tests.helpers import rows_of
from tests.remote import longsumm_published

PDF = b"%PDF-1.4 and so on"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    waits = {"SILENCE_SECONDS": 0.3, "PAPER_SECONDS": 0.3, "PAUSE_SECONDS": 0}
    for name, value in (waits | {"WAITS_SECONDS": (0, 0), "MAX_BYTES": 1000}).items():
        monkeypatch.setattr(fetching, name, value)


def answering(code, body=b"", **headers):
    def answer(handler):
        handler.send_response(code)
        for name, value in headers.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return answer


def trickle(handler):
    answering(200, PDF)(handler)
    for _ in range(100):
        handler.wfile.write(b".")
        time.sleep(0.05)


def fetch(folder, *links):
    return [outcome for _, outcome in fetching.fetch_papers(links, folder)]


@pytest.mark.parametrize(
    ("answer", "status", "visits"),
    [
        (PDF, "fetched", 1),
        (answering(302, Location="/moved"), "fetched", 1),
        (b"<html>Sign in to read</html>", "paywall", 1),
        (answering(403), "paywall", 1),
        (answering(404), "dead", 1),
        (PDF * 100, "dead", 1),
        (answering(302, Location="/paper"), "dead", 31),
        (answering(503), "unreachable", 3),
        (answering(200, PDF, Content_Length=500), "unreachable", 3),
        (lambda _: time.sleep(1), "unreachable", 3),
        (trickle, "unreachable", 3),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_becomes_of_a_link(server, tmp_path, answer, status, visits):
    server.files.update({"/paper": answer, "/moved": PDF})
    (outcome,) = fetch(tmp_path, Link("1", f"{server.url}/paper"))
    assert (outcome.status, server.visits["/paper"]) == (status, visits)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [PDF] * (status == "fetched")


def test_a_second_attempt_can_succeed(server, tmp_path):
    answers = iter([answering(429), answering(200, PDF)])
    server.files["/paper"] = lambda handler: next(answers)(handler)
    assert fetch(tmp_path, Link("1", f"{server.url}/paper"))[0].status == "fetched"


def test_a_list_cannot_reach_local_files(server, tmp_path):
    (tmp_path / "mine.pdf").write_bytes(PDF)
    server.files["/paper"] = PDF
    links = [Link("../up", f"{server.url}/paper"), Link("1", (tmp_path / "mine.pdf").as_uri())]
    assert {outcome.status for outcome in fetch(tmp_path / "out", *links)} == {"dead"}
    assert [file.name for file in tmp_path.rglob("*.pdf")] == ["mine.pdf"]


def test_the_stage_lists_failures_goes_on_and_fetches_nothing_twice(server, tmp_path):
    longsumm_published(tmp_path, server.url)
    server.files.update({"/4101": PDF, "/4102": b"<html>", "/4104": PDF})
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers/4104.json").write_text(json.dumps({}))
    links = tmp_path / "LINKS-papers.parquet"
    papers.run(part="papers", links=links)
    statuses = {row["id"]: row["status"] for row in rows_of(links)}
    assert (statuses.pop("4101"), statuses.pop("4102")) == ("fetched", "paywall")
    assert set(statuses.values()) == {"dead"} and len(statuses) == 6

    server.files["/4102"] = PDF
    papers.run(part="papers", links=links)
    names = sorted(file.name for file in (tmp_path / "papers").iterdir())
    assert names == ["4101.pdf", "4102.pdf", "4104.json"]
    assert (server.visits["/4101"], server.visits["/4104"]) == (1, 0)


def test_with_no_network_the_stage_fails_soon_and_leaves_no_list(server, tmp_path):
    longsumm_published(tmp_path, server.url)
    server.files.update({f"/{id}": answering(503) for id in range(4101, 4110)})
    with pytest.raises(GistmillError, match=r"none of 9 papers could be fetched.*HTTP 503"):
        papers.run(part="papers", links=tmp_path / "LINKS-papers.parquet")
    assert len(server.visits) == 5 and not list(tmp_path.glob("LINKS*"))
