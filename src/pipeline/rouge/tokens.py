"""Text to integer tokens, by rouge-score's rules: runs of a-z and 0-9, Porter-stemmed."""

import string
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Ids = NDArray[np.int32]
Offsets = NDArray[np.int64]

_KEPT = (string.ascii_lowercase + string.digits).encode()
_OTHERS_TO_SPACE = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256))


class Tokens(NamedTuple):
    """Text i has the tokens ids[starts[i]:starts[i + 1]], each an index into `vocabulary`."""

    ids: Ids
    starts: Offsets
    vocabulary: list[str]


def split_words(texts: Sequence[str]) -> Tokens:
    """Tokens before stemming."""
    spaced = [text.lower().encode("ascii", "replace").translate(_OTHERS_TO_SPACE) for text in texts]
    lists = pc.ascii_split_whitespace(pa.array(spaced, pa.large_string()))
    words = lists.flatten()
    # Arrow yields an empty word for a space at either end of a text.
    real = pc.binary_length(words).to_numpy() > 0
    encoded = words.filter(real).dictionary_encode()
    real_before = np.concatenate(([0], np.cumsum(real)))
    starts = real_before[lists.offsets.to_numpy()].astype(np.int64)
    return Tokens(encoded.indices.to_numpy().copy(), starts, encoded.dictionary.to_pylist())


def tokenize(texts: Sequence[str]) -> Tokens:
    words = split_words(texts)
    stem = stemmer()
    stems: dict[str, int] = {}
    stem_ids = [
        stems.setdefault(stem(word) if len(word) > 3 else word, len(stems))
        for word in words.vocabulary
    ]
    return Tokens(np.array(stem_ids, dtype=np.int32)[words.ids], words.starts, list(stems))


@cache
def stemmer() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    return lru_cache(maxsize=2**19)(PorterStemmer().stem)
