"""What a written sentence has that its source does not."""

import re
from collections.abc import Sequence

from pipeline.text.words import WORD, folded, stop_words

_NUMBER = re.compile(r"(?:([$£€¥₹]) ?)?(\d+(?:[.,]\d+)*)")


class Facts:
    def __init__(self, document: Sequence[str]) -> None:
        text = " ".join(document)
        self._spellings = set(WORD.findall(text))
        self._words = {folded(word) for word in self._spellings if not word.isdigit()}
        self._numbers = _numbers(text)

    def supports(self, sentence: str) -> bool:
        """Whether it has each number and sum, and each capitalised word other than the first."""
        names = {folded(word) for word in WORD.findall(sentence)[1:] if word[0].isupper()}
        return names - stop_words() <= self._words and _numbers(sentence) <= self._numbers

    def spells(self, sentence: str) -> bool:
        """Whether each word that it has is written alike, but for the case of its first letter."""
        return all(
            {word, word[0].swapcase() + word[1:]} & self._spellings
            for word in WORD.findall(sentence)
            if folded(word) in self._words and word.lower() not in stop_words()
        )


def _numbers(text: str) -> set[str]:
    """Each with its currency, and without."""
    found = _NUMBER.findall(text)
    return {own + number.replace(",", "") for sign, number in found for own in ("", sign)}
