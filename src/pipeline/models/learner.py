"""What the training loop asks of a model, and the loss that the generating models share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from pipeline.config import Decoding
from pipeline.models.pieces import Pieces


class Encoded(NamedTuple):
    source: Sequence[int]
    target: Sequence[int]  # begins with the decoder's start piece, which is not predicted


class Learner(nn.Module, ABC):  # type: ignore[misc]
    pieces: Pieces
    decoding: Decoding  # how it decodes unless told otherwise; holds its source limit
    width: int
    most_target_pieces: int | None = None  # by its position table

    @abstractmethod
    def logits(self, source: Tensor, mask: Tensor, target: Tensor, wanted: Tensor) -> Tensor:
        """Scores of the piece after each `wanted` place of `target`, as [place, vocabulary]."""

    @abstractmethod
    def encoder_parameters(self) -> Iterable[nn.Parameter]:
        """Those that train at `encoder_rate`."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    def forward(self, examples: Sequence[Encoded], smoothing: float) -> Tensor:
        """The loss, summed over target pieces."""
        source, mask = self.padded([example.source for example in examples])
        target, real = self.padded([example.target for example in examples])
        wanted = real[:, 1:]
        logits = self.logits(source, mask, target[:, :-1], wanted)
        return smoothed_loss(logits, target[:, 1:][wanted], self.pieces.pad, smoothing)

    def padded(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """The rows as one tensor on the model's device, and the mask of their real pieces."""
        device = next(self.parameters()).device
        tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
        ids = pad_sequence(tensors, batch_first=True, padding_value=self.pieces.pad)
        lengths = torch.tensor([len(row) for row in rows])
        return ids.to(device), (torch.arange(ids.shape[1]) < lengths[:, None]).to(device)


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
