"""Finding records whose text or summary is not what it should be."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.text.words import content_words

_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_LINKS = re.compile(r"https?://\S+|\[url\]")
_MIN_CHUNKS_TO_JUDGE = 20
_MIN_WORD_SHARE = 0.2  # papers full of formulas have 0.4
_MIN_PAPER_SUMMARY_WORDS = 20

# Set on LongSumm's training split; docs/data.md has the counts.
_MIN_PAIRS_TO_JUDGE = 100
_MIN_PAIR_SHARE = 0.08
_MIN_SHARED_PHRASES = 3


class Fault(NamedTuple):
    reason: str
    detail: str


def text_fault(text: str) -> Fault | None:
    # Nearly every text shows in its first lines that it is made of words.
    for sample in (text[:500], text):
        chunks = sample.split()
        words = sum(1 for chunk in chunks if _TWO_LETTERS.search(chunk))
        if len(chunks) < _MIN_CHUNKS_TO_JUDGE or words >= _MIN_WORD_SHARE * len(chunks):
            return None
    return Fault("gibberish", f"{words / len(chunks):.0%} of the text is words")


def summary_fault(summary: str, text: str, is_paper: bool) -> Fault | None:
    if not any(map(str.isalnum, _LINKS.sub("", summary))):
        return Fault("stub summary", "only a link or punctuation")
    if not is_paper:
        return None  # a short summary may fairly share nothing with its text
    if (words := len(summary.split())) < _MIN_PAPER_SUMMARY_WORDS:
        return Fault("stub summary", f"{words} words")
    pairs = _ngrams(_stems(summary), 2)
    if len(pairs) < _MIN_PAIRS_TO_JUDGE:
        return None
    share = len(pairs & _ngrams(_stems(text), 2)) / len(pairs)
    if share >= _MIN_PAIR_SHARE:
        return None
    phrases = len(_ngrams(_plain_words(summary), 4) & _ngrams(_plain_words(text), 4))
    if phrases >= _MIN_SHARED_PHRASES:
        return None
    return Fault(
        "summary of another paper",
        f"the paper has {share:.0%} of its word pairs and {phrases} of its four-word phrases",
    )


def _stems(text: str) -> list[str]:
    return [word[:6] for word in content_words(text) if len(word) > 2]


def _plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _ngrams(words: Sequence[str], n: int) -> set[tuple[str, ...]]:
    return set(zip(*(words[offset:] for offset in range(n)), strict=False))
