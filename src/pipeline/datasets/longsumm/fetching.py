"""Fetching papers from their links, many of which are dead or lead to a paywall."""

import re
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from threading import Event
from typing import NamedTuple

import requests
import urllib3

from pipeline import __version__
from pipeline.config import NAME_PATTERN
from pipeline.datasets.longsumm.folders import Link
from pipeline.files import atomic

SILENCE_SECONDS, PAPER_SECONDS = 30, 300
WAITS_SECONDS = (2, 10)  # before the second and third attempts
PAUSE_SECONDS = 3  # between requests to one host, as arXiv asks
MAX_BYTES = 200_000_000
_HOSTS_AT_ONCE = 8
_FAILURES_TO_LEAVE_A_HOST = 5
_PASSING_TROUBLE = (408, 429, 500, 502, 503, 504)
_HEADERS = {"User-Agent": f"gistmill/{__version__}", "Accept": "application/pdf, */*;q=0.5"}


class Outcome(NamedTuple):
    status: str  # fetched, paywall, dead or unreachable; only the last is tried again
    detail: str = ""


def fetch_papers(links: Iterable[Link], folder: Path) -> Iterator[tuple[Link, Outcome]]:
    """Save each as ID.pdf, and yield every link as it is settled. A host gets one at a time."""
    by_host: dict[str, list[Link]] = {}
    for link in links:
        by_host.setdefault(link.url.partition("//")[2].partition("/")[0], []).append(link)
    settled: SimpleQueue[tuple[Link, Outcome] | Exception] = SimpleQueue()
    stopping = Event()

    def work(own: list[Link]) -> None:
        try:
            for result in _from_one_host(own, folder, stopping):
                settled.put(result)
        except Exception as error:  # such as a full disk, which the caller has to hear of
            settled.put(error)

    with ThreadPoolExecutor(_HOSTS_AT_ONCE) as pool:
        try:
            for own in sorted(by_host.values(), key=len, reverse=True):
                pool.submit(work, own)
            for _ in range(sum(map(len, by_host.values()))):
                if isinstance(result := settled.get(), Exception):
                    raise result
                yield result
        finally:
            stopping.set()


def _from_one_host(
    links: list[Link], folder: Path, stopping: Event
) -> Iterator[tuple[Link, Outcome]]:
    failures = pause = 0
    for link in links:
        path = folder / f"{link.id}.pdf"
        if not re.fullmatch(NAME_PATTERN, link.id):
            outcome = Outcome("dead", "its id cannot be a file's name")
        elif not re.match("https?://", link.url, re.IGNORECASE):
            outcome = Outcome("dead", "not an http or https link")
        elif path.exists():
            outcome = Outcome("fetched")
        elif failures == _FAILURES_TO_LEAVE_A_HOST:
            outcome = Outcome("unreachable", f"not tried, after {failures} failures at its host")
        else:
            for wait in (pause, *WAITS_SECONDS):
                if stopping.wait(wait):
                    return
                if (outcome := _attempt(link.url, path)).status != "unreachable":
                    break
            failures = failures + 1 if outcome.status == "unreachable" else 0
            pause = PAUSE_SECONDS
        yield link, outcome


def _attempt(url: str, path: Path) -> Outcome:
    deadline = time.monotonic() + PAPER_SECONDS
    content = bytearray()
    try:
        with requests.get(url, headers=_HEADERS, timeout=SILENCE_SECONDS, stream=True) as response:
            if (code := response.status_code) != 200:
                status = "paywall" if code in (401, 402, 403) else "dead"
                return Outcome(
                    "unreachable" if code in _PASSING_TROUBLE else status, f"HTTP {code}"
                )
            # read1 returns whatever has come, so a trickle cannot outlast the deadline.
            while chunk := response.raw.read1(2**16, decode_content=True):
                content += chunk
                if len(content) > MAX_BYTES:
                    return Outcome("dead", f"over the limit of {MAX_BYTES:,} bytes")
                if time.monotonic() > deadline:
                    return Outcome("unreachable", f"not finished after {PAPER_SECONDS} seconds")
    except (requests.TooManyRedirects, ValueError) as error:
        return Outcome("dead", str(error))
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        return Outcome("unreachable", str(error))
    if b"%PDF-" not in content[:1024]:
        return Outcome("paywall", f"a page that is no PDF, at {response.url}")
    with atomic(path) as temporary:
        temporary.write_bytes(content)
    return Outcome("fetched")
