"""Stage: a query for each document."""

from pathlib import Path

from pipeline import tables
from pipeline.config import QuerySource
from pipeline.progress import log
from pipeline.queries.generation import query_for
from pipeline.stages.shards import WHOLE, Joined, Shard, tracked
from pipeline.text.lexicon import load_lexicon


def run(
    *,
    source: QuerySource,
    words: int,
    spacy_model: str | None,
    documents: Path,
    queries: Path,
    shard: Shard = WHOLE,
) -> None:
    lexicon = load_lexicon(spacy_model)
    extra = {"reference": ["references"], "given": ["query"], "document": []}[source]
    span = shard.rows(documents)
    rows = tables.read(documents, ["id", "sentences", *extra], span)
    settings = {"source": source, "words": words, "spacy_model": spacy_model}
    with tables.write(queries, "queries", settings) as out:
        for row in tracked(rows, span):
            query, used = query_for(row, source, lexicon, words)
            out.add(id=row["id"], query=query, source=used)
            out.counts[used] += 1


def conclude(*, source: QuerySource, queries: Joined) -> None:
    if source != "document" and (lacking := queries.counts["document"]):
        log.info(
            f"{lacking:,} of {queries.counts['rows']:,} documents have no {source} query, and "
            "get their own keywords"
        )
