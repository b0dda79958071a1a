"""What the models that write their own sentences share in training."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

import torch
from torch import Tensor

from pipeline.models.learner import Encoded, Learner, padded
from pipeline.models.pieces import Pieces
from pipeline.models.task import Pair


class Writer(Learner):
    pieces: Pieces
    most_target_pieces: int | None = None  # by its position table
    given_places = 1  # the decoder's start piece

    @abstractmethod
    def logits(self, source: Tensor, mask: Tensor, target: Tensor, wanted: Tensor) -> Tensor:
        """Scores of the piece after each `wanted` place of `target`, as [place, vocabulary]."""

    @property
    def choices(self) -> int:
        return self.pieces.vocabulary_size

    def encode(self, pair: Pair, counts: Counter[str]) -> Iterator[Encoded]:
        assert self.decoding.source_pieces
        target = self.pieces.target(pair.target)
        if len(target) - self.pieces.target_markers < self.recipe.min_target_pieces:
            counts["skipped: short target" if pair.target else "skipped: no target"] += 1
        else:
            source, cut = self.pieces.source(pair.source, self.decoding.source_pieces)
            counts.update({"sources cut": cut > 0, "source pieces cut": cut})
            yield Encoded(source, target)

    def forward(self, examples: Sequence[Encoded], smoothing: float) -> Tensor:
        source, mask = self.padded([example.source for example in examples])
        target, real = self.padded([example.target for example in examples])
        wanted = real[:, 1:]
        logits = self.logits(source, mask, target[:, :-1], wanted)
        return smoothed_loss(logits, target[:, 1:][wanted], self.pieces.pad, smoothing)

    def padded(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        ids, mask = padded(rows, self.pieces.pad, self.device)
        return ids.long(), mask


def smoothed_loss(logits: Tensor, gold: Tensor, pad: int, smoothing: float) -> Tensor:
    """Summed KL divergence from 1 - smoothing on gold, and the rest spread over all but `pad`."""
    scores = logits.float().log_softmax(-1)
    on_gold, on_pad = scores.gather(1, torch.stack([gold, torch.full_like(gold, pad)], 1)).sum(0)
    if not smoothing:
        return -on_gold
    # The target distribution is never built: it would be as large as the logits.
    each_other = smoothing / (scores.shape[1] - 2)
    entropy = -(1 - smoothing) * log(1 - smoothing) - smoothing * log(each_other)
    on_others = scores.sum() - on_gold - on_pad
    return -(1 - smoothing) * on_gold - each_other * on_others - entropy * len(gold)
