"""What a question in plain words asks about."""

import re
from functools import cache

from pipeline.text.porter import stem
from pipeline.text.words import WORD, stop_words

# These say that a summary is wanted, and not of what.
_REQUESTS = "summary summarize summarise overview gist tl dr tldr recap outline takeaway explain"
_GENERAL = f"""{_REQUESTS}
    brief short describe tell
    main key general overall entire important major central point idea topic theme message
    content subject happen discuss discussion said talk mention cover think thought know
    need want like going document text article paper story report meeting file page post piece book
    transcript essay author nutshell sum provide write word sentence paragraph work
"""
_MOST_WORDS = 200  # a table of each in each sentence has to fit in memory
_CLITICS = frozenset(("s", "t", "d", "m", "ll", "re", "ve", "don", "didn", "doesn", "isn", "wasn"))


def asked_about(query: str) -> list[str]:
    """Its specific words; none if it is a general question, such as "What is this about?"."""
    query = re.sub(r"(?i)\b(?:in|under) \d+ (?=words|sentences)", "", query)
    stop, shouts = stop_words() | _CLITICS, query.isupper()
    is_topic = len(WORD.findall(query)) == 1  # "keys" or "meeting", alone, is what is wanted
    general = _stems(_REQUESTS if is_topic else _GENERAL)
    specific = [
        word
        for word in WORD.findall(query)
        if stem(word.lower()) not in general
        and (word.lower() not in stop or (word.isupper() and len(word) > 1 and not shouts))  # US
    ]
    return list(dict.fromkeys(specific))[:_MOST_WORDS]


@cache
def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))
