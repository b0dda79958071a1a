"""What the training loop asks of a model."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from pipeline.config import Decoding, Model, Training
from pipeline.models.task import Pair


class Encoded(NamedTuple):
    source: Any  # a list or an array, with one `source_place` for each place
    target: Sequence[int]


class Learner(nn.Module, ABC):  # type: ignore[misc]
    width: int
    decoding = Decoding()  # how it decodes unless told otherwise; holds its source limit
    source_place: np.dtype[Any] = np.dtype(np.int32)
    given_places = 0  # at the start of a target, which are not predicted

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.recipe = model.training or Training()

    @abstractmethod
    def encode(self, pair: Pair, counts: Counter[str]) -> Iterator[Encoded]:
        """The pair's examples. Whatever is skipped or cut goes into `counts`."""

    @abstractmethod
    def forward(self, examples: Sequence[Encoded], smoothing: float) -> Tensor:
        """The loss, summed over the predicted places."""

    @property
    @abstractmethod
    def choices(self) -> int:
        """How many answers a predicted place can have."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    def encoder_parameters(self) -> Iterable[nn.Parameter]:
        """Those that train at `encoder_rate`."""
        return ()

    def tally(self, examples: Sequence[Encoded]) -> list[float]:
        """Figures that add up over validation examples. The first is the unsmoothed loss."""
        return [float(self(examples, 0.0))]

    def measures(self, totals: Sequence[float]) -> dict[str, float]:
        """Further columns of the training history, from the sum of the tallies."""
        return {}

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device


def padded(rows: Sequence[Any], pad: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """The rows as one tensor, and the mask of their real places."""
    values = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=pad)
    lengths = torch.tensor([len(row) for row in rows])
    return values.to(device), (torch.arange(values.shape[1]) < lengths[:, None]).to(device)
