"""The parts of a transformer that BertSumAbs's decoder and BERTSUM-ext's head are built from."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.config import Bertsum

NORM_EPSILON = 1e-6


class Attention(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, read_width: int, settings: Bertsum) -> None:
        super().__init__()
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(read_width, 2 * width)
        self.output = nn.Linear(width, width)
        self._heads, self._dropout = settings.heads, settings.dropout

    def keys_and_values(self, states: Tensor) -> Tensor:
        return self.key_value(states).unflatten(-1, (2, self._heads, -1)).permute(0, 2, 3, 1, 4)

    def forward(self, states: Tensor, read: Tensor, mask: Tensor) -> Tensor:
        # Beams that share a source become further places in its row.
        queries = self.query(states).view(len(read), -1, self._heads, read.shape[-1])
        keys, values = read.unbind(1)
        attended = functional.scaled_dot_product_attention(
            queries.transpose(1, 2), keys, values, mask, self._dropout if self.training else 0.0
        )
        return self.output(attended.transpose(1, 2).reshape(states.shape))


def feed_forward(width: int, settings: Bertsum) -> nn.Module:
    return nn.Sequential(
        nn.LayerNorm(width, NORM_EPSILON),
        nn.Linear(width, settings.feed_forward),
        nn.GELU("tanh"),
        nn.Dropout(settings.dropout),
        nn.Linear(settings.feed_forward, width),
    )


def sinusoids(places: Tensor, width: int) -> Tensor:
    angles = places[:, None] / 10000 ** (torch.arange(0, width, 2, device=places.device) / width)
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1)
