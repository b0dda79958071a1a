"""What the models that score a document's sentences share: training, and running."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from pipeline.models import hardware
from pipeline.models.learner import Encoded, Learner
from pipeline.models.picking import pick
from pipeline.models.pieces import like_lengths
from pipeline.models.pools import pools
from pipeline.models.task import Example, Pair, Source, Summary, Task

_THRESHOLDS = np.arange(1, 20) / 20
_BATCH_PLACES = {"cpu": 4096, "cuda": 32768}


class Window(NamedTuple):
    """What the model reads at one time, and which of the document's sentences it scores."""

    places: NDArray[Any]
    sentences: Sequence[int]


class Extractor(Learner):
    choices = 2

    @abstractmethod
    def windows(self, source: Source) -> Iterable[Window]: ...

    @abstractmethod
    def logits(self, windows: Sequence[NDArray[Any]]) -> Tensor:
        """One for each sentence, window after window."""

    def encode(self, pair: Pair, counts: Counter[str]) -> Iterator[Encoded]:
        if not pair.labelled:
            counts["skipped: no label"] += 1
            return
        counts["sentences unread"] += len(pair.source.sentences)
        for places, sentences in self.windows(pair.source):
            labels = [int(index in pair.labelled) for index in sentences]
            counts.update({"sentences": len(labels), "labelled": sum(labels)})
            counts["sentences unread"] -= len(labels)
            yield Encoded(places, labels)

    def forward(self, examples: Sequence[Encoded], smoothing: float) -> Tensor:
        logits, labels = self._judge(examples)
        return _summed_loss(logits, labels + smoothing * (1 - 2 * labels))

    def tally(self, examples: Sequence[Encoded]) -> list[float]:
        logits, labels = self._judge(examples)
        picked = logits.sigmoid().cpu().numpy() >= _THRESHOLDS[:, None]
        wanted = labels.cpu().numpy()
        sizes = picked.sum(axis=1) + wanted.sum()
        return [float(_summed_loss(logits, labels)), *(picked @ wanted), *sizes]

    def measures(self, totals: Sequence[float]) -> dict[str, float]:
        hits, sizes = np.reshape(totals[1:], (2, -1))
        f1 = 2 * hits / np.maximum(sizes, 1)
        return {"validation_f1": f1[_THRESHOLDS == 0.5].item(), "validation_best_f1": f1.max()}

    def _judge(self, examples: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
        logits = self.logits([example.source for example in examples]).float()
        return logits, logits.new_tensor([label for _, labels in examples for label in labels])

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def scores(self, sources: Sequence[Source]) -> list[NDArray[np.float32]]:
        """Each sentence's chance of being labelled, or NaN for one that the model did not read."""
        scores = [np.full(len(source.sentences), np.nan, np.float32) for source in sources]
        windows = [
            (own, window)
            for own, source in zip(scores, sources, strict=True)
            for window in self.windows(source)
        ]
        lengths = [len(window.places) for _, window in windows]
        for batch in like_lengths(lengths, _BATCH_PLACES[self.device.type]):
            logits = self.logits([windows[index][1].places for index in batch])
            found = iter(logits.float().sigmoid().tolist())
            for own, window in map(windows.__getitem__, batch):
                own[window.sentences] = [next(found) for _ in window.sentences]
        return scores

    def summarize(self, examples: Iterable[Example], task: Task) -> Iterator[Summary]:
        # In float32, so that close scores keep their order whatever shares their batch.
        hardware.set_up_torch(task.threads)
        self.to(hardware.best_device()).eval()
        for pool in pools(examples):
            scores = self.scores([example.whole() for example in pool])
            for example, own in zip(pool, scores, strict=True):
                yield pick(example, own, task.length, task.picking)


def _summed_loss(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum")
