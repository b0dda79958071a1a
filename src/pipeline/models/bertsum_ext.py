"""BERTSUM-ext: a transformer over the [CLS] vectors of a section's sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from pipeline.config import Bertsum, Model
from pipeline.models.bertsum.base import BertSum
from pipeline.models.bertsum.layers import NORM_EPSILON, Attention, feed_forward, sinusoids
from pipeline.models.extractor import Extractor, Window
from pipeline.models.learner import padded
from pipeline.models.loaded import loaded
from pipeline.models.task import Example, Source, Summary, Task


class SentenceLayer(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, settings: Bertsum, is_first: bool) -> None:
        super().__init__()
        self.norm = nn.Identity() if is_first else nn.LayerNorm(width, NORM_EPSILON)
        self.attention = Attention(width, width, settings)
        self.feed_forward = feed_forward(width, settings)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        normed = self.norm(states)
        read = self.attention.keys_and_values(normed)
        states = states + self.dropout(self.attention(normed, read, mask[:, None, None, :]))
        return states + self.dropout(self.feed_forward(states))


class BertSumExt(BertSum, Extractor):
    top_file = "head.safetensors"
    # A piece, and its sentence's number in the section, which goes on counting across windows.
    source_place = np.dtype((np.int32, (2,)))

    def __init__(self, bert: Any, tokenizer: Any, model: Model) -> None:
        super().__init__(bert, tokenizer, model)
        self.require_heads_divide(self.width)
        self.layers = nn.ModuleList(
            SentenceLayer(self.width, self.settings, number == 0)
            for number in range(self.settings.layers)
        )
        self.output = nn.Sequential(
            nn.LayerNorm(self.width, NORM_EPSILON), nn.Linear(self.width, 1)
        )
        for parameter in [*self.layers.parameters(), *self.output.parameters()]:
            if parameter.dim() > 1:
                nn.init.xavier_uniform_(parameter)

    def top(self) -> dict[str, nn.Module]:
        return {"layers": self.layers, "output": self.output}

    def windows(self, source: Source) -> Iterable[Window]:
        for start, end in pairwise(sorted({0, *source.sections, len(source.sentences)})):
            for window in self.layout.windows(source.sentences[start:end], self.source_pieces):
                places = [(id, number) for number, ids in window.items() for id in ids]
                yield Window(np.array(places, np.int32), [start + number for number in window])

    def logits(self, windows: Sequence[NDArray[Any]]) -> Tensor:
        places, mask = padded(windows, self.layout.pad, self.device)
        ids, numbers = places.long().unbind(-1)
        opens = ids == self.layout.cls
        vectors = self.encoder(ids, mask)[opens] + sinusoids(numbers[opens], self.width)
        sizes = opens.sum(1).tolist()
        states, real = (
            pad_sequence(flat.split(sizes), batch_first=True) for flat in (vectors, opens[opens])
        )
        for layer in self.layers:
            states = layer(states, real)
        return self.output(states[real]).squeeze(-1)


create, load = BertSumExt.create, BertSumExt.load


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    assert task.checkpoint
    return loaded(load, task.checkpoint).summarize(examples, task)
