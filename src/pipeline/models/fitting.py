"""Choosing from a ranking so that the summary has the wanted length."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from math import ceil, floor

from pipeline.config import Length
from pipeline.models.task import take
from pipeline.text.words import count_words

_TOLERANCE = 0.15
_SPARE_SENTENCES = 60


def is_near(words: int, length: Length) -> bool:
    return not length.words or abs(words - length.words) <= _TOLERANCE * length.words


def fit(
    sentences: Sequence[str],
    best_first: Iterable[int],
    length: Length,
    needs: Callable[[int], int | None] = lambda _: None,
) -> list[int]:
    """The best sentences that come near the length. `needs` names one that another cannot lack."""
    if not (words := length.words):
        return take(sentences, best_first, length)
    sizes: dict[int, int] = {}
    total = 0
    for index in best_first:
        sizes[index] = count_words(sentences[index])
        total += sizes[index]
        if total > 2 * words and len(sizes) > _SPARE_SENTENCES:
            break
    for tolerance in (_TOLERANCE * 2 / 3, _TOLERANCE):
        low, high = ceil(words * (1 - tolerance)), floor(words * (1 + tolerance))
        if taken := _within(sizes, words, low, high, needs):
            return taken
    return take(sentences, sizes, length)


def _within(
    sizes: dict[int, int], words: int, low: int, high: int, needs: Callable[[int], int | None]
) -> list[int]:
    """Each sentence in turn is taken, if later ones can then still bring the total into range."""
    # Bit n of reachable[k] says that some of the sentences after the k-th have n words together.
    mask = (2 << high) - 1
    sums = accumulate(
        reversed(sizes.values()), lambda bits, n: (bits | bits << n) & mask, initial=1
    )
    reachable = list(sums)[-2::-1]
    taken: dict[int, None] = {}
    total = 0
    for (index, size), later in zip(sizes.items(), reachable, strict=True):
        if total >= low and total + size / 2 > words:
            break
        room, lack = high - total - size, max(low - total - size, 0)
        has_context = (needed := needs(index)) is None or needed in taken
        if has_context and room >= 0 and (later & (2 << room) - 1) >> lack:
            taken[index], total = None, total + size
    return list(taken) if total >= low else []
