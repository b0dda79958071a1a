"""Inputs as documents, prepared as the workflow prepares its own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pipeline.config import Source
from pipeline.datasets import FORMATS, cnndm
from pipeline.datasets.paper_cleaning import cleaner_for
from pipeline.datasets.preparation import prepare
from pipeline.datasets.records import Section, Unusable
from pipeline.errors import GistmillError, OnFault
from pipeline.inputs import Found, Input
from pipeline.models.coverage.reading import is_answerable
from pipeline.progress import log
from pipeline.queries.asking import asked_about
from pipeline.summarizing.choice import Setup
from pipeline.tables import Row
from pipeline.text.words import count_words


@dataclass
class Document:
    row: Row  # as in the table of documents
    origin: str
    pages: Sequence[str]

    @cached_property
    def words(self) -> int:
        return sum(map(count_words, self.row["sentences"]))

    @cached_property
    def is_general(self) -> bool:
        return not asked_about(self.row["query"] or "")

    @cached_property
    def has_answer(self) -> bool:
        texts = [*self.row["sentences"], *(section["heading"] for section in self.row["sections"])]
        return is_answerable(self.row["query"] or "", texts)


def prepared(
    found: Iterable[Found],
    setup: Setup | None,
    query: str | None,
    on_failure: OnFault,
) -> Iterator[Document]:
    warned = False
    for given in found:
        if isinstance(given, GistmillError):
            on_failure(given)
            continue
        row = _row(given, setup.use.source if setup else None, query)
        if isinstance(row, Unusable):
            on_failure(GistmillError(f"{row.origin}: there is no text to summarize"))
            continue
        if row["query"] and setup and not setup.reads_query and not warned:
            log.warning(f"{setup.use.system} takes no query, and ignores it. `focused` takes one.")
            warned = True
        yield Document(row, given.record.origin, given.pages)


def _row(given: Input, learnt_from: Source | None, query: str | None) -> Row | Unusable:
    record = replace(given.record, query=query, references=[]) if query else replace(given.record)
    if learnt_from and learnt_from.format == "cnndm":
        record.sections = [Section(h, cnndm.without_furniture(t)) for h, t in record.sections]
    as_paper = given.is_paper or (
        learnt_from and FORMATS[learnt_from.format].cleans_as_papers(learnt_from)
    )
    cleaner = cleaner_for(learnt_from.word_list if learnt_from else None) if as_paper else None
    return prepare(record, is_test=True, is_paper=False, cleaner=cleaner)
