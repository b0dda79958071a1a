"""The fitted networks, which say how likely a summary is to have a word or a pair so many times."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from pipeline.models.coverage.features import Features, Floats
from pipeline.models.coverage.grams import Indices, Text

FITTED = Path(__file__).parent / "fitted"
Parameters = Mapping[str, Any]


@cache
def load_parameters(name: str) -> Parameters:
    return load_file(FITTED / f"{name}.safetensors")


def outlooks(parameters: Parameters, text: Text, features: Features) -> tuple[Floats, Floats]:
    """For words and for pairs, as [gram, level / slope]. `chance` turns those into chances."""
    words = forward(parameters, "words", features.words, text.words.keys)
    given = pair_inputs(features.pairs, words[text.halves, 0])
    return words, forward(parameters, "pairs", given, text.pairs.keys)


def pair_inputs(features: Floats, levels_of_its_words: Floats) -> Floats:
    return np.hstack([features, levels_of_its_words / 3])


def forward(parameters: Parameters, kind: str, features: Floats, keys: Indices) -> Floats:
    vectors = parameters[f"{kind}.vectors.weight"][rows_of(keys, parameters[f"{kind}.keys"])]
    states = np.hstack([features, vectors])
    for layer in (0, 2, 4):
        weight, bias = (parameters[f"{kind}.layers.{layer}.{end}"] for end in ("weight", "bias"))
        states = (np.maximum(states, 0) if layer else states) @ weight.T + bias
    return np.asarray(states, np.float32)


def rows_of(keys: Indices, common: Indices) -> Indices:
    """A common gram has a vector of its own. All others share row 0."""
    return np.where(np.isin(keys, common), np.searchsorted(common, keys) + 1, 0)


def logit(outlook: Any, log_times: Any) -> Any:
    """Of occurring at least so many times. It takes NumPy's arrays or torch's."""
    return outlook[..., 0] - (1 + abs(outlook[..., 1])) * log_times


def chance(outlook: Floats, times: Indices) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logit(outlook, np.log(times, dtype=np.float32)) / 2))
