"""What a written sentence has that its source does not."""

import re
from collections.abc import Sequence

from pipeline.text.words import WORD, folded, stop_words

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Facts:
    def __init__(self, document: Sequence[str]) -> None:
        text = " ".join(document)
        words = map(folded, set(WORD.findall(text)))
        self._known = {word for word in words if not word.isdigit()} | _numbers(text)

    def supports(self, sentence: str) -> bool:
        """Whether it has each number, and each name: a capitalised word other than the first."""
        names = {folded(word) for word in WORD.findall(sentence)[1:] if word[0].isupper()}
        return (names - stop_words()) | _numbers(sentence) <= self._known


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "") for number in _NUMBER.findall(text)}
