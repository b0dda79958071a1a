"""Stage: one system's summary of each document."""

from pathlib import Path

from pipeline import tables
from pipeline.config import Decoding, Ensemble, Length, Model, Picking
from pipeline.models import ARCHITECTURES
from pipeline.models.pools import block_starts
from pipeline.models.task import Task
from pipeline.models.uses import Use
from pipeline.progress import log, track
from pipeline.stages.shards import WHOLE, Joined, Shard
from pipeline.stages.views import ViewFiles

# A model with fewer distinct summaries than this share hardly reads its input.
_LEAST_DISTINCT = 0.5


def run(
    *,
    model: Model,
    length: Length | None,
    decoding: Decoding,
    view: ViewFiles,
    predictions: Path,
    spacy_model: str | None = None,
    train: Path | None = None,
    overlap: Path | None = None,
    checkpoint: Path | None = None,
    tuning: Path | None = None,
    threads: int = 1,
    protocol: str | None = None,
    picking: Picking | None = None,
    ensemble: Ensemble | None = None,
    external: Path | None = None,
    shard: Shard = WHOLE,
) -> None:
    architecture = ARCHITECTURES[model.architecture]
    length = length or _training_length(train) or architecture.usual_length
    if tuning:
        chosen = next((row["length_penalty"] for row in tables.read(tuning) if row["chosen"]), None)
        decoding = decoding.model_copy(update={"length_penalty": chosen})
    task = Task(
        model,
        length,
        decoding,
        spacy_model,
        train,
        overlap,
        checkpoint,
        threads,
        protocol or "standard",
        picking or Picking(),
        ensemble,
        (external, view.documents) if external else None,
    )
    starts = block_starts(view.passage_counts()) if architecture.is_neural else None
    span = shard.span(tables.row_count(view.documents), starts)
    examples = view.examples(architecture.reads_reference, span)
    summaries = architecture.summarize(examples, task) if span else ()

    settings = {"model": model.plain(), "decoding": decoding.plain()}
    if architecture.takes_length:
        settings["length"] = length.plain()
    if ensemble:
        settings["ensemble"] = ensemble.plain()
    if picking:
        settings["picking"] = picking.plain()
    with tables.write(predictions, "predictions", settings) as out:
        for made in track(summaries, "documents", len(span)):
            text = "\n".join(made.sentences)
            out.add(
                id=made.id,
                summary=text,
                sources=made.sources,
                pieces_cut=made.pieces_cut,
                places=made.places,
            )
            out.counts.update({"empty": int(not text), "sources cut": int(made.pieces_cut > 0)})
            if made.query_matched is False:
                out.counts["unmatched queries"] += 1


def conclude(
    *,
    model: Model,
    view: ViewFiles,
    predictions: Joined,
    checkpoint: Path | None = None,
    use: Use | None = None,
) -> None:
    if use and checkpoint:
        used = (tables.describe(predictions.parts[0]) or {})["settings"]
        sizes = (
            sum(map(len, row["sentences"])) for row in tables.read(view.documents, ["sentences"])
        )
        own = {key: used.get(key) for key in ("decoding", "length", "picking")}
        Use(**use.plain() | own | {"longest_document": max(sizes)}).write(checkpoint)
    counts, total = predictions.counts, predictions.counts["rows"]
    counts["distinct"] = len({hash(row["summary"]) for row in predictions.read("summary")})
    if counts["sources cut"]:
        log.warning(
            f"{counts['sources cut']:,} of {total:,} documents were longer than the model "
            "reads; the column `pieces_cut` says by how much"
        )
    if ARCHITECTURES[model.architecture].trains and counts["distinct"] < _LEAST_DISTINCT * total:
        log.warning(
            f"{total:,} documents got only {counts['distinct']:,} distinct summaries; the model "
            "needs more training or more data"
        )


def _training_length(train: Path | None) -> Length | None:
    words = tables.counts(train).get("median_summary_words") if train else None
    return Length(words=words) if words else None
