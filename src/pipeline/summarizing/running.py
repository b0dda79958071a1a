"""One system on a stream of documents: the workflow's stages, in memory."""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby, tee

from pipeline.config import Length, Picking, QuerySource
from pipeline.models.task import Summary, Task
from pipeline.queries.generation import query_for
from pipeline.queries.ranking import RANKERS
from pipeline.sessions.cutting import cut_sessions, nltk_words
from pipeline.stages.views import example_of
from pipeline.summarizing.choice import Setup
from pipeline.summarizing.documents import Document
from pipeline.tables import Row, batched
from pipeline.text.lexicon import load_lexicon


def run_system(documents: Iterable[Document], setup: Setup, words: int | None) -> Iterator[Summary]:
    def reads_whole(document: Document) -> bool:
        """A checkpoint repeats the workflow, cuts included, on documents like those there."""
        size = sum(map(len, document.row["sentences"]))
        return setup.architecture.has_window and bool(words or size > setup.use.longest_document)

    for whole, alike in groupby(documents, reads_whole):
        use = setup.use
        task = Task(
            setup.model,
            Length(words=words) if words else use.length or setup.architecture.usual_length,
            use.decoding.model_copy(update={"overflow": "split"} if whole else {}),
            use.spacy_model,
            checkpoint=setup.checkpoint,
            threads=os.cpu_count() or 1,
            picking=use.picking or Picking(),
            ensemble=setup.ensemble,
            exact_length=bool(words),
        )
        yield from setup.architecture.summarize(map(example_of, _rows(alike, setup, task)), task)


def _rows(documents: Iterable[Document], setup: Setup, task: Task) -> Iterator[Row]:
    documents, *copies = tee(documents, 1 + len(setup.parts))
    rows = (_viewed(document, setup) for document in documents)
    if setup.parts:
        drafts = (
            run_system(own, part, None) for own, part in zip(copies, setup.parts, strict=True)
        )
        rows = (
            row | {"abstract": abstract, "extract": extract}
            for row, abstract, extract in zip(rows, *drafts, strict=True)
        )
    if not setup.architecture.reads_vectors:
        yield from rows
        return
    from pipeline.models.sentence_vectors import POOL_DOCUMENTS, encoder_for

    encoder = encoder_for(setup.model, task.threads)
    for pool in batched(rows, POOL_DOCUMENTS):
        vectors, _ = encoder.embed_documents([row["sentences"] for row in pool])
        yield from (row | {"vectors": own} for row, own in zip(pool, vectors, strict=True))


def _viewed(document: Document, setup: Setup) -> Row:
    """The document's row, with what the workflow would join to it. No reference goes further."""
    use, sentences = setup.use, document.row["sentences"]
    row = document.row | {"references": (), "query": None}
    if use.query:
        row["query"], row["source"] = _query(document, use.query, setup)
    if sorting := use.view.sorted:
        query, _ = _query(document, sorting.query, setup)
        rank, lexicon = RANKERS[sorting.ranker], load_lexicon(use.spacy_model)
        row["order"] = rank(sentences, query, lexicon).order
    if sessions := use.view.sessions:
        lengths = list(map(nltk_words, sentences))
        row["sessions"] = cut_sessions(lengths, sessions.size, sessions.buffer)
    return row


def _query(document: Document, source: QuerySource, setup: Setup) -> tuple[str, QuerySource]:
    row = document.row
    if not (source == "reference" and row["references"]):
        # A query that matches nothing gives no order. A checkpoint gets it as in the workflow.
        if row["query"] and (setup.checkpoint or document.has_answer or not setup.use.view.sorted):
            return row["query"], "given"
        if not (setup.architecture.has_window or setup.use.view.sorted):
            return "", "document"  # it has no use for keywords, so the lexicon need not load
    lexicon = load_lexicon(setup.use.spacy_model)
    return query_for(row | {"query": None}, source, lexicon, setup.use.query_words)
