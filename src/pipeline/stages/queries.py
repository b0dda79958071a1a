"""Stage: a query for each document."""

from pathlib import Path

from pipeline import tables
from pipeline.config import QuerySource
from pipeline.progress import log, track
from pipeline.queries.generation import document_query, reference_query
from pipeline.text.lexicon import load_lexicon


def run(
    *, source: QuerySource, words: int, spacy_model: str | None, documents: Path, queries: Path
) -> None:
    lexicon = load_lexicon(spacy_model)
    extra = {"reference": ["references"], "given": ["query"], "document": []}[source]
    rows = tables.read(documents, ["id", "sentences", *extra])
    settings = {"source": source, "words": words, "spacy_model": spacy_model}
    with tables.write(queries, "queries", settings) as out:
        for row in track(rows, "documents", tables.row_count(documents)):
            if references := row.get("references"):
                query = reference_query(row["sentences"], references[0], lexicon, words)
            else:
                query = row.get("query") or ""
            used = source if query else "document"
            query = query or document_query(row["sentences"], lexicon, words)
            out.add(id=row["id"], query=query, source=used)
            out.counts[used] += 1
    if source != "document" and out.counts["document"]:
        log.info(
            f"{out.counts['document']:,} of {out.counts['rows']:,} documents have no {source} "
            "query, and get their own keywords"
        )
