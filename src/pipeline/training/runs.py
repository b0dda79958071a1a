"""A whole run: from pairs of texts to the best checkpoint."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from filelock import FileLock, Timeout

from pipeline.config import Hardware, Model, Training, View
from pipeline.errors import GistmillError
from pipeline.models import ARCHITECTURES
from pipeline.models.checkpoints import Checkpoint, read_checkpoint
from pipeline.models.learner import Learner
from pipeline.models.pieces import require_room
from pipeline.models.task import Pair
from pipeline.models.weights import weights_identity
from pipeline.models.writer import Writer
from pipeline.progress import log
from pipeline.training.examples import Examples, encode
from pipeline.training.loop import Run
from pipeline.training.saves import Saves
from pipeline.training.workers import launch

# The percentiles of the training summaries' lengths that become the limits of decoding.
_SHORTEST, _LONGEST = 10, 99


@dataclass(frozen=True)
class Job:
    model: Model
    seed: int
    work: Path  # for saves; it outlives a job that is killed
    min_sentences: int = 1
    hardware: Hardware = field(default_factory=Hardware)
    threads: int = 1
    view: View = field(default_factory=View)
    revision: int = 0  # of the code; a run made by another is not resumed


def train(job: Job, pairs: Iterable[Pair], validation: Iterable[Pair], destination: Path) -> None:
    job.work.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(job.work / "lock", blocking=False):
            run = _prepare(job, pairs, validation)
            if run.saves.finished.exists():
                log.info(f"this run is already finished, in {run.saves.finished}")
            else:
                launch(run, job.hardware.devices, job.threads)
                run.saves.finish()
            run.saves.export(destination)
            for examples in (run.train, run.validation):
                examples.path.unlink()
    except Timeout:
        raise GistmillError(f"another job is still training this model in {job.work}") from None
    log.info(f"kept the checkpoint of update {read_checkpoint(destination).update:,}")


def _prepare(job: Job, pairs: Iterable[Pair], validation_pairs: Iterable[Pair]) -> Run:
    architecture, training = ARCHITECTURES[job.model.architecture], job.model.training
    assert training
    torch.manual_seed(job.seed)
    learner: Learner = architecture.code.create(job.model)
    examples, validation = (
        encode(given, learner, job.min_sentences, job.work / f"{name}.pieces")
        for name, given in (("train", pairs), ("validation", validation_pairs))
    )
    if not len(examples):
        skipped = [f"{key}: {n:,}" for key, n in examples.counts.items() if "skipped" in key]
        raise GistmillError(f"there is no example to train on ({', '.join(skipped)})")
    if not len(validation):
        log.warning("there is no validation example, so the last checkpoint will be kept")

    summary_limits = (
        _limit_targets(learner, training, examples) if isinstance(learner, Writer) else {}
    )
    validation.target_limit = examples.target_limit
    checkpoint = Checkpoint(
        model=job.model,
        view=job.view,
        seed=job.seed,
        decoding=learner.decoding.model_copy(update=summary_limits),
        counts={**examples.counts, "validation examples": len(validation)},
    )
    log.info("; ".join(f"{key}: {count:,}" for key, count in checkpoint.counts.items()))

    saves = Saves(job.work / _identity(job, examples, validation), checkpoint)
    for other in job.work.glob("*/"):
        if other != saves.folder and not Saves(other, checkpoint).finished.exists():
            log.info(f"{other} is from other data or settings, and is not resumed")
    saves.check()
    if not (saves.latest() or saves.finished.exists()):
        saves.add(learner, None, [])
    return Run(architecture, training, job.hardware, job.seed, examples, validation, saves)


def _limit_targets(learner: Writer, training: Training, examples: Examples) -> dict[str, int]:
    """Set where targets are cut, and return the limits of a summary's length."""
    lengths, markers = examples.stored[:, 1], learner.pieces.target_markers
    shortest, longest = np.percentile(lengths, [_SHORTEST, _LONGEST], method="higher").tolist()
    room = learner.most_target_pieces or 2**31
    require_room("training.target_pieces", training.target_pieces, room)
    limit = examples.target_limit = training.target_pieces or min(longest, room)
    examples.counts["targets cut"] = int((lengths > limit).sum())
    examples.counts["longest target"] = min(int(lengths.max()), limit) - markers
    return {
        "min_pieces": min(shortest, limit) - markers,
        "max_pieces": min(longest, limit) - markers,
    }


def _identity(job: Job, *examples: Examples) -> str:
    """Differs if anything differs that a checkpoint depends on, down to a piece of the data."""
    parts = [
        job.revision,
        job.model.plain(),
        job.view.plain(),
        weights_identity(job.model),
        job.seed,
    ]
    text = json.dumps([*parts, *(part.digest for part in examples)], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
