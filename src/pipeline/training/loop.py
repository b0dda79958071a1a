"""The training loop. Every worker runs it, from the latest save to the end of the run."""

import math
import time
from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch.nn.parallel import DistributedDataParallel

from pipeline.config import Batch, Hardware, Training
from pipeline.errors import GistmillError
from pipeline.models import Architecture
from pipeline.models.hardware import autocast, uses_bfloat16
from pipeline.progress import log, track
from pipeline.tables import Row
from pipeline.training.batching import Update, by_length, plan_updates
from pipeline.training.dropout import QuickDropout
from pipeline.training.examples import Examples
from pipeline.training.optimizers import Optimizers
from pipeline.training.saves import Saves, best_update
from pipeline.training.workers import Worker

# Padded pieces in one forward pass. This bounds memory, and has no say in the size of an update.
_PASS_PIECES = {"cpu": 2048, "cuda": 8192}
_UPDATES_IN_SHOWN_LOSS = 20


@dataclass(frozen=True)
class Run:
    architecture: Architecture
    training: Training
    hardware: Hardware
    seed: int
    train: Examples
    validation: Examples
    saves: Saves

    def __call__(self, worker: Worker) -> None:
        try:
            _Loop(self, worker).finish()
        except torch.OutOfMemoryError:
            raise GistmillError(
                "the device ran out of memory. Lower hardware.pass_pieces, which is "
                f"{self.pass_pieces(worker)}, and run again: training goes on from its last save."
            ) from None

    def pass_pieces(self, worker: Worker) -> int:
        return self.hardware.pass_pieces or _PASS_PIECES[worker.device.type]


