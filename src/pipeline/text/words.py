"""Counting words, and telling content words from stop words."""

import re
import runpy
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_SPACED_WORD = re.compile(r"[^\W_]\S*")
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"  # which stand without spaces
WORD = re.compile(rf"[{_IDEOGRAPHS}]|[^\W_{_IDEOGRAPHS}]+")
# A dotted abbreviation (u.s.), or a run of letters and digits with its clitic (don't, town's).
_TOKEN = re.compile(
    r"((?:[a-z]\.){2,}|[^\W_]+?(?=n['’]t\b)|[^\W_]+)(?:n?['’](?:[tsdm]|re|ve|ll)\b)?"
)


def count_words(text: str) -> int:
    """Words between spaces. Free-standing punctuation, as in tokenised text, does not count."""
    return len(_SPACED_WORD.findall(text))


def folded(word: str) -> str:
    """In lower case, without accents."""
    if word.isascii():
        return word.lower()
    return "".join(
        c for c in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(c)
    )


@cache
def stop_words() -> frozenset[str]:
    """spaCy's English list, read from its file because importing spaCy takes seconds."""
    spacy = find_spec("spacy")
    assert spacy and spacy.origin
    source = Path(spacy.origin).parent / "lang" / "en" / "stop_words.py"
    # Tokenised text splits won't into wo and n't.
    return frozenset(runpy.run_path(str(source))["STOP_WORDS"]) | {"wo"}


def content_words(text: str) -> list[str]:
    """The lower-cased words of two or more characters that start with a letter, less stop words."""
    stop = stop_words()
    return [
        word
        for word in _TOKEN.findall(text.lower())
        if len(word) > 1 and word[0].isalpha() and word not in stop
    ]
