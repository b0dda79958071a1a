"""Stage: a model, trained on a data set."""

from functools import partial
from itertools import chain
from pathlib import Path

from pipeline.config import Hardware, Model, View
from pipeline.models import ARCHITECTURES
from pipeline.models.drafting import shown
from pipeline.models.task import Example
from pipeline.stages.jobs import REVISIONS
from pipeline.stages.paths import TRAINED_HERE
from pipeline.stages.views import Sources, ViewFiles


def run(
    *,
    model: Model,
    view: View,
    seed: int,
    min_sentences: int,
    hardware: Hardware,
    work: Path,
    train: ViewFiles,
    checkpoint: Path,
    validation: ViewFiles | None = None,
    talksumm: ViewFiles | None = None,
    threads: int = 1,
) -> None:
    from pipeline.training import runs

    assert model.training
    work.mkdir(parents=True, exist_ok=True)
    (work / TRAINED_HERE).touch()
    sources: Sources = Example.sources
    if ARCHITECTURES[model.architecture].condenses:
        assert model.training.source_pieces
        sources = partial(shown, pieces=model.training.source_pieces)
    most = model.training.validation_documents
    held_out = validation.pairs(validation.held_out(most), sources) if validation else iter(())
    job = runs.Job(model, seed, work, min_sentences, hardware, threads, view, REVISIONS["training"])
    pairs = chain(train.pairs(None, sources), talksumm.pairs() if talksumm else ())
    runs.train(job, pairs, held_out, checkpoint)
