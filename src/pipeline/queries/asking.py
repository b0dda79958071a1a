"""What a question in plain words asks about."""

import re
from functools import cache

from pipeline.rouge.tokens import stemmer
from pipeline.text.words import stop_words

_WORD = re.compile(r"[^\W_]+")
# These say that a summary is wanted, and not of what.
_GENERAL = """
    summary summarize summarise overview gist tl dr tldr recap outline brief short explain describe
    tell main key general overall entire important major central point idea topic theme message
    takeaway content subject happen discuss discussion said talk mention cover think thought know
    need want like going document text article paper story report meeting file page post piece book
    transcript essay author nutshell sum provide write word sentence paragraph
"""
_CLITICS = frozenset(("s", "t", "d", "m", "ll", "re", "ve", "don", "didn", "doesn", "isn", "wasn"))


def terms_of(text: str) -> list[str]:
    """The stems of its words and numbers, without stop words. US and IT are none."""
    stem, stop, shouts = stemmer(), stop_words(), text.isupper()
    return [
        stem(lower)
        for word in _WORD.findall(text)
        if (lower := word.lower()) not in _CLITICS
        and (lower not in stop or (word.isupper() and len(word) > 1 and not shouts))
    ]


def asked_about(query: str) -> list[str]:
    """Its distinct terms; none if it is a general question, such as "What is this about?"."""
    query = re.sub(r"(?i)\b(?:in|under) \d+ (?=words|sentences)", "", query)
    return [term for term in dict.fromkeys(terms_of(query)) if term not in _general_terms()]


@cache
def _general_terms() -> frozenset[str]:
    return frozenset(map(stemmer(), _GENERAL.split()))
