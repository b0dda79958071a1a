"""BertSumAbs's decoder: a pre-norm transformer whose output layer is its embedding table."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from pipeline.config import Bertsum
from pipeline.models.bertsum.layers import NORM_EPSILON, Attention, feed_forward, sinusoids

_INITIAL_DEVIATION = 0.02


@dataclass
class Cache:
    """Each layer's keys and values, as [row, keys / values, head, place, channel].

    A source has one row, however many beams read it. A document's beams are neighbours in `own`.
    """

    source: list[Tensor]
    source_mask: Tensor
    own: list[Tensor]

    @property
    def length(self) -> int:
        return int(self.own[0].shape[3]) if self.own else 0

    def keep(self, documents: Tensor, beams: Tensor) -> None:
        if len(documents) < len(self.source_mask):
            self.source = [layer[documents] for layer in self.source]
            self.source_mask = self.source_mask[documents]
        self.own = [layer[beams] for layer in self.own]


class Layer(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, source_width: int, settings: Bertsum) -> None:
        super().__init__()
        self.own_norm = nn.LayerNorm(width, NORM_EPSILON)
        self.own_attention = Attention(width, width, settings)
        self.source_norm = nn.LayerNorm(width, NORM_EPSILON)
        self.source_attention = Attention(width, source_width, settings)
        self.feed_forward = feed_forward(width, settings)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(
        self, states: Tensor, past: Tensor | None, causal: Tensor, source: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        normed = self.own_norm(states)
        own = self.own_attention.keys_and_values(normed)
        if past is not None:
            own = torch.cat([past, own], 3)
        states = states + self.dropout(self.own_attention(normed, own, causal))
        attended = self.source_attention(self.source_norm(states), source, mask)
        states = states + self.dropout(attended)
        return states + self.dropout(self.feed_forward(states)), own


class Decoder(nn.Module):  # type: ignore[misc]
    def __init__(self, words: Tensor, size: int, source_width: int, settings: Bertsum) -> None:
        """The table of `size` embeddings starts as a copy of the encoder's `words`."""
        super().__init__()
        width = words.shape[1]
        self.embeddings = nn.Embedding(size, width)
        self.dropout = nn.Dropout(settings.dropout)
        self.layers = nn.ModuleList(
            Layer(width, source_width, settings) for _ in range(settings.layers)
        )
        self.norm = nn.LayerNorm(width, NORM_EPSILON)
        self.output_bias = nn.Parameter(torch.zeros(size))
        for module in self.modules():
            if isinstance(module, nn.Linear | nn.Embedding):
                nn.init.normal_(module.weight, std=_INITIAL_DEVIATION)
            if isinstance(module, nn.Linear):
                nn.init.zeros_(module.bias)
        with torch.no_grad():
            self.embeddings.weight[: len(words)] = words[:size]

    def start(self, encoded: Tensor, mask: Tensor) -> Cache:
        source = [layer.source_attention.keys_and_values(encoded) for layer in self.layers]
        return Cache(source, mask[:, None, None, :], own=[])

    def forward(self, ids: Tensor, cache: Cache) -> Tensor:
        """The states of `ids`, which follow the pieces in the cache and are added to it."""
        width = self.embeddings.embedding_dim
        places = torch.arange(cache.length + ids.shape[1], device=ids.device)
        new = places[cache.length :]
        causal = places <= new[:, None]
        states = self.dropout(self.embeddings(ids) * math.sqrt(width) + sinusoids(new, width))
        pasts, cache.own = cache.own or [None] * len(self.layers), []
        for layer, past, source in zip(self.layers, pasts, cache.source, strict=True):
            states, own = layer(states, past, causal, source, cache.source_mask)
            cache.own.append(own)
        return self.norm(states)

    def logits(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.embeddings.weight, self.output_bias)
