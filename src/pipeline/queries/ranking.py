"""Rankers: each orders a document's sentences, from most to least relevant to a query."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from pipeline.text.lexicon import Lexicon
from pipeline.text.porter import stem

# What the first sentence gets for its place, where a query word that no other sentence has gives 1.
_POSITION_BONUS = 1.0
_NUMBER_OR_ACRONYM = re.compile(r"\b(?:\d\w*|[A-Z]{2,})\b")


class Ranking(NamedTuple):
    order: list[int]
    scores: list[float]  # of the sentences in that order


def by_cosine(sentences: Sequence[str], query: str, lexicon: Lexicon) -> Ranking:
    """The first paper's ranker: the cosine of mean word vectors."""
    directions = lexicon.directions([query, *sentences])
    scores = (directions[1:] * directions[0]).sum(axis=1)
    order = np.argsort(-scores, kind="stable")
    return Ranking(order.tolist(), scores[order].tolist())


def by_coverage(sentences: Sequence[str], query: str, lexicon: Lexicon) -> Ranking:
    """Greedily cover the query's words, the rarer in the document the better, favouring the start.

    Once the best sentence adds no query word, the rest follow by their score taken alone.
    """
    count = len(sentences)
    columns = {term: column for column, term in enumerate(_keys(query, lexicon))}
    has = np.zeros((count, len(columns)), dtype=np.bool_)
    for row, sentence in enumerate(sentences):
        for term in columns.keys() & _keys(sentence, lexicon):
            has[row, columns[term]] = True
    weights = np.log((count + 1) / (has.sum(axis=0) + 0.5)) / np.log((count + 1) / 1.5)
    position = _POSITION_BONUS / np.sqrt(np.arange(1, count + 1))

    order, scores = [], []
    uncovered = weights * has.any(axis=0)
    unpicked = np.ones(count, dtype=np.bool_)
    while uncovered.any():
        gains = np.where(unpicked, has @ uncovered + position, -1.0)
        best = int(gains.argmax())
        order.append(best)
        scores.append(float(gains[best]))
        unpicked[best] = False
        if not uncovered[has[best]].any():
            break
        uncovered[has[best]] = 0

    alone = has @ weights + position
    rest = np.flatnonzero(unpicked)[np.argsort(-alone[unpicked], kind="stable")]
    return Ranking(order + rest.tolist(), scores + alone[rest].tolist())


def _keys(text: str, lexicon: Lexicon) -> list[str]:
    """Stemmed terms, and what the first paper's cleaning loses: 2024, 5G, US."""
    labels = _NUMBER_OR_ACRONYM.findall(text)
    return list(dict.fromkeys(map(stem, lexicon.terms(text) + labels)))


RANKERS: dict[str, Callable[[Sequence[str], str, Lexicon], Ranking]] = {
    "cosine": by_cosine,
    "coverage": by_coverage,
}
