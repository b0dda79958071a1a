"""What an architecture is handed, and what it hands back."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.config import Decoding, Ensemble, Length, Model, Picking
from pipeline.text.debris import ends_sentence
from pipeline.text.words import count_words

DEFAULT_LENGTH = Length(sentences=3)


@dataclass(frozen=True)
class Example:
    id: str
    sentences: Sequence[str]
    # The view, as sentence indices: one passage for a whole or sorted document, else one a session.
    passages: Sequence[Sequence[int]]
    references: Sequence[str] = ()  # empty unless the architecture reads the reference
    query: str | None = None  # None unless the model takes one in its input
    is_asked: bool = False  # the query is more than the document's own keywords
    sessions: Sequence[int] = ()  # where each starts, after its buffer; empty for other views
    sections: Sequence[int] = ()  # where each starts
    headings: Sequence[str] = ()
    title: str = ""
    vectors: NDArray[np.float16] | None = None  # None unless the architecture reads them
    drafts: Sequence["Summary"] = ()  # for an ensemble: its abstractor's, then its extractor's

    def sources(self) -> list["Source"]:
        return [
            Source([self.sentences[index] for index in passage], self.query)
            for passage in self.passages
        ]

    def whole(self) -> "Source":
        return Source(self.sentences, self.query, self.sections, self.vectors)


class Source(NamedTuple):
    """A passage for a generating model, or a document for an extractor."""

    sentences: Sequence[str]
    query: str | None = None
    sections: Sequence[int] = ()
    vectors: NDArray[np.float16] | None = None


class Pair(NamedTuple):
    source: Source
    target: Sequence[str] = ()  # sentences to write
    labelled: Collection[int] = ()  # sentences to extract


@dataclass(frozen=True)
class Summary:
    id: str
    sentences: list[str]
    sources: list[int] | None = None  # where extracted sentences stand in the document
    pieces_cut: int = 0  # of the source, by the model's limit
    # For each sentence: its own index in the document, the nearest one's, or its session's first.
    places: list[int] | None = None
    query_matched: bool | None = None  # if the architecture can tell


@dataclass(frozen=True)
class Task:
    model: Model
    length: Length = DEFAULT_LENGTH
    decoding: Decoding = field(default_factory=Decoding)
    spacy_model: str | None = None
    train: Path | None = None
    overlap: Path | None = None
    checkpoint: Path | None = None
    threads: int = 1
    protocol: str = "standard"  # for an architecture that reads the reference
    picking: Picking = field(default_factory=Picking)
    ensemble: Ensemble | None = None
    external: tuple[Path, Path] | None = None  # another tool's predictions, and their documents
    exact_length: bool = False  # even for a short document


def take(sentences: Sequence[str], best_first: Iterable[int], length: Length) -> list[int]:
    """The first sentences of a ranking: so many, or as near as they come to so many words."""
    taken: list[int] = []
    words = 0
    for index in best_first:
        more = count_words(sentences[index])
        if taken and length.words and words + more / 2 > length.words:
            break
        taken.append(index)
        words += more
        if len(taken) == length.sentences:
            break
    return taken


def extract(example: Example, indices: list[int]) -> Summary:
    sentences = [example.sentences[index] for index in indices]
    return Summary(example.id, sentences, indices, places=indices)


def written(example: Example, by_passage: Sequence[list[str]], pieces_cut: int) -> Summary:
    starts = zip(example.sessions or map(min, example.passages), by_passage, strict=True)
    places = [start for start, sentences in starts for _ in sentences]
    sentences = [sentence for sentences in by_passage for sentence in sentences]
    return Summary(example.id, sentences, pieces_cut=pieces_cut, places=places)


def without_unfinished(sentences: list[str], finished: bool) -> list[str]:
    """Drop a last sentence that the length limit stopped, unless it is the only one."""
    if finished or len(sentences) < 2 or ends_sentence(sentences[-1]):
        return sentences
    return sentences[:-1]
