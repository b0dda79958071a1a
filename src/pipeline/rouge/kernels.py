"""Compiled loops that count what two token sequences share.

`scratch` is an array with a zero for every token id; each function leaves it as it found it.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from pipeline.rouge.tokens import Ids, Offsets

_ONE = np.uint64(1)
_ALL_BITS = np.uint64(2**64 - 1)


@njit(cache=True)
def f_measure(hits: int, predicted: int, expected: int) -> float:
    if hits == 0:
        return 0.0
    precision, recall = hits / predicted, hits / expected
    return 2 * precision * recall / (precision + recall)


@njit(cache=True)
def shared_count(first: Ids, second: Ids, scratch: Ids) -> int:
    """The size of the intersection of two multisets."""
    for token in first:
        scratch[token] += 1
    hits = 0
    for token in second:
        if scratch[token] > 0:
            scratch[token] -= 1
            hits += 1
    for token in first:
        scratch[token] = 0
    return hits


@njit(cache=True)
def bigram_ids(tokens: Ids) -> Ids:
    """For each pair of neighbours, the position where that pair first occurs."""
    count = max(len(tokens) - 1, 0)
    size = 4
    while size < 2 * count:
        size *= 2
    slots = np.full(size, -1, np.int32)
    ids = np.empty(count, np.int32)
    for at in range(count):
        slot = ((tokens[at] * 0x9E3779B1 + tokens[at + 1] * 0x7FEB352D) >> 8) & (size - 1)
        while slots[slot] >= 0 and (
            tokens[slots[slot]] != tokens[at] or tokens[slots[slot] + 1] != tokens[at + 1]
        ):
            slot = (slot + 1) & (size - 1)
        if slots[slot] < 0:
            slots[slot] = at
        ids[at] = slots[slot]
    return ids


@njit(cache=True)
def _mark_common_subsequences(
    reference: Ids, tokens: Ids, starts: Offsets, marks: NDArray[np.bool_], scratch: Ids
) -> None:
    """Mark the reference tokens in its longest common subsequence with each span of `tokens`.

    A column of the usual table is held as bits, 0 where the length rises (Hyyrö, 2004).
    """
    blocks = (len(reference) + 63) // 64
    positions = np.zeros((len(reference) + 1, blocks), np.uint64)  # row 0: an absent token
    for at in range(len(reference)):
        if scratch[reference[at]] == 0:
            scratch[reference[at]] = at + 1
        positions[scratch[reference[at]], at >> 6] |= _ONE << np.uint64(at & 63)

    columns = np.empty((starts[-1] - starts[0] + 1, blocks), np.uint64)
    for block in range(blocks):
        columns[0, block] = _ALL_BITS
    for span in range(len(starts) - 1):
        first, length = starts[span], starts[span + 1] - starts[span]
        for j in range(length):
            row = scratch[tokens[first + j]]
            carry = np.uint64(0)
            for block in range(blocks):
                before = columns[j, block]
                matched = before & positions[row, block]
                partial = before + matched
                total = partial + carry
                carry = np.uint64(partial < before or total < partial)
                columns[j + 1, block] = total | (before - matched)

        # Ties break as in rouge-score, since rougeLsum depends on which subsequence is found.
        i, j = len(reference), length
        while i > 0 and j > 0:
            if reference[i - 1] == tokens[first + j - 1]:
                marks[i - 1] = True
                i -= 1
                j -= 1
            elif (columns[j, (i - 1) >> 6] >> np.uint64((i - 1) & 63)) & _ONE:
                i -= 1
            else:
                j -= 1

    for token in reference:
        scratch[token] = 0


@njit(cache=True)
def _subsequence_hits(tokens: Ids, predicted: Offsets, expected: Offsets, scratch: Ids) -> int:
    """Summary-level ROUGE-L between two texts, given the token offsets of their sentences."""
    reference = tokens[expected[0] : expected[-1]]
    marks = np.zeros(len(reference), np.bool_)
    for sentence in range(len(expected) - 1):
        first, last = expected[sentence] - expected[0], expected[sentence + 1] - expected[0]
        if last > first:
            _mark_common_subsequences(
                reference[first:last], tokens, predicted, marks[first:last], scratch
            )
    # A predicted token counts once, however many reference sentences matched it.
    return shared_count(reference[marks], tokens[predicted[0] : predicted[-1]], scratch)


@njit(cache=True)
def count_hits(
    tokens: Ids, predicted: Offsets, expected: Offsets, scratch: Ids
) -> tuple[int, int, int, int]:
    """Matches for rouge1, rouge2, rougeL and rougeLsum."""
    prediction = tokens[predicted[0] : predicted[-1]]
    reference = tokens[expected[0] : expected[-1]]
    if len(prediction) == 0 or len(reference) == 0:
        return 0, 0, 0, 0
    bigrams = bigram_ids(np.concatenate((prediction, reference)))
    return (
        shared_count(prediction, reference, scratch),
        shared_count(
            bigrams[: len(prediction) - 1],
            bigrams[len(prediction) :],
            np.zeros(len(bigrams), np.int32),
        ),
        _subsequence_hits(
            tokens,
            np.array([predicted[0], predicted[-1]]),
            np.array([expected[0], expected[-1]]),
            scratch,
        ),
        _subsequence_hits(tokens, predicted, expected, scratch),
    )


@njit(cache=True)
def best_scores(
    tokens: Ids, sentence_starts: Offsets, text_starts: Offsets, groups: Offsets, cut: int
) -> NDArray[np.float64]:
    """Precision, recall and F1 of each type, for the reference with that type's best F1.

    Texts are ranges of sentences. Groups are ranges of texts: a prediction, then its references.
    """
    scores = np.zeros((len(groups) - 1, 4, 3))
    scratch = np.zeros(len(tokens), np.int32)
    for group in range(len(groups) - 1):
        predicted = _offsets_within_cut(sentence_starts, text_starts, groups[group], cut)
        for text in range(groups[group] + 1, groups[group + 1]):
            expected = _offsets_within_cut(sentence_starts, text_starts, text, cut)
            hits = count_hits(tokens, predicted, expected, scratch)
            for kind in range(4):
                fewer = 1 if kind == 1 else 0  # n tokens make n - 1 bigrams
                predicted_count = predicted[-1] - predicted[0] - fewer
                expected_count = expected[-1] - expected[0] - fewer
                f1 = f_measure(hits[kind], predicted_count, expected_count)
                if f1 > scores[group, kind, 2]:
                    scores[group, kind, 0] = hits[kind] / predicted_count
                    scores[group, kind, 1] = hits[kind] / expected_count
                    scores[group, kind, 2] = f1
    return scores


@njit(cache=True)
def _offsets_within_cut(
    sentence_starts: Offsets, text_starts: Offsets, text: int, cut: int
) -> Offsets:
    offsets = sentence_starts[text_starts[text] : text_starts[text + 1] + 1].copy()
    for at in range(len(offsets)):
        offsets[at] = min(offsets[at], offsets[0] + cut)
    return offsets
