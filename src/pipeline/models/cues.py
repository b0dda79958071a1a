"""What a sentence's vector cannot say: where it stands, and how it relates to its document."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain, pairwise
from math import log

import numpy as np
from numpy.typing import NDArray

from pipeline.models.task import Source
from pipeline.text.lexicon import unit
from pipeline.text.words import stop_words

# A checkpoint's first layer has a column for each, so they can never change.
CUE_COUNT = 11
_OPENING_SENTENCES = 8


def cues(source: Source) -> NDArray[np.float32]:
    """As [sentence, cue], each of about the same size."""
    assert source.vectors is not None
    number = np.arange(len(source.sentences))
    section = np.searchsorted(source.sections or [0], number, side="right")
    places = [2 * number / len(number) - 1, np.log1p(number) - 4, section == 1, section == 2]

    directions = unit(source.vectors.astype(np.float32))
    words = [re.findall(r"[^\W_]+", sentence.lower()) for sentence in source.sentences]
    content = [[word for word in own if word not in stop_words()] for own in words]
    relative = np.array(
        [
            directions @ directions.mean(0),
            directions @ directions[:_OPENING_SENTENCES].mean(0),
            _commonness(content),
            _commonness([list(pairwise(own)) for own in words]),
            [log(1 + len(own)) for own in words],
            [len(kept) / max(len(own), 1) for kept, own in zip(content, words, strict=True)],
            [sum(map(str.isalpha, text)) / max(len(text), 1) for text in source.sentences],
        ]
    )
    relative -= relative.mean(1, keepdims=True)
    relative /= np.maximum(relative.std(1, keepdims=True), 1e-3)
    return np.vstack([*places, relative.clip(-4, 4)]).T.astype(np.float32)


def _commonness(sentences: Sequence[Sequence[Hashable]]) -> list[float]:
    """For each, the mean log of the number of sentences that its items are in."""
    counts = Counter(chain.from_iterable(map(set, sentences)))
    return [sum(log(counts[item]) for item in own) / max(len(own), 1) for own in sentences]
