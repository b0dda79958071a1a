"""Summaries on standard output, and failures on standard error."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, islice

from pipeline.errors import GistmillError
from pipeline.progress import log
from pipeline.summarizing.results import Summary


class Printer:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self.failures = 0

    def name_failure(self, error: GistmillError) -> None:
        log.error(error)
        self.failures += 1

    def print_all(self, summaries: Iterator[Summary]) -> None:
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
        first = [] if self._as_json else list(islice(summaries, 2))
        is_alone = len(first) == 1 and not self.failures
        for number, summary in enumerate(chain(first, summaries)):
            if self._as_json:
                print(json.dumps(asdict(summary), ensure_ascii=False), flush=True)
            elif is_alone:
                print(summary)
            else:
                label = " ".join(filter(None, [summary.id, summary.query and f"({summary.query})"]))
                label = "".join(filter(str.isprintable, label))
                print("\n" * bool(number) + f"== {label} ==\n{summary}", flush=True)
