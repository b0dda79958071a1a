"""The second paper's cleaning of parsed papers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.datasets.textfiles import read_lines
from pipeline.errors import GistmillError
from pipeline.text.broken_words import mend_words
from pipeline.text.cleaning import URL
from pipeline.text.debris import is_debris
from pipeline.text.sentences import split_sentences

# arXiv's stamp runs up the margin, and parsers read it a few characters at a time.
_STAMP = re.compile(
    r"\bar\s+X\s+iv\s+:[\d\s.v]{0,30}"
    r"(?:\[[^\]]{1,30}\](?:[\d\s]{1,8}[A-Za-z\s]{3,8}(?:\s*\d){4})?)?"
)
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ffℎℓ]")
_PLAIN_SIGNS = str.maketrans("−‐‑∗∼′", "---*~'")
_UNUSUAL = re.compile(r"[^\w -~]")
_STRAY_ACCENTS = re.compile("(?<![^ ])[\u0300-\u036f]+")
# Signs and marks stay, since a sentence would say something else without them.
_ORNAMENTS, _SPECIAL_CATEGORIES, _UNITS = "•†‡¶◦∙", ("So", "Sk", "Cf", "Co", "Cn", "Me"), "°℃℉"
_LIST_MARK = re.compile(r"^[-*·–] ")
_LISTABLE = re.compile(r"(?<![\w\['’])[^\W\d_]{2,}+(?![\w'’])")


@dataclass
class PaperCleaner:
    word_list: frozenset[str] = frozenset()
    counts: Counter[str] = field(default_factory=Counter)

    def __call__(self, texts: Sequence[str]) -> list[list[str]]:
        """The sentences of each of a paper's sections."""
        texts = [_STYLED_LETTER.sub(_plain_letter, _STAMP.sub(" ", text)) for text in texts]
        sections = []
        for text in mend_words(texts, self.word_list):
            sentences = split_sentences(URL.sub("[url]", text))
            prose = [self._plain(sentence) for sentence in sentences if not is_debris(sentence)]
            self.counts["debris sentences"] += len(sentences) - len(prose)
            sections.append(list(filter(None, prose)))
        return sections

    def _plain(self, sentence: str) -> str:
        sentence = re.sub("\u0338 ?=", "≠", sentence.translate(_PLAIN_SIGNS))  # as TeX draws it
        sentence = _UNUSUAL.sub(_unless_special, _STRAY_ACCENTS.sub("", sentence))
        if self.word_list:
            sentence = _LISTABLE.sub(self._if_listed, sentence)
        return _LIST_MARK.sub("", " ".join(sentence.split()))

    def _if_listed(self, word: re.Match[str]) -> str:
        if word[0].lower() in self.word_list:
            return word[0]
        self.counts["unlisted words"] += 1
        return ""


def cleaner_for(word_list: str | None) -> PaperCleaner:
    return PaperCleaner(read_word_list(Path(word_list).expanduser()) if word_list else frozenset())


def read_word_list(path: Path) -> frozenset[str]:
    words = frozenset(
        word for line in read_lines(path) for word in re.findall(r"[^\W\d_]+", line.lower())
    )
    if not words:
        raise GistmillError(f"{path}: the word list has no words")
    return words


def _unless_special(found: re.Match[str]) -> str:
    is_special = found[0] in _ORNAMENTS or unicodedata.category(found[0]) in _SPECIAL_CATEGORIES
    return "" if is_special and found[0] not in _UNITS else found[0]


def _plain_letter(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", letter[0])
