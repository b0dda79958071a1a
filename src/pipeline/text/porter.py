"""Porter's stemmer, with the departures that NLTK makes, since rouge-score's values rest on them.

`stem_in_place` is written so that numba can compile it, and so that Python can run it without.
numba keeps it inside the loops of rouge/tokens.py: after a change here, touch that file.
"""

from functools import lru_cache, reduce
from typing import Any

_BITS = 7  # of a letter, where an ending is held as one number
_WHOLE, _PLURAL, _FROM_ADVERB, _DOUBLE_L = 0, 1, 2, 6  # steps

# Each step's least measure, and its rules. Of those whose ending a word has, only the first is
# tried. ^ is the word's start, and what stands before | stays, and counts in the measure.
_STEPS = (
    (0, "^skies>sky ^sky>sky ^dying>die ^lying>lie ^tying>tie ^news>news ^howe>howe"
        " ^innings>inning ^inning>inning ^outings>outing ^outing>outing ^cannings>canning"
        " ^canning>canning ^proceed>proceed ^exceed>exceed ^succeed>succeed"),
    (0, "ss|es> ss|> s>"),
    (1, "alli>al"),
    (1, "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble entli>ent eli>e ousli>ous"
        " ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al"
        " iviti>ive biliti>ble fulli>ful l|ogi>og"),
    (1, "icate>ic ative> alize>al iciti>ic ical>ic ful> ness>"),
    (2, "al> ance> ence> er> ic> able> ible> ant> ement> ment> ent> s|ion> t|ion> ou> ism> ate>"
        " iti> ous> ive> ize>"),
    (2, "l|l>"),
)  # fmt: skip


def _number(letters: str) -> int:
    return reduce(lambda number, letter: number << _BITS | ord(letter), letters, 0)


def _row(least: int, rule: str) -> tuple[int, ...]:
    """The ending and its mask, the least measure, the letters cut, and those added, reversed."""
    ending, added = rule.split(">")
    whole, cut = ending.replace("|", "").replace("^", "\0"), ending.rpartition("|")[2].lstrip("^")
    return _number(whole), 2 ** (_BITS * len(whole)) - 1, least, len(cut), _number(added[::-1])


RULES = [_row(least, rule) for least, rules in _STEPS for rule in rules.split()]
_FIRST_RULE = tuple(sum(len(own.split()) for _, own in _STEPS[:n]) for n in range(len(_STEPS) + 1))
_VOWELS, _KEPT_DOUBLE, _NOT_SHORT = (tuple(own) for own in (b"aeiou", b"lsz", b"wxy"))
_E, _I, _Y = b"eiy"
_IES, _IED, _EED, _ED, _ING = map(_number, ("ies", "ied", "eed", "ed", "ing"))
_NEED_E = tuple(map(_number, ("at", "bl", "iz")))


@lru_cache(maxsize=2**19)
def stem(word: str) -> str:
    letters = list(map(ord, word.lower()))
    return "".join(map(chr, letters[: stem_in_place(letters, RULES)]))


def stem_in_place(word: Any, rules: Any) -> int:
    """Rewrite the start of `word`, codes of lower-case letters, and return the stem's length."""

    def ending(size: int, letters: int) -> int:
        number = 0
        for at in range(max(size - letters, 0), size):
            number = number << _BITS | min(word[at], 127)
        return number

    def shape(size: int) -> tuple[int, int]:
        """How often a consonant follows a vowel, and the vowels of the last three, as bits."""
        measure = vowels = 0
        for at in range(size):
            is_vowel = word[at] in _VOWELS or (word[at] == _Y and at > 0 and not vowels & 1)
            measure += int(vowels & 1 == 1 and not is_vowel)
            vowels = (vowels << 1 | int(is_vowel)) & 7
        return measure, vowels

    def is_short(size: int, vowels: int) -> bool:
        return vowels == 0b010 and (size == 2 or word[size - 1] not in _NOT_SHORT)

    def without_ed_or_ing(size: int) -> int:
        three = ending(size, 3)
        if three == _IED:
            return size - (1 if size == 4 else 2)
        if three == _EED:
            return size - int(shape(size - 3)[0] > 0)
        rest = size - (3 if three == _ING else 2 if ending(size, 2) == _ED else 0)
        measure, vowels = shape(rest if rest < size else 0)
        if not (measure or vowels):
            return size
        if rest > 1 and word[rest - 1] == word[rest - 2] and not vowels & 1:
            return rest - int(word[rest - 1] not in _KEPT_DOUBLE)
        if ending(rest, 2) in _NEED_E or (measure == 1 and is_short(rest, vowels)):
            word[rest] = _E
            return rest + 1
        return rest

    size = len(word)
    for step in range(_DOUBLE_L + 1 if size > 2 else 0):
        if step == _PLURAL and ending(size, 3) == _IES:
            size -= 1 if size == 4 else 2
            continue
        if step == _FROM_ADVERB:
            size = without_ed_or_ing(size)
            if size > 2 and word[size - 1] == _Y and not shape(size - 1)[1] & 1:
                word[size - 1] = _I
        if step == _DOUBLE_L and word[size - 1] == _E:
            measure, vowels = shape(size - 1)
            size -= int(measure > 1 or (measure == 1 and not is_short(size - 1, vowels)))
        last = ending(size, 9)
        for at in range(_FIRST_RULE[step], _FIRST_RULE[step + 1]):
            if last & rules[at][1] == rules[at][0]:
                least, cut, added = rules[at][2], rules[at][3], rules[at][4]
                if shape(size - cut)[0] >= least:
                    size -= cut
                    while added:
                        word[size], size, added = added & 127, size + 1, added >> _BITS
                if step == _WHOLE:
                    return size
                break
    return size
