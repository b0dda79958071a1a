"""Telling sentences from what a paper's parse mixes into them."""

import re

_CITATION = re.compile(
    r" ?(?:\[\d[\d,;– -]{0,60}\]|\([^()]{0,200}?[A-Za-z.],? (?:19|20)\d\d[a-z]?\))"
)
_WORD = re.compile(
    r"""[(\[“"‘']*+(?:[^\W\d_]{2}[\w'’/.&+–—-]*+|[aAI]|e\.g\.|i\.e\.|[A-Z\d]{1,3}-[^\W\d_]{2,}+)
        [)\]”"’'.,;:?!]*+""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)]*$")
_LINKING_WORD = re.compile(
    r"\b(?:an?|the|of|to|in|on|for|with|by|and|or|is|are|be|we|it|that|as)\b"
)
_BIBLIOGRAPHY = re.compile(
    r"""^(?:References\ )?\[\d+\]\ [A-Z]\. | ,\ (?:pages|pp\.)\ \d+\ ?[–-]
      # Authors or a venue, unless an ordinary word shows that it is a sentence.
      | ^(?=(?:[A-Z]\.[ -]?){1,3}[A-Z][\w-]+(?:,|\ and)\ [A-Z]\.
            |In\ [A-Z].{0,150},\ (?:19|20)\d\d\.(?:\ \[\d+\])?$)(?!.*\ [a-z]{5})""",
    re.VERBOSE,
)
_NEIGHBOURING_CELLS = re.compile(r"\d\.\d+%? (?=\d+\.\d)")
# From Hebrew to Korean: scripts whose words the patterns here cannot tell.
_OTHER_SCRIPT = re.compile("[\u0590-\u1cff\u3040-\ud7af]")

_MIN_WORDS, _MIN_WORD_SHARE = 2, 0.6
_MAX_RUN = 5  # of symbols and bare numbers: more is a formula or a table's row


def is_debris(sentence: str) -> bool:
    """A formula, a table's row, a line of a bibliography, or a stray scrap."""
    if len(_OTHER_SCRIPT.findall(sentence)) > len(sentence) / 4:
        return False
    if len(_NEIGHBOURING_CELLS.findall(sentence)) > 1:
        return True
    text = without_citations(sentence)
    chunks = text.split()
    words = run = 0
    for chunk in chunks:
        is_word = bool(_WORD.fullmatch(chunk))
        words += is_word
        run = 0 if is_word else run + (not chunk.endswith(","))
        if run > _MAX_RUN:
            return True
    if words < max(_MIN_WORDS, _MIN_WORD_SHARE * len(chunks)):
        return True
    is_cells = not (ends_sentence(text) or text.endswith(":") or _LINKING_WORD.search(text))
    return is_cells or bool(_BIBLIOGRAPHY.search(sentence))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text))


def without_citations(sentence: str) -> str:
    return _CITATION.sub("", sentence)
