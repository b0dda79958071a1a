"""DGCNN: dilated, gated convolutions over a document's frozen sentence vectors."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from pipeline.config import Dgcnn, Model
from pipeline.models import weights
from pipeline.models.checkpoints import opening
from pipeline.models.cues import CUE_COUNT, cues
from pipeline.models.extractor import Extractor, Window
from pipeline.models.learner import padded
from pipeline.models.loaded import loaded
from pipeline.models.task import Example, Source, Summary, Task

_WEIGHTS_FILE = "model.safetensors"


class Block(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(width, 2 * width, 3, dilation=dilation, padding=dilation)
        self.norm = nn.LayerNorm(width)
        self.share = nn.Parameter(torch.zeros(()))  # so that a new block changes nothing

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = states * mask[..., None]
        gated = functional.glu(self.convolution(states.mT).mT)
        return states + self.share * self.norm(gated)


class Network(Extractor):
    def __init__(self, channels: int, model: Model) -> None:
        super().__init__(model)
        self._settings = settings = model.dgcnn or Dgcnn()
        self.source_place = np.dtype((np.float16, (channels,)))
        self.width = settings.width
        self.dropout = nn.Dropout(settings.dropout)
        self.input = nn.Linear(channels, self.width, bias=False)
        self.blocks = nn.ModuleList(Block(self.width, step) for step in settings.dilations)
        self.output = nn.Linear(self.width, 1)

    def windows(self, source: Source) -> Iterable[Window]:
        assert source.vectors is not None
        read = np.hstack([source.vectors, cues(source)]) if self._settings.cues else source.vectors
        read = read[: self._settings.max_sentences].astype(np.float16)
        return [Window(read, range(len(read)))]

    def logits(self, windows: Sequence[NDArray[Any]]) -> Tensor:
        vectors, mask = padded(windows, 0, self.device)
        states = self.dropout(self.input(self.dropout(vectors.float())))
        for block in self.blocks:
            states = self.dropout(block(states, mask))
        return self.output(states[mask]).squeeze(-1)

    def save(self, folder: Path) -> None:
        save_file(self.state_dict(), folder / _WEIGHTS_FILE)


def create(model: Model) -> Network:
    from transformers import AutoConfig

    with weights.loading(model) as folder:
        channels = AutoConfig.from_pretrained(folder).hidden_size
    return Network(channels + CUE_COUNT * (model.dgcnn or Dgcnn()).cues, model)


def load(folder: Path) -> Network:
    with opening(folder) as checkpoint:
        stored = load_file(folder / _WEIGHTS_FILE)
        network = Network(stored["input.weight"].shape[1], checkpoint.model)
        network.load_state_dict(stored)
    return network


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    assert task.checkpoint
    return loaded(load, task.checkpoint).summarize(examples, task)
