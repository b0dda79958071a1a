"""Giving an uncased model's words the capitals, accents and spacing that its source has."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from pipeline.text.words import folded

_TOKEN = re.compile(r"( ?)([^\W_]+|\S)")
_JOINS_BACK, _JOINS_ON = frozenset(".,;:!?%)]'’”-/"), frozenset("([$£€‘“-/")
_CLITICS = frozenset(("s", "t", "re", "ve", "ll", "d", "m"))
_SMALL_WORD = re.compile(
    "A[nst]?|The[ym]?|Th(?:is|at|ere)|S?[Hh]e|I[tnf]|We|But|And|On|For|When|After"
)


class Spelling:
    def __init__(self, source: Sequence[str]) -> None:
        # How the source writes a word, and a word after another.
        self._words: dict[str, Counter[str]] = defaultdict(Counter)
        self._pairs: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._has_capitals = any(sentence[:1].isupper() for sentence in source)
        for sentence in source:
            tokens = [(folded(word), space, word) for space, word in _TOKEN.findall(sentence)]
            for key, _, word in tokens[:1]:
                self._words[key].setdefault(word, 0)  # its capital may be only the sentence's
            for (before, _, _), (key, space, word) in pairwise(tokens):
                self._words[key][word] += 1
                self._pairs[before, key][space + word] += 1

    def __call__(self, sentence: str) -> str:
        keys = ["", *(word for _, word in _TOKEN.findall(sentence))]
        text = "".join(self._written(*pair) for pair in pairwise(keys)).strip()
        return text[:1].upper() + text[1:] if self._has_capitals else text

    def _written(self, before: str, key: str) -> str:
        if forms := self._pairs.get((before, key)):
            return forms.most_common(1)[0][0]
        word, times_inside = (self._words.get(key) or Counter([key])).most_common(1)[0]
        is_clitic = before in ("'", "’") and key in _CLITICS
        if is_clitic or (before and not times_inside and _SMALL_WORD.fullmatch(word)):
            word = key
        joins = key in _JOINS_BACK or before in _JOINS_ON or is_clitic
        return word if joins and self._has_capitals else f" {word}"
