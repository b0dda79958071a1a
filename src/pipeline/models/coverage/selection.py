"""Ranking sentences by the words and pairs of the summary that each is expected to add."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, tee
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.models.coverage.features import Floats
from pipeline.models.coverage.grams import Grams, Indices, Text
from pipeline.models.coverage.network import chance, load_parameters, outlooks
from pipeline.models.coverage.reading import Reading
from pipeline.models.coverage.wording import Wording
from pipeline.models.fitting import fit, is_near
from pipeline.models.picking import at_most_half
from pipeline.models.task import Summary, Task, take
from pipeline.text.words import count_words

_OPENING_SENTENCES = 30


class Weights(NamedTuple):
    networks: str  # the name of their parameters
    pairs: float  # against words
    relevance: float  # the share of the best sentence's worth that the query's best match gains
    sentence_cost: float  # in words; it keeps scraps out
    neighbour: float  # the share that is gained by standing beside a sentence that is taken
    opening: float = 0  # and by being the first sentence


class Candidates(NamedTuple):
    wording: Wording
    text: Text
    outlooks: tuple[Floats, Floats]  # of the text's words, and of its pairs
    weights: Weights
    relevance: Floats
    favour: NDArray[np.float64]  # each one's gains are multiplied by it
    answer: int | None = None  # it is taken first
    rivals: NDArray[np.bool_] | None = None  # for the first few: with which they cannot stand
    barred: Sequence[int] = ()  # even to make up the length


def candidates_of(reading: Reading, weights: Weights) -> Candidates:
    """The document's own sentences."""
    expected = outlooks(load_parameters(weights.networks), reading.text, reading.features)
    places = np.arange(len(reading.wording.texts))
    favour = 1 + weights.opening * np.exp(-places / _OPENING_SENTENCES)
    relevance = reading.features.relevance
    return Candidates(
        reading.wording, reading.text, expected, weights, relevance, favour, reading.answer
    )


def summary_of(reading: Reading, weights: Weights, task: Task) -> Summary:
    texts = reading.wording.texts
    chosen = chosen_from(candidates_of(reading, weights), task, texts)
    sentences = [texts[at] for at in chosen]
    return Summary(
        reading.id, sentences, chosen, places=chosen, query_matched=reading.query_matched
    )


def chosen_from(candidates: Candidates, task: Task, document: Sequence[str]) -> list[int]:
    texts, fit_ones, leans, _ = candidates.wording
    ranking = best_first(candidates)
    if not task.exact_length:
        length = at_most_half(task.length, document)
        return sorted(take(texts, _while_fit(ranking, fit_ones), length))

    def needs(at: int) -> int | None:
        return at - 1 if leans[at] and at != candidates.answer else None

    ranking, again = tee(ranking)
    for offered in (_while_fit(ranking, fit_ones), again):
        chosen = fit(texts, offered, task.length, needs)
        if is_near(sum(count_words(texts[at]) for at in chosen), task.length):
            break
    return sorted(chosen)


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


def best_first(candidates: Candidates) -> Iterator[int]:
    """One that leans back comes with the sentence before it. The unfit come last."""
    wording, text, expected, weights, relevance, favour, answer, rivals, barred = candidates
    count = len(wording.texts)
    words, pairs = (_Cover(*own, count) for own in zip(text[:2], expected, strict=True))
    costs = np.bincount(text.words.sentence, minlength=count) + weights.sentence_cost
    answering = weights.relevance * relevance * costs
    fit_ones, leans = np.array(wording.fit), np.array(wording.leans)
    taken, closed = np.zeros((2, count), bool)
    closed[list(barred)] = True
    while not closed.all():
        beside = np.convolve(taken, [1, 0, 1])[1:-1] > 0
        gains = words.gains() + weights.pairs * pairs.gains()
        gains *= favour * (1 + weights.neighbour * beside)
        gains += answering * (gains / costs)[~closed].max()
        needs = leans & ~np.roll(taken, 1)
        worth = (gains + needs * np.roll(gains, 1)) / (costs + needs * np.roll(costs, 1))
        is_free = fit_ones & ~(needs & ~np.roll(fit_ones & ~needs & ~closed, 1))
        best = int(np.where(closed, -2, np.where(is_free, worth, -1 / (1 + worth))).argmax())
        best = best if answer is None or taken.any() else answer
        together = [best - 1, best] if needs[best] and not closed[best - 1] else [best]
        for index in together[::-1] if best == answer else together:
            taken[index] = closed[index] = True
            words.add(index)
            pairs.add(index)
            if rivals is not None:
                closed[: len(rivals)] |= rivals[:, index]
                closed |= index < len(rivals) and rivals[index]
            yield index
