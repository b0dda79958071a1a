"""A summary as the user gets it, with the sentences that it rests on."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from unicodedata import normalize

from pipeline.models import task
from pipeline.models.support import sources_of
from pipeline.summarizing.choice import Setup
from pipeline.summarizing.documents import Document
from pipeline.text.debris import ends_sentence
from pipeline.text.words import count_words

_PARAGRAPH_WORDS = 70


@dataclass(frozen=True)
class SourceSentence:
    index: int  # among the document's sentences, from 0
    text: str
    section: str | None
    page: int | None  # from 1


@dataclass(frozen=True)
class Sentence:
    text: str
    sources: list[SourceSentence]


@dataclass(frozen=True)
class Summary:
    id: str
    summary: str  # one sentence a line
    system: str
    query: str | None
    query_matched: bool | None
    uses_reference: bool
    words: int
    origin: str
    sentences: list[Sentence]

    def __str__(self) -> str:
        """As prose. A paragraph that is long enough ends where its source's section does."""
        paragraphs: list[str] = []
        before = None
        for sentence in self.sentences:
            section = sentence.sources[0].section if sentence.sources else before
            least = _PARAGRAPH_WORDS * (1 if section != before else 2)
            if paragraphs and (count_words(paragraphs[-1]) < least or self.words < 2 * least):
                gap = " " if ends_sentence(paragraphs[-1]) else "\n"  # after an item of a list
                paragraphs[-1] += gap + sentence.text
            else:
                paragraphs.append(sentence.text)
            before = section
        return "\n\n".join(paragraphs)


def described(made: task.Summary, document: Document, setup: Setup) -> Summary:
    row, pages = document.row, _Pages(document.pages)
    starts = [section["start"] for section in row["sections"]]

    def source(index: int) -> SourceSentence:
        text, section = row["sentences"][index], row["sections"][bisect_right(starts, index) - 1]
        return SourceSentence(index, text, section["heading"] or None, pages.of(text))

    supports = sources_of(made.sentences, made.sources, row["sentences"])
    return Summary(
        id=row["id"],
        summary="\n".join(made.sentences),
        system=setup.use.system,
        query=row["query"],
        query_matched=made.query_matched,
        uses_reference="reference" in setup.query_sources and bool(row["references"]),
        words=sum(map(count_words, made.sentences)),
        origin=document.origin,
        sentences=[
            Sentence(text, list(map(source, own)))
            for text, own in zip(made.sentences, supports, strict=True)
        ],
    )


class _Pages:
    """Finds a sentence by its letters alone, since cleaning changed its spaces and hyphens."""

    def __init__(self, pages: Sequence[str]) -> None:
        letters = list(map(_letters, pages))
        self._text, self._ends = "".join(letters), list(accumulate(map(len, letters)))

    def of(self, sentence: str) -> int | None:
        key = _letters(sentence)
        # A figure or a footnote may interrupt it.
        for part in (key, key[:60], key[-60:], key[:25], key[-25:]):
            if part and (at := self._text.find(part)) >= 0:
                return bisect_right(self._ends, at) + 1
        return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, normalize("NFKD", text)))
