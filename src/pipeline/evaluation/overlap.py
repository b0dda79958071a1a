"""Each document's nearest training document by word-set Jaccard, without comparing all pairs.

A document is indexed under its words that are rarest in the training split. The training split
streams past that index, and only pairs that share such a word are compared.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from pipeline.rouge.tokens import Ids, Offsets, split_words
from pipeline.tables import batched

NEAR_COPY_JACCARD = 0.5
# About how many training documents each document is compared with, whatever the size of the split.
COMPARISONS = 3000


class Nearest(NamedTuple):
    rows: NDArray[np.int64]  # in the training split; -1 where no document shares a word
    jaccard: NDArray[np.float64]


def find_nearest(texts: Iterable[str], training_texts: Callable[[], Iterable[str]]) -> Nearest:
    """`training_texts` is called twice, and never held in memory."""
    vocabulary: dict[str, int] = {}
    batches = [
        _word_sets(batch, lambda word: vocabulary.setdefault(word, len(vocabulary)))
        for batch in batched(texts)
    ]
    words = np.concatenate([batch_words for batch_words, _ in batches])
    starts = np.concatenate([[0], *(np.diff(batch_starts) for _, batch_starts in batches)]).cumsum()
    unknown = len(vocabulary)

    def training_sets() -> Iterable[tuple[Ids, Offsets]]:
        for batch in batched(training_texts()):
            yield _word_sets(batch, lambda word: vocabulary.get(word, unknown))

    frequency = np.zeros(unknown + 1, dtype=np.int64)
    for training_words, _ in training_sets():
        np.add.at(frequency, training_words, 1)

    keys = np.flatnonzero(_rarest(words, starts, frequency, COMPARISONS))
    keys = keys[np.argsort(words[keys], kind="stable")]
    postings = np.searchsorted(starts, keys, side="right") - 1
    posting_starts = np.searchsorted(words[keys], np.arange(unknown + 2))

    nearest = Nearest(np.full(len(starts) - 1, -1), np.zeros(len(starts) - 1))
    first_row = 0
    for training in training_sets():
        _compare(words, starts, postings, posting_starts, *training, first_row, *nearest)
        first_row += len(training[1]) - 1
    return nearest


def _word_sets(texts: list[str], id_of: Callable[[str], int]) -> tuple[Ids, Offsets]:
    vocabulary = (words := split_words(texts)).vocabulary
    ids, starts = _distinct(words.ids, words.starts, len(vocabulary))
    return np.array(list(map(id_of, vocabulary)), dtype=np.int32)[ids], starts


@njit(cache=True)
def _distinct(ids: Ids, starts: Offsets, vocabulary_size: int) -> tuple[Ids, Offsets]:
    last_text = np.full(vocabulary_size, -1)
    kept, kept_starts = np.empty_like(ids), np.zeros_like(starts)
    count = 0
    for text in range(len(starts) - 1):
        for word in ids[starts[text] : starts[text + 1]]:
            if last_text[word] != text:
                last_text[word] = text
                kept[count] = word
                count += 1
        kept_starts[text + 1] = count
    return kept[:count], kept_starts


def _rarest(words: Ids, starts: Offsets, frequency: Offsets, budget: int) -> NDArray[np.bool_]:
    """Mark each text's rarest words, until they occur in `budget` training documents."""
    marked = np.zeros(len(words), dtype=np.bool_)
    for start, end in pairwise(starts):
        counts = frequency[words[start:end]]
        order = np.argsort(counts, kind="stable")
        spent_before = np.cumsum(counts[order]) - counts[order]
        marked[start + order[spent_before < budget]] = True
    return marked


@njit(cache=True)
def _compare(
    words: Ids,
    starts: Offsets,
    postings: Offsets,
    posting_starts: Offsets,
    training_words: Ids,
    training_starts: Offsets,
    first_row: int,
    best_rows: NDArray[np.int64],
    best_jaccard: NDArray[np.float64],
) -> None:
    present = np.zeros(len(posting_starts), np.uint8)
    last_compared = np.full(len(best_rows), -1)
    for row in range(len(training_starts) - 1):
        its_words = training_words[training_starts[row] : training_starts[row + 1]]
        for word in its_words:
            present[word] = 1
        for word in its_words:
            for text in postings[posting_starts[word] : posting_starts[word + 1]]:
                if last_compared[text] == row or best_jaccard[text] == 1:
                    continue
                last_compared[text] = row
                shared = 0
                for own_word in words[starts[text] : starts[text + 1]]:
                    shared += present[own_word]
                jaccard = shared / (starts[text + 1] - starts[text] + len(its_words) - shared)
                if jaccard > best_jaccard[text]:
                    best_rows[text], best_jaccard[text] = first_row + row, jaccard
        for word in its_words:
            present[word] = 0
