"""Stage: each document's sessions."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from pipeline import tables
from pipeline.sessions.cutting import Session, cut_sessions, nltk_words
from pipeline.stages.shards import WHOLE, Shard, tracked


def run(*, size: int, buffer: int, documents: Path, sessions: Path, shard: Shard = WHOLE) -> None:
    span = shard.rows(documents)
    rows = tables.read(documents, ["id", "sentences"], span)
    with tables.write(sessions, "sessions", {"size": size, "buffer": buffer}) as out:
        for row in tracked(rows, span):
            lengths = [nltk_words(sentence) for sentence in row["sentences"]]
            for number, session in enumerate(cut_sessions(lengths, size, buffer)):
                out.add(id=row["id"], session=number, **session._asdict())
                out.counts["over size"] += session.words > size


def read_sessions(path: Path, span: range | None = None) -> Iterator[tables.Row]:
    """One row a document: its id, and its list of sessions."""
    for id, rows in tables.within(groupby(tables.read(path), key=itemgetter("id")), span):
        yield {"id": id, "sessions": [Session(*itemgetter(*Session._fields)(row)) for row in rows]}
