"""Stage: one system's summary of each document."""

from pathlib import Path

from pipeline import tables
from pipeline.config import Decoding, Ensemble, Length, Model, Picking
from pipeline.models import ARCHITECTURES
from pipeline.models.task import DEFAULT_LENGTH, Task
from pipeline.progress import log, track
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
) -> None:
    architecture = ARCHITECTURES[model.architecture]
    length = length or _usual_length(train)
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
    )
    examples = view.examples(architecture.reads_reference)

    settings = {"model": model.plain(), "decoding": decoding.plain()}
    if architecture.takes_length:
        settings["length"] = length.plain()
    if ensemble:
        settings["ensemble"] = ensemble.plain()
    if picking:
        settings["picking"] = picking.plain()
    distinct = set()
    total = tables.row_count(view.documents)
    with tables.write(predictions, "predictions", settings) as out:
        for made in track(architecture.summarize(examples, task), "documents", total):
            text = "\n".join(made.sentences)
            out.add(
                id=made.id,
                summary=text,
                sources=made.sources,
                pieces_cut=made.pieces_cut,
                places=made.places,
            )
            distinct.add(hash(text))
            out.counts.update({"empty": int(not text), "sources cut": int(made.pieces_cut > 0)})
        out.counts["distinct"] = len(distinct)
    if out.counts["sources cut"]:
        log.warning(
            f"{out.counts['sources cut']:,} of {total:,} documents were longer than the model "
            "reads; the column `pieces_cut` says by how much"
        )
    if architecture.trains and len(distinct) < _LEAST_DISTINCT * total:
        log.warning(
            f"{total:,} documents got only {len(distinct):,} distinct summaries; the model needs "
            "more training or more data"
        )


def _usual_length(train: Path | None) -> Length:
    words = tables.counts(train).get("median_summary_words") if train else None
    return Length(words=words) if words else DEFAULT_LENGTH
