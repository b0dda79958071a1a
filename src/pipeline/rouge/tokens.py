"""Text to integer tokens, by rouge-score's rules: runs of a-z and 0-9, Porter-stemmed."""

import string
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from pipeline.text import porter

Ids = NDArray[np.int32]
Offsets = NDArray[np.int64]
Letters = NDArray[np.uint8]

_SPACE = ord(" ")
_KEPT = (string.ascii_lowercase + string.digits).encode()
_OTHERS_TO_SPACE = bytes(byte if byte in _KEPT else _SPACE for byte in range(256))
_LONGEST_UNSTEMMED = 3
_BASE, _MIXER = np.uint64(131), np.uint64(0x2545F4914F6CDD1D)
_EXACTLY_HASHED = 9  # letters: the base to that power fits in 64 bits
_RULES = np.array(porter.RULES)
_stem_in_place = njit(cache=True)(porter.stem_in_place)


class Tokens(NamedTuple):
    """Text i has the tokens ids[starts[i]:starts[i + 1]], each an index into `vocabulary`."""

    ids: Ids
    starts: Offsets
    spellings: Letters  # each followed by a space

    @property
    def vocabulary(self) -> list[str]:
        return self.spellings.tobytes().decode().split()


def split_words(texts: Sequence[str]) -> Tokens:
    """Tokens before stemming."""
    return _words_by_line(_as_lines(texts))


def tokenize(texts: Sequence[str]) -> Tokens:
    return tokenize_lines(_as_lines(texts))


def tokenize_lines(lines: str) -> Tokens:
    """Each line, with its line break, is a text."""
    ids, starts, spellings = _words_by_line(lines)
    _stem_each(spellings, _RULES)
    stems, _, spellings = _numbered(spellings, np.array([len(spellings)]))
    return Tokens(stems.take(ids), starts, spellings)


def _as_lines(texts: Sequence[str]) -> str:
    return "".join(text.replace("\n", " ") + "\n" for text in texts)


def _words_by_line(lines: str) -> Tokens:
    letters = bytearray(lines.lower(), "ascii", "replace")
    ends = np.flatnonzero(np.frombuffer(letters, np.uint8) == ord("\n")) + 1
    return Tokens(*_numbered(np.frombuffer(letters.translate(_OTHERS_TO_SPACE), np.uint8), ends))


@njit(cache=True)
def _numbered(letters: Letters, ends: Offsets) -> tuple[Ids, Offsets, Letters]:
    """The words of texts that each end with a space, numbered in the order of first sight."""
    ids, starts = np.empty(len(letters) // 2, np.int32), np.zeros(len(ends) + 1, np.int64)
    spellings, spelt_at = np.empty_like(letters), np.empty(len(ids) + 1, np.int64)
    size = 64
    while size < len(ids) // 16:
        size *= 2
    slots, hashes = np.full(size, -1, np.int32), np.empty(len(ids), np.uint64)
    spelt_at[0] = count = distinct = at = 0
    for text in range(len(ends)):
        while at < ends[text]:
            first, hashed = at, np.uint64(0)
            while letters[at] != _SPACE:
                hashed = hashed * _BASE + letters[at]
                at += 1
            at += 1
            if at - first == 1:
                continue
            slot = _slot(hashed, len(slots))
            while slots[slot] >= 0:
                word = slots[slot]
                own = spelt_at[word]
                if hashes[word] == hashed and spelt_at[word + 1] - own == at - first:
                    same = 0 if at - first > _EXACTLY_HASHED + 1 else at - first
                    while first + same < at and spellings[own + same] == letters[first + same]:
                        same += 1
                    if first + same == at:
                        break
                slot = (slot + 1) & (len(slots) - 1)
            if slots[slot] < 0:
                for letter in range(at - first):
                    spellings[spelt_at[distinct] + letter] = letters[first + letter]
                spelt_at[distinct + 1] = spelt_at[distinct] + at - first
                slots[slot], hashes[distinct] = distinct, hashed
                distinct += 1
            ids[count] = slots[slot]
            count += 1
            if 2 * distinct > len(slots):
                slots = _slots(hashes[:distinct], 4 * len(slots))
        starts[text + 1] = count
    return ids[:count], starts, spellings[: spelt_at[distinct]]


@njit(cache=True)
def _slots(hashes: NDArray[np.uint64], size: int) -> Ids:
    slots = np.full(size, -1, np.int32)
    for word, hashed in enumerate(hashes):
        slot = _slot(hashed, size)
        while slots[slot] >= 0:
            slot = (slot + 1) & (size - 1)
        slots[slot] = word
    return slots


@njit(cache=True)
def _slot(hashed: np.uint64, size: int) -> int:
    return int(np.int64(hashed * _MIXER >> np.uint64(32))) & (size - 1)


@njit(cache=True)
def _stem_each(spellings: Letters, rules: Offsets) -> None:
    first = 0
    for at in range(len(spellings)):
        if spellings[at] == _SPACE:
            if at - first > _LONGEST_UNSTEMMED:
                spellings[first + _stem_in_place(spellings[first:at], rules) : at] = _SPACE
            first = at + 1