class _Loop:
    def __init__(self, run: Run, worker: Worker) -> None:
        self.run, self.worker, self.training = run, worker, run.training
        self.lengths = run.train.lengths
        epochs = Counter(u.epoch for u in plan_updates(self.lengths, run.training, run.seed))
        self.total, self.validate_every = epochs.total(), run.training.validate_every
        if run.training.validate_each_epoch:
            self.validate_every = min(self.validate_every, epochs[1])
        self.history = run.saves.history()
        latest = run.saves.at(len(self.history))
        self.learner = run.architecture.code.load(latest).to(worker.device)
        self.optimizers = Optimizers(self.learner, run.training, self.total)
        if self.history:
            self.optimizers.load(latest)
        self.synchronised: Any = self.learner
        if worker.count > 1:
            self.synchronised = DistributedDataParallel(
                self.learner, broadcast_buffers=False, find_unused_parameters=True
            )
        self.saved = time.monotonic()

    def finish(self) -> None:
        done = len(self.history)
        self._announce(done)
        if self._out_of_patience():
            return
        waiting = islice(plan_updates(self.lengths, self.training, self.run.seed), done, None)
        for update in track(waiting, "updates", self.total, done, self._recent_loss):
            row = self._update(update)
            validates = row["update"] % self.validate_every == 0
            validates = validates or row["update"] == self.total
            if validates and len(self.run.validation):
                measures = self._validate()
                row |= measures
                shown = (
                    f"{name.replace('_', ' ')} {value:.3f}" for name, value in measures.items()
                )
                log.info(f"update {row['update']:,}: {', '.join(shown)}")
            self.history.append(row)

            overdue = time.monotonic() - self.saved > 60 * self.run.hardware.save_minutes
            stopping, overdue_anywhere = self.worker.sum(self.worker.asked_to_stop, overdue)
            if validates or stopping or overdue_anywhere:
                self._save()
            if stopping:
                raise GistmillError(
                    f"training was stopped after update {row['update']:,} of {self.total:,}. "
                    "The next run goes on from there."
                )
            if validates and self._out_of_patience():
                log.info(f"stopping: {self.training.patience} validations brought no gain")
                break
        best = self.history[best_update(self.history) - 1]
        if (best["validation_loss"] or best["loss"]) > math.log(self.learner.choices):
            log.warning("the model is worse than guessing: its rate is too high, or its run short")

    def _update(self, update: Update) -> Row:
        number, started = len(self.history) + 1, time.monotonic()
        # Seeded anew each time, so that dropout after a resume is what it would have been.
        seed = np.random.SeedSequence([self.run.seed, number, self.worker.rank])
        torch.manual_seed(int(seed.generate_state(1)[0]))
        loss = self._backward(update.examples)
        norm = self.optimizers.clip()
        self._require_finite({"training loss": loss, "gradient": norm})
        rates = self.optimizers.step(number)
        return {
            "update": number,
            "epoch": update.epoch,
            "examples": len(update.examples),
            "pieces": int(self.lengths[update.examples].sum()),
            "loss": loss,
            "validation_loss": None,
            **rates,
            "gradient_norm": norm,
            "seconds": time.monotonic() - started,
        }

    def _backward(self, examples: list[int]) -> float:
        """Gather the gradient of the mean loss over the whole update's predicted places."""
        self.learner.train()
        predicted = self._predicted_places(self.lengths[examples])
        passes = self._passes(self.lengths, examples)
        # Workers' gradients are averaged, and one with no example still has to take part.
        weight = self.worker.count / predicted if passes else 0
        passes = passes or [examples[:1]]
        loss, dropout = 0.0, QuickDropout if self.worker.device.type == "cpu" else nullcontext
        for indices in passes:
            defers = self.worker.count > 1 and indices is not passes[-1]
            with self.synchronised.no_sync() if defers else nullcontext():
                with autocast(self.worker.device, self.training.precision), dropout():
                    batch = self.run.train.read(indices)
                    share = weight * self.synchronised(batch, self.training.label_smoothing)
                share.backward()
            loss += share.detach()
        return self.worker.sum(float(loss))[0] / self.worker.count

    def _validate(self) -> dict[str, float]:
        self.learner.eval()
        examples, lengths = self.run.validation, self.run.validation.lengths
        passes = self._passes(lengths, list(range(len(examples))))
        with torch.no_grad(), autocast(self.worker.device, self.training.precision):
            tallies = [self.learner.tally(examples.read(indices)) for indices in passes or [[0]]]
        # A worker with no example adds zeros.
        totals = self.worker.sum(*(np.sum(tallies, axis=0) * bool(passes)).tolist())
        loss = totals[0] / self._predicted_places(lengths)
        self._require_finite({"validation loss": loss})
        return {"validation_loss": loss, **self.learner.measures(totals)}

    def _predicted_places(self, lengths: Any) -> int:
        return int((lengths[:, 1] - self.learner.given_places).sum())

    def _passes(self, lengths: Any, examples: list[int]) -> list[list[int]]:
        """This worker's share of the examples, in parts that fit in memory."""
        own = examples[self.worker.rank :: self.worker.count]
        return by_length(lengths, own, Batch(pieces=self.run.pass_pieces(self.worker)))

    def _save(self) -> None:
        if self.worker.rank == 0:
            self.run.saves.add(self.learner, self.optimizers, self.history)
        self.worker.sum(0)  # no worker may end the run before the save is whole
        self.saved = time.monotonic()

    def _require_finite(self, values: dict[str, float]) -> None:
        for name, value in values.items():
            if not math.isfinite(value):
                raise GistmillError(
                    f"the {name} is {value} at update {len(self.history) + 1:,}, so training "
                    "stopped. Lower training.rate, or set training.clip_norm or "
                    "training.precision: float32, to train anew. The last good checkpoint is "
                    f"{self.run.saves.latest()}"
                )

    def _out_of_patience(self) -> bool:
        since_best = self.history[best_update(self.history) :]
        validations = sum(row["validation_loss"] is not None for row in since_best)
        return validations >= (self.training.patience or math.inf)

    def _announce(self, done: int) -> None:
        first = list(islice(plan_updates(self.lengths, self.training, self.run.seed), 100))
        size = fmean(len(update.examples) for update in first)
        in_bfloat16 = uses_bfloat16(self.worker.device, self.training.precision)
        log.info(
            f"{sum(p.numel() for p in self.learner.parameters()) / 1e6:,.1f}M parameters; "
            f"{self.total:,} updates of about {size:.0f} examples; "
            f"{self.worker.count} x {self.worker.device.type} in "
            f"{'bfloat16' if in_bfloat16 else 'float32'}"
            + (f"; resuming after update {done:,}" if done else "")
        )

    def _recent_loss(self) -> str:
        return f", loss {fmean(row['loss'] for row in self.history[-_UPDATES_IN_SHOWN_LOSS:]):.2f}"
