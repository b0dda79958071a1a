"""A text's words and word pairs, as numbers."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pipeline.text.porter import stem
from pipeline.text.words import WORD, folded, stop_words

Indices = NDArray[np.int64]
_USUAL_LETTERS = 6


class Grams(NamedTuple):
    """Either a text's words or its pairs: the distinct ones, and each occurrence."""

    keys: Indices  # sorted. A word's is its stem's checksum; a pair's mixes its words'
    which: Indices  # for each occurrence, an index into `keys`
    sentence: Indices

    def counts_in(self, other: "Grams") -> Indices:
        """How often each of these occurs in the other text."""
        counts = np.zeros(len(self.keys), np.int64)
        _, own, theirs = np.intersect1d(self.keys, other.keys, True, return_indices=True)
        counts[own] = np.bincount(other.which)[theirs]
        return counts

    def by_sentence(self, asked: "Grams", sentences: int) -> NDArray[np.float64]:
        """As [sentence, asked gram]: how often it occurs."""
        keys, found = self.keys[self.which], np.zeros((sentences, len(asked.keys)))
        hits = np.isin(keys, asked.keys)
        np.add.at(found, (self.sentence[hits], np.searchsorted(asked.keys, keys[hits])), 1)
        return found


class Text(NamedTuple):
    words: Grams
    pairs: Grams
    halves: Indices  # as [pair, left / right], into the words' keys
    kinds: NDArray[np.float32]  # as [occurrence of a word, kind]


def text_of(sentences: Sequence[str]) -> Text:
    words = list(map(WORD.findall, sentences))
    sentence = np.repeat(np.arange(len(words)), list(map(len, words)))
    numbers: dict[str, int] = {}
    spelt = np.array([numbers.setdefault(w, len(numbers)) for w in chain.from_iterable(words)], int)
    described = np.array(list(map(_described, numbers)), np.int64).reshape(-1, 5)
    keys, of_spelling = np.unique(described[:, 0], return_inverse=True)
    which = of_spelling[spelt]

    starts = np.flatnonzero(sentence[:-1] == sentence[1:])
    mixed = (keys[which[starts]] << 31) ^ keys[which[starts + 1]]
    pair_keys, first, pair = np.unique(mixed, return_index=True, return_inverse=True)
    return Text(
        Grams(keys, which, sentence),
        Grams(pair_keys, pair, sentence[starts]),
        which[starts[first, None] + [0, 1]],
        (described[spelt, 1:] / [1, 1, 1, _USUAL_LETTERS]).astype(np.float32),
    )


@lru_cache(maxsize=2**18)
def _described(word: str) -> tuple[int, bool, bool, bool, int]:
    """Its key; whether it is a stop word, a number or capitalised; and its length."""
    lower = folded(word)
    is_stop = lower in stop_words()
    return (
        crc32((stem(lower) if len(lower) > 3 else lower).encode()),
        is_stop,
        word[0].isdigit(),
        word[0].isupper(),
        min(len(word), 2 * _USUAL_LETTERS),
    )
