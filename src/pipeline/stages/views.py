"""Reading a split through a view: as examples to summarize, or as pairs to learn from."""

from collections.abc import Callable, Iterator
from itertools import groupby, repeat
from operator import itemgetter
from pathlib import Path

from pydantic import BaseModel

from pipeline import tables
from pipeline.models.task import Example, Pair, Source, Summary
from pipeline.progress import log
from pipeline.stages.sessions import read_sessions
from pipeline.stages.vectors import read_vectors
from pipeline.text.sentences import lines_of

Sources = Callable[[Example], list[Source]]  # what a model is shown of a document


class ViewFiles(BaseModel):
    documents: Path
    orders: Path | None = None
    sessions: Path | None = None
    targets: Path | None = None
    queries: Path | None = None
    overlap: Path | None = None
    labels: Path | None = None
    vectors: Path | None = None
    abstractor: Path | None = None  # predictions, for an ensemble
    extractor: Path | None = None

    def examples(
        self, with_references: bool = False, span: range | None = None
    ) -> Iterator[Example]:
        columns = ["id", "title", "sentences", "sections", *["references"] * with_references]
        streams = [tables.read(self.documents, columns, span)]
        if self.orders:
            streams.append(tables.read(self.orders, ["id", "order"], span))
        if self.sessions:
            streams.append(read_sessions(self.sessions, span))
        if self.queries:
            streams.append(tables.read(self.queries, span=span))
        if self.vectors:
            streams.append(read_vectors(self.vectors, span))
        if self.abstractor and self.extractor:
            streams.append(_drafts(self.abstractor, "abstract", span))
            streams.append(_drafts(self.extractor, "extract", span))
        return map(example_of, tables.join(*streams))

    def passage_counts(self) -> Iterator[int]:
        if self.sessions:
            return (len(row["sessions"]) for row in read_sessions(self.sessions))
        return repeat(1, tables.row_count(self.documents))

    def pairs(
        self, only: set[str] | None = None, sources: Sources = Example.sources
    ) -> Iterator[Pair]:
        """Each document with its labels, if there are labels; or each passage with its target."""
        if self.labels:
            return self._labelled(self.labels, only)
        return self._with_targets(only, sources)

    def _labelled(self, labels: Path, only: set[str] | None) -> Iterator[Pair]:
        examples = ({"id": example.id, "example": example} for example in self.examples())
        for row in tables.join(examples, tables.read(labels)):
            if only is None or row["id"] in only:
                yield Pair(row["example"].whole(), labelled=set(row["labelled"]))

    def _with_targets(self, only: set[str] | None, sources: Sources) -> Iterator[Pair]:
        """A passage's target is its session's own, or else the first reference."""
        rows = tables.read(self.targets, ["id", "target"]) if self.targets else ()
        by_document = groupby(rows, key=itemgetter("id"))
        for example in self.examples(with_references=True):
            targets = list(example.references[:1]) or [""]
            if self.targets:
                targets = [row["target"] for row in next(by_document)[1]]
            if only is None or example.id in only:
                for source, target in zip(sources(example), targets, strict=True):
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


def example_of(row: tables.Row) -> Example:
    """From a document's row, joined with its rows of the tables that the system reads."""
    sessions, sections = row.get("sessions", ()), row["sections"] or ()
    return Example(
        row["id"],
        row["sentences"],
        [range(part.buffer_start, part.end) for part in sessions]
        or [row.get("order") or range(len(row["sentences"]))],
        row.get("references", ()),
        row.get("query"),
        is_asked=row.get("source", "document") != "document",
        sessions=[part.start for part in sessions],
        sections=[section["start"] for section in sections],
        headings=[section["heading"] for section in sections],
        title=row["title"] or "",
        vectors=row.get("vectors"),
        drafts=[row[key] for key in ("abstract", "extract") if key in row],
    )


def _drafts(predictions: Path, key: str, span: range | None) -> Iterator[tables.Row]:
    for row in tables.read(predictions, span=span):
        lines = lines_of(row["summary"])
        draft = Summary(row["id"], lines, row["sources"], row["pieces_cut"], row.get("places"))
        yield {"id": row["id"], key: draft}
