"""Rejoining the words that a line break split, by the evidence of the document's own words."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from pipeline.text.words import stop_words

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]+")
_HYPHEN_AT_BREAK = re.compile(
    r"(?<![^\W_])(?P<head>[^\W_]++)-(?P<gap>[ \t]*+\n\s*+| )(?P<tail>[^\W_]++)"
)
_NEIGHBOURS = re.compile(r"(?<![\w'’-])(?P<head>[A-Za-z][a-z]++)\s(?=(?P<tail>[a-z]{2,}+)\b)")
_SHORTEST_JOINED = 7  # shorter ones are too often two words: "may be", "in to"
_COMPOUNDING = frozenset({"self", "well", "cross", "half"})
_SUSPENDING = frozenset({"and", "or", "to"})  # as in "on- and off-screen"


def mend_words(texts: Sequence[str], word_list: Container[str] = ()) -> list[str]:
    """`texts` are the parts of one document."""
    unbroken = _HYPHEN_AT_BREAK.sub(" ", "\n".join(texts)).lower()
    spellings, words = Counter(_WORD.findall(unbroken)), Counter(_LETTERS.findall(unbroken))

    def is_word(letters: str, uses: int = 1) -> bool:
        return words[letters] >= uses or letters in word_list

    def at_hyphen(found: re.Match[str]) -> str:
        head, tail = found["head"].lower(), found["tail"].lower()
        solid, hyphenated = found["head"] + found["tail"], f"{found['head']}-{found['tail']}"
        if is_word(head + tail):
            return solid if words[head + tail] >= spellings[f"{head}-{tail}"] else hyphenated
        if tail in _SUSPENDING or (found["gap"] == " " and not spellings[f"{head}-{tail}"]):
            return f"{found['head']}- {found['tail']}"
        if head == found["head"] and not (is_word(head) or found["tail"][0].islower()):
            return f"{head}-\n\n{found['tail']}"  # a footnote or a page number has cut in
        is_compound = (
            (len(head) > 2 and len(tail) > 2 and is_word(head) and is_word(tail))
            or (head in _COMPOUNDING and len(tail) > 3)
            or (found.string.endswith("-", 0, found.start()) and head in stop_words())
        )
        reads_as_one = solid.isalpha() and (solid[1:].islower() or solid.isupper())
        return solid if reads_as_one and not is_compound else hyphenated

    def at_space(found: re.Match[str]) -> str:
        head, tail = found["head"].lower(), found["tail"]
        joins = len(head + tail) >= _SHORTEST_JOINED and is_word(head + tail)
        joins = joins and head not in stop_words()
        # Each half has been counted once, here.
        return found["head"] if joins and not (is_word(head, 2) or is_word(tail, 2)) else found[0]

    return [_NEIGHBOURS.sub(at_space, _HYPHEN_AT_BREAK.sub(at_hyphen, text)) for text in texts]
