"""Stage: each document's sessions."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from pipeline import tables
from pipeline.progress import track
from pipeline.sessions.cutting import Session, cut_sessions, nltk_words


def run(*, size: int, buffer: int, documents: Path, sessions: Path) -> None:
    rows = tables.read(documents, ["id", "sentences"])
    with tables.write(sessions, "sessions", {"size": size, "buffer": buffer}) as out:
        for row in track(rows, "documents", tables.row_count(documents)):
            lengths = [nltk_words(sentence) for sentence in row["sentences"]]
            for number, session in enumerate(cut_sessions(lengths, size, buffer)):
                out.add(id=row["id"], session=number, **session._asdict())
                out.counts["over size"] += session.words > size


def read_sessions(path: Path) -> Iterator[tables.Row]:
    """One row a document: its id, and its list of sessions."""
    for id, rows in groupby(tables.read(path), key=itemgetter("id")):
        yield {"id": id, "sessions": [Session(*itemgetter(*Session._fields)(row)) for row in rows]}
