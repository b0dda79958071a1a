"""Choosing sentences by ROUGE-1 F1 + ROUGE-2 F1: the greedy oracle, and nearest sentences."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from pipeline.rouge.kernels import bigram_ids, f_measure, shared_count
from pipeline.rouge.tokens import Ids, Offsets, tokenize

Floats = NDArray[np.float64]


def greedy_oracle(
    sentences: Sequence[str], references: Sequence[str], cut: int | None = None
) -> Iterator[int]:
    """Yield the sentence that most raises the score of those chosen, until none does.

    The chosen sentences are scored in document order, against the first `cut` tokens of their best
    reference.
    """
    ids, starts, _ = tokenize([*sentences, *references])
    chosen = np.zeros(len(sentences), dtype=np.bool_)
    reached = 0.0
    while len(sentences):
        scores = _scores_with_one_more(ids, starts, chosen, cut or len(ids))
        best = int(scores.argmax())
        if scores[best] <= reached:
            return
        chosen[best], reached = True, scores[best]
        yield best


def nearest_sentences(wanted: Sequence[str], sentences: Sequence[str]) -> list[tuple[int, float]]:
    """For each wanted text, the index and score of the first most similar sentence."""
    return [(int(row.argmax()), float(row.max())) for row in _similarities(wanted, sentences)]


def without_near_copies(texts: Sequence[str], order: Iterable[int], threshold: float) -> list[int]:
    """Visit the texts in that order, and keep each that is no more alike to any kept one."""
    alike = _similarities(texts, texts) > threshold
    kept: list[int] = []
    for at in order:
        if not alike[at, kept].any():
            kept.append(at)
    return sorted(kept)


def _similarities(rows: Sequence[str], columns: Sequence[str]) -> Floats:
    """From 0 to 2, for each pair of texts."""
    ids, starts, _ = tokenize([*columns, *rows])
    return _pairwise_scores(ids, starts, len(columns))


@njit(cache=True)
def _score(unigram_hits: int, bigram_hits: int, predicted: int, expected: int) -> float:
    return f_measure(unigram_hits, predicted, expected) + f_measure(
        bigram_hits, predicted - 1, expected - 1
    )


@njit(cache=True)
def _pairwise_scores(ids: Ids, starts: Offsets, count: int) -> Floats:
    """Each text after the first `count`, against each of those."""
    bigrams = bigram_ids(ids)
    scratch = np.zeros(len(ids), np.int32)
    scores = np.zeros((len(starts) - 1 - count, count))
    for row in range(len(scores)):
        a, a_end = starts[count + row], starts[count + row + 1]
        for column in range(count):
            b, b_end = starts[column], starts[column + 1]
            if a < a_end and b < b_end:
                scores[row, column] = _score(
                    shared_count(ids[a:a_end], ids[b:b_end], scratch),
                    shared_count(bigrams[a : a_end - 1], bigrams[b : b_end - 1], scratch),
                    b_end - b,
                    a_end - a,
                )
    return scores


@njit(cache=True)
def _scores_with_one_more(ids: Ids, starts: Offsets, chosen: NDArray[np.bool_], cut: int) -> Floats:
    """The score that the chosen sentences would have with each other sentence among them."""
    count = len(chosen)
    # Number the bigrams of the texts and, after them, those that each sentence would make with
    # the chosen sentences either side of it, and the one between those two that it would break.
    seams = np.full((count, 6), -1, np.int32)
    last_token = first_token = -1
    for at in range(count):
        if starts[at] < starts[at + 1]:
            seams[at, 0] = seams[at, 4] = last_token
            seams[at, 1], seams[at, 2] = ids[starts[at]], ids[starts[at + 1] - 1]
            if chosen[at]:
                last_token = seams[at, 2]
    for at in range(count - 1, -1, -1):
        seams[at, 3] = seams[at, 5] = first_token
        if chosen[at]:
            first_token = seams[at, 1]
    bigrams = bigram_ids(np.concatenate((ids, seams.ravel())))

    scores = np.zeros(count)
    for reference in range(count, len(starts) - 1):
        first, last = starts[reference], min(starts[reference + 1], starts[reference] + cut)
        # How many more of each n-gram the reference would match; below zero, the surplus.
        wanted_1, wanted_2 = np.zeros(len(ids), np.int32), np.zeros(len(bigrams), np.int32)
        _give_back(wanted_1, ids, first, last)
        _give_back(wanted_2, bigrams, first, last - 1)
        hits_1 = hits_2 = length = 0
        for at in range(count):
            if chosen[at]:
                start, end, seam = starts[at], starts[at + 1], len(ids) + 6 * at
                hits_1 += _take(wanted_1, ids, start, end)
                hits_2 += _take(wanted_2, bigrams, start, end - 1)
                hits_2 += _take(wanted_2, bigrams, seam, seam + 1)
                length += end - start
        for at in range(count):
            start, end, seam = starts[at], starts[at + 1], len(ids) + 6 * at
            if chosen[at] or start == end:
                continue
            more_1 = _take(wanted_1, ids, start, end)
            broken_end = seam + (5 if seams[at, 5] >= 0 else 4)  # none if it would come last
            more_2 = -_give_back(wanted_2, bigrams, seam + 4, broken_end)
            added = ((start, end - 1), (seam, seam + 1), (seam + 2, seam + 3))
            for span in added:
                more_2 += _take(wanted_2, bigrams, span[0], span[1])
            score = _score(hits_1 + more_1, hits_2 + more_2, length + end - start, last - first)
            scores[at] = max(scores[at], score)

            _give_back(wanted_1, ids, start, end)
            for span in added:
                _give_back(wanted_2, bigrams, span[0], span[1])
            _take(wanted_2, bigrams, seam + 4, broken_end)
    return scores


@njit(cache=True)
def _take(wanted: Ids, grams: Ids, start: int, end: int) -> int:
    """Add n-grams to the summary, and return the matches gained."""
    gained = 0
    for at in range(start, end):
        gained += wanted[grams[at]] > 0
        wanted[grams[at]] -= 1
    return gained


@njit(cache=True)
def _give_back(wanted: Ids, grams: Ids, start: int, end: int) -> int:
    """Remove n-grams from the summary, and return the matches lost."""
    lost = 0
    for at in range(start, end):
        wanted[grams[at]] += 1
        lost += wanted[grams[at]] > 0
    return lost
