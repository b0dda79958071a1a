"""Scores of a document's sentences that need no training: for its gist, and for a query."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import log

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Terms = Sequence[Sequence[str]]

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.5  # BM25's k1 and b
_CONTEXT = 0.6 ** np.abs(np.arange(-4, 5))


def centrality(terms: Terms, lead: float) -> Scores:
    """How much of each sentence recurs. `lead` is how fast that fades with its place."""
    counts = Counter(chain.from_iterable(map(set, terms)))
    recurring = [sum(log(counts[term]) for term in set(own)) / (len(own) + 3) for own in terms]
    scores = (np.array(recurring) + 0.1) * (2.0 + np.arange(len(terms))) ** -lead
    return np.asarray(scores / scores.max())


def relevance(terms: Terms, asked: Sequence[str]) -> Scores:
    """BM25 of each sentence and, for less, of those around it. All 0 if no term occurs."""
    counts = np.array([[own.count(term) for term in asked] for own in terms], dtype=float)
    having = (counts > 0).sum(axis=0)
    rarity = np.log1p((len(terms) - having + 0.5) / (having + 0.5))
    lengths = np.array([len(own) + 1 for own in terms])
    norms = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / lengths.mean())
    own = (counts / (counts + norms[:, None])) @ rarity
    scores = own + np.convolve(own, _CONTEXT)[4:-4] / 2
    return np.asarray(scores / (scores.max() or 1))
