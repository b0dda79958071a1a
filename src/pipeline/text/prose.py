"""Which sentences can be read out of their context, in a summary."""

import re
from collections.abc import Sequence

from pipeline.text.debris import ends_sentence, is_debris, without_citations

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

_MIN_SUMMARY_WORDS = 5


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
    text = without_citations(sentence)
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
