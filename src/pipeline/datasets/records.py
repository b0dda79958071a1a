"""What every reader yields."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Section(NamedTuple):
    heading: str
    text: str


class Paper(NamedTuple):
    title: str
    abstract: str
    body: list[Section]
    pages: Sequence[str] = ()  # the text of each, for a PDF

    @property
    def sections(self) -> list[Section]:
        return [Section("Abstract", self.abstract), *self.body]


@dataclass
class Record:
    id: str
    origin: str  # the file and row, for messages
    sections: list[Section]
    references: list[str] = field(default_factory=list)
    title: str = ""
    query: str = ""
    slice: str | None = None
    lacks_body: bool = False  # a paper of which there is only the abstract

    @property
    def text(self) -> str:
        return "\n\n".join(section.text for section in self.sections)


class Unusable(NamedTuple):
    id: str
    reason: str
    detail: str
    origin: str
