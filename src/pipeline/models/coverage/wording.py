"""A document's sentences as a summary would show them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.text.prose import fit_for_summary, leans_back
from pipeline.text.words import count_words, stop_words

_SPEAKER = re.compile(
    r"([A-Z][\w.'’-]*(?: (?:[A-Z\d][\w.'’-]*|[a-z]{2,3}\b)){0,5}(?: \([^()]*\))?): "
)
_CITATION = re.compile(
    r""" (?:\ |(?<=\.))\[\d[\d,;–\ -]{0,60}\]
       | \ \((?=[A-Z]|e\.g|see|cf)[^()]{0,200}?(?:[a-z]\.?,|al\.)\ (?:19|20)\d\d[a-z]?\)
       | \ \[(?=[A-Z])[^][]{0,200}?(?:[a-z]\.?,|al\.)\ (?:19|20)\d\d[a-z]?\]""",
    re.VERBOSE,
)
_LEAST_TURNS = 8
_FILLER = re.compile(
    r"(?:, )?(?<![\w-])(?<!\d )(?:[Uu][mh]+|[Uu]h-huh|[Mm]m+(?:-hmm)?|[Hh]mm+|[Ee]rm?|[AaEeOo]h)"
    r"(?![\w-])[,.]?|, (?:you know|I mean|like),|\b(?:I mean|[Yy]ou know),"
    r"|(?<!\S)\w+-(?= (?!-|and |or |to ))"  # a word that was broken off
)
# A lone consonant, or the start of the next word.
_FALSE_START = re.compile(r"(?<!\S)(?<!\d )(?:[b-df-hj-np-tv-w] |([A-Za-z]{2,5}) (?=(?i:\1)[a-z]))")
_STAMMER = re.compile(r"\b(?!had had|that that)((?:[\w']+ ){1,4})(?:\1)+", re.IGNORECASE)
_OPENER = re.compile(
    r"(?:(?:and|so|but|well|okay|ok|yeah|yes|right|'kay|alright|then)\b[, ]*)+", re.I
)
_LEAST_SPOKEN_WORDS = 8
_LOOKS_ELSEWHERE = re.compile(
    r"""\b(?:(?:sub)?section|sec\.|figure|fig\.|table|equation|eqn?\.|appendix|algorithm)s?\ ?\(?\d
      | \b(?:described|discussed|mentioned|shown|defined|noted|see)\ (?:above|below|earlier|later)
      | \b(?:the\ (?:above|following|appendix|supplementary)|as\ follows)\b
      | \((?:19|20)\d\d[a-z]?[);,] | [=≈∈∼∀] | \ (?:in|by|of|from|to|and|as|see)[,.](?:\ |$)
      | ^(?:In|By|From|As\ in|Following|Unlike)[,.] | ^(?:Denote|Define|Consider|Suppose|Recall)\b
      | ^(?:In|Out)put: | ^(?:[B-HJ-Z]|The\ \w+\ [b-z])\ (?:is|are|in)\b
      | \b(?:on\ the\ (?:left|right)|in\ the\ middle)[,.] | [;:]\ (?:and\ )?\d\.$""",
    re.VERBOSE,
)
_TEASER = re.compile(r"(?i:watch|read(?: more)?|related|see also): ")
# CNN/DailyMail ends a line that had no full stop, such as a link, with a spaced one.
_ADDED_STOP = re.compile(r"[A-Z][^,]{,80}\w \.$")
_ALSO_LEANS = re.compile(
    r"""(?:Moreover|Further(?:more)?|Also|Additionally|Besides|Now|Next|Again|Still|Rather
        |In\ (?:addition|particular|fact|turn),|What.s\ more|The\ same|The\ other|Another)\b
      | [A-Z]\S*\ (?:\S+\ ){0,2}
        (?:however|therefore|these|such(?!\ as)|this(?!\ (?:paper|work|article|study|report)))\b""",
    re.VERBOSE,
)
# A list's number, and what a citation leaves behind.
_LEFT_OVER = re.compile(r"^\(?\d{1,2}[.)] (?=[A-Z])|(?<=\w) (?=, )| \((?:e\.g\.|see|cf\.),? ?\)")


class Wording(NamedTuple):
    texts: list[str]
    fit: list[bool]  # for a summary
    leans: list[bool]  # on the sentence before
    speakers: list[str] | None = None


def wording_of(sentences: Sequence[str]) -> Wording:
    speakers = _speakers(sentences)
    wording = _spoken(sentences, speakers) if speakers else _written(sentences)
    seen = set()
    for at, text in enumerate(map(str.lower, wording.texts)):
        wording.fit[at] &= text not in seen
        seen.add(text)
    return wording


def _written(sentences: Sequence[str]) -> Wording:
    """Those that are fit lose their citations."""
    bare, fit = list(map(_bare, sentences)), fit_for_summary(sentences)
    is_tokenised = sum(text.endswith(" .") for text in bare) > len(bare) / 2
    stricter = [
        ok and is_complete(own) and (is_tokenised or not _ADDED_STOP.match(own))
        for ok, own in zip(fit, bare, strict=True)
    ]
    texts = [bare[at] if stricter[at] else own for at, own in enumerate(sentences)]
    leans = [False, *map(needs_context, texts[1:])]
    return Wording(texts, stricter if any(stricter) else fit, leans)


def needs_context(sentence: str) -> bool:
    return leans_back(sentence) or bool(_ALSO_LEANS.match(sentence))


def is_complete(sentence: str) -> bool:
    is_half_quoted = sentence.count('"') % 2 or sentence.count("“") != sentence.count("”")
    return not (is_half_quoted or _TEASER.match(sentence) or _LOOKS_ELSEWHERE.search(sentence))


def _bare(sentence: str) -> str:
    return sentence if sentence.islower() else _LEFT_OVER.sub("", _CITATION.sub("", sentence))


def _speakers(sentences: Sequence[str]) -> list[str] | None:
    """Who says each sentence, if the text is a transcript."""
    labels = [found[1] if (found := _SPEAKER.match(text)) else "" for text in sentences]
    turns = Counter(filter(None, labels))
    recurring = [count for count in turns.values() if count > 2]
    is_mail = "Subject" in turns or "From" in turns
    if is_mail or len(recurring) < 2 or sum(recurring) < max(_LEAST_TURNS, len(sentences) / 20):
        return None
    speakers = [""]
    for label in labels:
        speakers.append(label or speakers[-1])
    return speakers[1:]


def _spoken(sentences: Sequence[str], speakers: list[str]) -> Wording:
    """Each under its speaker's name, without fillers and stammers."""
    texts, fit = [], []
    for sentence, speaker in zip(sentences, speakers, strict=True):
        said = sentence.removeprefix(f"{speaker}: ")
        plain = _FALSE_START.sub(_if_a_word, " ".join(_FILLER.sub(" ", said).split()))
        plain = _STAMMER.sub(r"\1", plain).lstrip(", ")
        plain = plain[opener.end() :] if (opener := _OPENER.match(plain)) else plain
        plain = re.sub(r" (?=[,.?!](?: |$))", "", plain)
        is_whole = count_words(plain) >= _LEAST_SPOKEN_WORDS and plain.endswith((".", "!"))
        said = plain[0].upper() + plain[1:] if is_whole else said
        texts.append(f"{speaker}: {said}" if speaker else said)
        fit.append(is_whole)
    return Wording(texts, fit if any(fit) else [True] * len(fit), [False] * len(fit), speakers)


def _if_a_word(start: re.Match[str]) -> str:
    return start[0] if start[1] and start[1].lower() in stop_words() else ""  # be better
