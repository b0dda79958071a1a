"""What an architecture is handed, and what it hands back."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pipeline.config import Decoding, Length, Model
from pipeline.text.words import count_words

DEFAULT_LENGTH = Length(sentences=3)
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*$")


@dataclass(frozen=True)
class Example:
    id: str
    sentences: Sequence[str]
    # The view, as sentence indices: one passage for a whole or sorted document, else one a session.
    passages: Sequence[Sequence[int]]
    references: Sequence[str] = ()  # empty unless the architecture reads the reference
    query: str | None = None  # None unless the model takes one in its input

    def sources(self) -> list["Source"]:
        return [
            Source([self.sentences[index] for index in passage], self.query)
            for passage in self.passages
        ]


class Source(NamedTuple):
    """What a generating model reads at one time."""

    sentences: Sequence[str]
    query: str | None = None


class Pair(NamedTuple):
    source: Source
    target: Sequence[str]  # sentences


@dataclass(frozen=True)
class Summary:
    id: str
    sentences: list[str]
    sources: list[int] | None = None  # where extracted sentences stand in the document
    pieces_cut: int = 0  # of the source, by the model's limit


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


def take(example: Example, best_first: Iterable[int], length: Length) -> list[int]:
    """The first sentences of a ranking: so many, or as near as they come to so many words."""
    taken: list[int] = []
    words = 0
    for index in best_first:
        more = count_words(example.sentences[index])
        if taken and length.words and words + more / 2 > length.words:
            break
        taken.append(index)
        words += more
        if len(taken) == length.sentences:
            break
    return taken


def extract(example: Example, indices: list[int]) -> Summary:
    return Summary(example.id, [example.sentences[index] for index in indices], indices)


def without_unfinished(sentences: list[str], finished: bool) -> list[str]:
    """Drop a last sentence that the length limit stopped, unless it is the only one."""
    if finished or len(sentences) < 2 or _SENTENCE_END.search(sentences[-1]):
        return sentences
    return sentences[:-1]
