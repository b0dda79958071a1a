"""Ranking sentences by the words and pairs of the summary that each is expected to add."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, tee
from typing import NamedTuple

import numpy as np

from pipeline.models.coverage.features import Floats
from pipeline.models.coverage.grams import Grams, Indices
from pipeline.models.coverage.network import Parameters, chance, load_parameters, outlooks
from pipeline.models.coverage.reading import Reading
from pipeline.models.fitting import fit, is_near
from pipeline.models.picking import at_most_half
from pipeline.models.task import Summary, Task, take
from pipeline.text.words import count_words

_OPENING_SENTENCES = 30


class Weights(NamedTuple):
    pairs: float  # against words
    relevance: float  # the share of the best sentence's worth that the query's best match gains
    sentence_cost: float  # in words; it keeps scraps out
    neighbour: float  # the share that is gained by standing beside a sentence that is taken
    opening: float  # and by being the first sentence


def summary_of(reading: Reading, parameters: str, weights: Weights, task: Task) -> Summary:
    texts, fit_ones, leans, _ = reading.wording
    ranking = best_first(reading, load_parameters(parameters), weights)
    if not task.exact_length:
        chosen = take(texts, _while_fit(ranking, fit_ones), at_most_half(task.length, texts))
    else:
        ranking, again = tee(ranking)
        for candidates in (_while_fit(ranking, fit_ones), again):
            chosen = fit(texts, candidates, task.length, lambda at: at - 1 if leans[at] else None)
            if is_near(sum(count_words(texts[at]) for at in chosen), task.length):
                break
    chosen.sort()
    sentences = [texts[at] for at in chosen]
    return Summary(
        reading.id, sentences, chosen, places=chosen, query_matched=reading.query_matched
    )


def _while_fit(ranking: Iterator[int], fit_ones: Sequence[bool]) -> Iterator[int]:
    yield next(ranking)
    yield from takewhile(fit_ones.__getitem__, ranking)


class _Cover:
    def __init__(self, grams: Grams, outlook: Floats, sentences: int) -> None:
        self._grams, self._outlook, self._sentences = grams, outlook[grams.which], sentences
        self._used = np.zeros(len(grams.keys), np.int64)
        self._nth = _nth_of_its_value(grams.sentence * len(grams.keys) + grams.which)

    def gains(self) -> Floats:
        chances = chance(self._outlook, self._used[self._grams.which] + self._nth)
        return np.bincount(self._grams.sentence, chances, self._sentences).astype(np.float32)

    def add(self, sentence: int) -> None:
        first, last = np.searchsorted(self._grams.sentence, [sentence, sentence + 1])
        np.add.at(self._used, self._grams.which[first:last], 1)


def _nth_of_its_value(values: Indices) -> Indices:
    order = np.argsort(values, kind="stable")
    nth = np.empty_like(values)
    nth[order] = 1 + np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return nth


def best_first(reading: Reading, parameters: Parameters, weights: Weights) -> Iterator[int]:
    """One that leans back comes after the sentence before it. The unfit come last."""
    wording, text, count = reading.wording, reading.text, len(reading.wording.texts)
    expected = outlooks(parameters, text, reading.features)
    words, pairs = (_Cover(*own, count) for own in zip(text[:2], expected, strict=True))
    costs = np.bincount(text.words.sentence, minlength=count) + weights.sentence_cost
    answering = weights.relevance * reading.features.relevance * costs
    favour = 1 + weights.opening * np.exp(-np.arange(count) / _OPENING_SENTENCES)
    fit_ones, leans, taken = np.array(wording.fit), np.array(wording.leans), np.zeros(count, bool)
    while not taken.all():
        beside = np.convolve(taken, [1, 0, 1])[1:-1] > 0
        gains = words.gains() + weights.pairs * pairs.gains()
        gains *= favour * (1 + weights.neighbour * beside)
        gains += answering * (gains / costs)[~taken].max()
        needs = leans & ~np.roll(taken, 1)
        worth = (gains + needs * np.roll(gains, 1)) / (costs + needs * np.roll(costs, 1))
        is_free = fit_ones & ~(needs & ~np.roll(fit_ones & ~needs, 1))
        best = int(np.where(taken, -2, np.where(is_free, worth, -1 / (1 + worth))).argmax())
        for index in [best - 1, best] if needs[best] else [best]:
            taken[index] = True
            words.add(index)
            pairs.add(index)
            yield index
