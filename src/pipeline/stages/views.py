"""Reading a split through a view: as examples to summarize, or as pairs to learn from."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from pydantic import BaseModel

from pipeline import tables
from pipeline.models.task import Example, Pair
from pipeline.progress import log
from pipeline.stages.sessions import read_sessions


class ViewFiles(BaseModel):
    documents: Path
    orders: Path | None = None
    sessions: Path | None = None
    targets: Path | None = None
    queries: Path | None = None
    overlap: Path | None = None

    def examples(self, with_references: bool = False) -> Iterator[Example]:
        columns = ["id", "sentences", "references"] if with_references else ["id", "sentences"]
        streams = [tables.read(self.documents, columns)]
        if self.orders:
            streams.append(tables.read(self.orders, ["id", "order"]))
        if self.sessions:
            streams.append(read_sessions(self.sessions))
        if self.queries:
            streams.append(tables.read(self.queries, ["id", "query"]))
        for row in tables.join(*streams):
            passages: list[Sequence[int]] = [row.get("order") or range(len(row["sentences"]))]
            if self.sessions:
                passages = [range(part.buffer_start, part.end) for part in row["sessions"]]
            references = row.get("references", ())
            yield Example(row["id"], row["sentences"], passages, references, row.get("query"))

    def pairs(self, only: set[str] | None = None) -> Iterator[Pair]:
        """Each passage with its target: its session's own, or else the first reference."""
        rows = tables.read(self.targets, ["id", "target"]) if self.targets else ()
        by_document = groupby(rows, key=itemgetter("id"))
        for example in self.examples(with_references=True):
            targets = list(example.references[:1]) or [""]
            if self.targets:
                targets = [row["target"] for row in next(by_document)[1]]
            if only is None or example.id in only:
                for source, target in zip(example.sources(), targets, strict=True):
                    yield Pair(source, target.splitlines())

    def held_out(self, most: int | None) -> set[str]:
        """The ids to choose settings by: with a summary, unseen in training, and evenly spread."""
        rows = tables.read(self.documents, ["id", "references"])
        ids = [row["id"] for row in rows if row["references"]]
        if self.overlap:
            seen = {row["id"] for row in tables.read(self.overlap) if row["seen"]}
            unseen = [id for id in ids if id not in seen]
            if ids and not unseen:
                log.warning("every validation document has a near copy in the training split")
            ids = unseen or ids
        count = min(len(ids), most or len(ids))
        return {ids[number * len(ids) // count] for number in range(count)}
