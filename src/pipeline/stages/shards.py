"""A stage's work in shards: runs of consecutive documents, whose tables are then joined."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pipeline import tables
from pipeline.progress import track


class Shard(NamedTuple):
    number: int = 1
    of: int = 1

    def span(self, total: int, starts: Sequence[int] | None = None) -> range:
        """This shard's rows of `total`. With `starts`, it begins and ends only at those."""
        starts = range(total) if starts is None else starts
        first, last = (len(starts) * at // self.of for at in (self.number - 1, self.number))
        return range(*(starts[at] if at < len(starts) else total for at in (first, last)))

    def rows(self, documents: Path) -> range:
        return self.span(tables.row_count(documents))


WHOLE = Shard()


def tracked(rows: Iterable[tables.Row], span: range) -> Iterator[tables.Row]:
    return track(rows, "documents", len(span))


@dataclass
class Joined:
    """A whole table, before it is put in place. A stage's `conclude` may add to its counts."""

    path: Path
    parts: Sequence[Path]
    counts: Counter[str]

    def read(self, *columns: str) -> Iterator[tables.Row]:
        for part in self.parts:
            yield from tables.read(part, columns or None)


@contextmanager
def joining(parts: Sequence[Path], path: Path) -> Iterator[Joined]:
    header = tables.describe(parts[0]) or {}
    with tables.write(path, header["kind"], header["settings"]) as out:
        for part in parts:
            out.counts.update(tables.counts(part))
        yield Joined(path, parts, out.counts)
        out.copy(batch for part in parts for batch in tables.read_batches(part))
