"""The sentences of a document that each sentence of a summary rests on."""

from collections.abc import Sequence

import numpy as np

from pipeline.models.coverage.grams import text_of

_MOST_SOURCES = 3
_LEAST_SHARE = 0.12  # of a sentence's weight, which a further source has to add
_PAIR_WEIGHT = 0.3


def sources_of(
    summary: Sequence[str], extracted: Sequence[int] | None, document: Sequence[str]
) -> list[list[int]]:
    """An extracted sentence's own index; for a written one, those with most of its rarer words."""
    if extracted is not None:
        return [[index] for index in extracted]
    own = {text: index for index, text in reversed(list(enumerate(document)))}
    whole = text_of(() if own.keys() >= set(summary) else document)

    def sources(sentence: str) -> list[int]:
        asked = text_of([sentence])
        words = whole.words.by_sentence(asked.words, len(document))
        has = np.hstack([words, whole.pairs.by_sentence(asked.pairs, len(document))]) > 0
        weights = np.log((len(document) + 1) / np.maximum(has.sum(axis=0), 1))
        weights[words.shape[1] :] *= _PAIR_WEIGHT
        found: list[int] = []
        least = _LEAST_SHARE * weights.sum()
        while len(found) < _MOST_SOURCES and (gains := has @ weights).max() > least * bool(found):
            found.append(int(gains.argmax()))
            weights[has[found[-1]]] = 0
        return found

    return [[own[text]] if text in own else sources(text) for text in summary]
