"""Stage: one system's summary of each document."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline import tables
from pipeline.config import Decoding, Length, Model
from pipeline.models import ARCHITECTURES
from pipeline.models.task import DEFAULT_LENGTH, Example, Task
from pipeline.progress import log, track
from pipeline.stages.sessions import read_sessions


def run(
    *,
    model: Model,
    length: Length | None,
    decoding: Decoding,
    documents: Path,
    predictions: Path,
    spacy_model: str | None = None,
    orders: Path | None = None,
    sessions: Path | None = None,
    train: Path | None = None,
    overlap: Path | None = None,
    threads: int = 1,
    protocol: str | None = None,
) -> None:
    architecture = ARCHITECTURES[model.architecture]
    length = length or _usual_length(train)
    task = Task(
        model, length, decoding, spacy_model, train, overlap, threads, protocol or "standard"
    )
    examples = _examples(documents, orders, sessions, architecture.reads_reference)

    settings = {"model": model.plain(), "decoding": decoding.plain()}
    if architecture.takes_length:
        settings["length"] = length.plain()
    distinct = set()
    total = tables.row_count(documents)
    with tables.write(predictions, "predictions", settings) as out:
        for made in track(architecture.summarize(examples, task), "documents", total):
            text = "\n".join(made.sentences)
            out.add(id=made.id, summary=text, sources=made.sources, pieces_cut=made.pieces_cut)
            distinct.add(hash(text))
            out.counts.update({"empty": int(not text), "sources cut": int(made.pieces_cut > 0)})
        out.counts["distinct"] = len(distinct)
    if out.counts["sources cut"]:
        log.warning(
            f"{out.counts['sources cut']:,} of {total:,} documents were longer than the model "
            "reads; the column `pieces_cut` says by how much"
        )


def _usual_length(train: Path | None) -> Length:
    words = tables.counts(train).get("median_summary_words") if train else None
    return Length(words=words) if words else DEFAULT_LENGTH


def _examples(
    documents: Path, orders: Path | None, sessions: Path | None, with_references: bool
) -> Iterator[Example]:
    columns = ["id", "sentences", "references"] if with_references else ["id", "sentences"]
    streams = [tables.read(documents, columns)]
    if orders:
        streams.append(tables.read(orders, ["id", "order"]))
    if sessions:
        streams.append(read_sessions(sessions))
    for row in tables.join(*streams):
        passages: list[Sequence[int]] = [row.get("order") or range(len(row["sentences"]))]
        if sessions:
            passages = [range(session.buffer_start, session.end) for session in row["sessions"]]
        yield Example(row["id"], row["sentences"], passages, row.get("references", ()))
