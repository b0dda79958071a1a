"""Summaries of a user's own documents, outside the workflow, by the workflow's systems."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, tee

from pipeline.errors import GistmillError, OnFault
from pipeline.inputs import Found
from pipeline.progress import log, track
from pipeline.summarizing.choice import Choice, Setup
from pipeline.summarizing.documents import Document, prepared
from pipeline.summarizing.results import Summary, described
from pipeline.summarizing.running import run_system

__all__ = ["Choice", "summarize_all"]

MAX_WORDS = MAX_QUERY = 10_000
# From so many words on, a document that is asked no specific question gets `long`.
LONG_DOCUMENT = 2000


def summarize_all(
    found: Iterable[Found],
    choice: Choice,
    query: str | None,
    words: int | None,
    on_failure: OnFault,
) -> Iterator[Summary]:
    """In input order. A `query` is asked of every document, in place of a row's own."""
    if words is not None and words not in range(1, MAX_WORDS + 1):
        raise GistmillError(f"words: expected a whole number from 1 to {MAX_WORDS:,}")
    if not isinstance(query or "", str) or len(query or "") > MAX_QUERY:
        raise GistmillError(f"query: expected one text of up to {MAX_QUERY:,} characters")
    words = words and int(words)
    documents = prepared(found, choice.named, query, on_failure)
    if setup := choice.named:
        return track(_by_system(documents, setup, choice, words), "documents")
    return track(_by_default(documents, choice, words), "documents")


def _by_default(
    documents: Iterable[Document], choice: Choice, words: int | None
) -> Iterator[Summary]:
    def system_for(document: Document) -> str:
        return "long" if document.words >= LONG_DOCUMENT and not document.has_answer else "focused"

    for system, alike in groupby(documents, system_for):
        yield from _by_system(alike, choice.setup(system), choice, words)


def _by_system(
    documents: Iterable[Document], setup: Setup, choice: Choice, words: int | None
) -> Iterator[Summary]:
    documents, ahead = tee(documents)
    for document, made in zip(documents, run_system(ahead, setup, words), strict=True):
        if words and not setup.architecture.keeps_to_length:
            from pipeline.summarizing.length import to_length  # numba is slow to import

            made = to_length(made, document, choice.setup("focused-extract"), words)
        if document.row["query"] and setup.reads_query and made.query_matched is None:
            made = replace(made, query_matched=document.has_answer or document.is_general)
        if made.query_matched is False:
            outcome = "" if setup.checkpoint else ", so the summary is general"
            log.warning(f"{document.origin}: nothing matches the query{outcome}")
        if made.pieces_cut:
            hint = ", as in the workflow. With a length in words, it reads all."
            log.warning(
                f"{document.origin}: {setup.use.system} left {made.pieces_cut:,} pieces unread"
                + hint * bool(setup.checkpoint and not words)
            )
        yield described(made, document, setup)
