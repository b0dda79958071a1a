"""From a score for each sentence to a summary."""

from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.config import Length, Picking
from pipeline.models.task import Example, Summary, extract, take
from pipeline.text.prose import fit_for_summary, leans_back
from pipeline.text.words import content_words, count_words

_SHORTEST_COUNTED = 10  # words; otherwise the length discount would favour scraps


def pick(example: Example, scores: NDArray[Any], length: Length, picking: Picking) -> Summary:
    """Best first to the length, then in document order. A score of NaN means unread."""
    sentences = example.sentences
    best_first = ranked(sentences, only_readable(sentences, scores, picking), picking)
    return extract(example, sorted(take(sentences, best_first, at_most_half(length, sentences))))


def only_readable(sentences: Sequence[str], scores: NDArray[Any], picking: Picking) -> NDArray[Any]:
    """The scores, with NaN for what is unfit, or leans back on what is; unless that leaves none."""
    if not picking.readable:
        return scores
    fit = fit_for_summary(sentences) & ~np.isnan(scores)
    for index in range(1, len(fit)):
        fit[index] &= fit[index - 1] or not leans_back(sentences[index])
    return np.where(fit, scores, np.nan) if fit.any() else scores


def at_most_half(length: Length, sentences: Sequence[str]) -> Length:
    """A length that suits most papers would make a short one its own summary."""
    if not length.words:
        return length
    return Length(words=min(length.words, sum(map(count_words, sentences)) // 2 + 1))


def ranked(sentences: Sequence[str], scores: NDArray[Any], picking: Picking) -> Iterator[int]:
    """Again and again the best sentence, given those before it. None is given twice."""
    lengths = np.maximum([count_words(sentence) for sentence in sentences], _SHORTEST_COUNTED)
    worth = scores * lengths**-picking.length_discount
    queue = [(-worth[at], at) for at in np.flatnonzero(~np.isnan(worth)).tolist()]
    heapify(queue)
    picked: dict[int, set[str]] = {}
    awaited: set[int] = set()  # by the sentence after, which leans back on it
    blocked: set[tuple[str, ...]] = set()
    while queue:
        _, index = heappop(queue)
        has_context = index - 1 in picked or not index or (not queue and not picked)
        if picking.readable and not has_context and leans_back(sentences[index]):
            awaited.add(index - 1)
            continue
        words = sentences[index].lower().split()
        phrases = {tuple(words)}
        if picking.block_trigrams:
            phrases.update(zip(words, words[1:], words[2:], strict=False))
        if phrases & blocked:
            continue
        own = set(content_words(sentences[index]))
        shared = max((len(own & other) for other in picked.values()), default=0)
        repeated = shared / max(len(own), 1)
        # A sentence's worth only falls, so it is enough to look again at the best.
        entry = (-worth[index] * (1 - picking.repeat_discount * repeated), index)
        if queue and entry > queue[0]:
            heappush(queue, entry)
            continue
        picked[index] = own
        if index in awaited:
            heappush(queue, (-worth[index + 1], index + 1))
        blocked |= phrases
        yield index
