"""Telling sentences from what a paper's parse mixes into them."""

import re
from collections.abc import Sequence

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
_BOILERPLATE = re.compile(
    r"^Copyright |\bPermission to (?:make digital|copy)|\bISBN\b|\w@[\w-]+\.\w|\barXiv:"
)
_POINTER = re.compile(
    r"""\b(?:(?:Figure|Fig|Table|Tab|Section|Sec|Equation|Eqn|Eq|Algorithm|Appendix|Lemma|Theorem)s?
            \.?\ ?\(?(?:\d|[A-Z]\b|[IVX]+\b)
        |(?i:(?:next|previous|following|this)\ (?:sub)?section
            |(?:rest|remainder)\ of\ th(?:e|is)\ paper|as\ follows\.|the\ figure\b))
      |§|\[url\]""",
    re.VERBOSE,
)
_MATHEMATICS = re.compile("^Let |[∑∏∫∂]")
# A parse runs a paragraph's heading into its first sentence: "Training We use Adam."
_RUN_IN_HEADING = re.compile(r"(?:[\w-]+ ){1,6}(?:We|In|The|To|Our|For|This) (?:[a-z]|[A-Z]{2})")
_LOWER_CASE_WORD = re.compile(
    r" (?!with |from |over |into |using )[a-z]{4}| (?:is|are|was|has|we) "
)
_LEANS_BACK = re.compile(
    r"""(?:However|Instead|Thus|Therefore|Hence|Consequently|Otherwise|Similarly|Likewise|Conversely
        |Nevertheless|Nonetheless|But|So|Yet|Then|Here|There,|That\ is|Second(?:ly)?|Third(?:ly)?
        |As\ a\ result|In\ contrast|On\ the\ other\ hand|In\ other\ words|In\ (?:this|that)\ case
        |For\ (?:example|instance)|To\ (?:do|achieve|address)\ (?:this|so)|To\ this\ end
        |By\ contrast|Specifically|Finally|Lastly|The\ (?:second|third)
        |(?:In\ t|T)he\ (?:former|latter)|They|Their|These|Those|Such|Both|He|She|His|Her|Its
        |This(?!\ (?:paper|work|article|study|report))
        |It(?!\ is\ \w+\ (?:to|that)\b))(?![\w-])""",
    re.VERBOSE,
)

_MIN_WORD_SHARE = 0.6
_MAX_RUN = 5  # of symbols and bare numbers: more is a formula or a table's row
_MIN_WORDS, _MIN_SUMMARY_WORDS = 2, 5


def is_debris(sentence: str) -> bool:
    """A formula, a table's row, a line of a bibliography, or a stray scrap."""
    if len(_OTHER_SCRIPT.findall(sentence)) > len(sentence) / 4:
        return False
    if len(_NEIGHBOURING_CELLS.findall(sentence)) > 1:
        return True
    text = _CITATION.sub("", sentence)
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


def leans_back(sentence: str) -> bool:
    """It opens with a word such as "However" or "This", and needs the sentence before it."""
    return bool(_LEANS_BACK.match(sentence))


def fit_for_summary(sentences: Sequence[str]) -> list[bool]:
    """Those that stand alone or, where few do, as in lower-case text, all but the debris."""
    fit = list(map(stands_alone, sentences))
    if sum(fit) <= len(fit) / 4:
        fit = [not is_debris(sentence) for sentence in sentences]
    return fit if any(fit) else [True] * len(fit)


def stands_alone(sentence: str) -> bool:
    """Fit for a summary: a whole statement, and no caption, notice, pointer or debris."""
    text = _CITATION.sub("", sentence)
    first = text.lstrip("\"'“‘").partition(" ")[0]
    return (
        ends_sentence(text)
        and not text.endswith("?")
        and text.count(" ") + 1 >= _MIN_SUMMARY_WORDS
        and first[:1].isalnum()
        and not (first.islower() and first.isalpha())
        and text.count("(") == text.count(")")
        and not (_BOILERPLATE.search(text) or _POINTER.search(text))
        and not (_MATHEMATICS.search(text) or _RUN_IN_HEADING.match(text))
        and bool(_LOWER_CASE_WORD.search(text))  # or else it is a title
        and not is_debris(sentence)
    )
