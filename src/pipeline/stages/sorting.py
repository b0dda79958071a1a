"""Stage: each document's sentence order, by its query."""

from pathlib import Path

from pipeline import tables
from pipeline.config import Sorting
from pipeline.queries.ranking import RANKERS
from pipeline.stages.shards import WHOLE, Shard, tracked
from pipeline.text.lexicon import load_lexicon


def run(
    *,
    view: Sorting,
    spacy_model: str | None,
    documents: Path,
    queries: Path,
    orders: Path,
    shard: Shard = WHOLE,
) -> None:
    lexicon, rank = load_lexicon(spacy_model), RANKERS[view.ranker]
    span = shard.rows(documents)
    rows = tables.join(
        tables.read(documents, ["id", "sentences"], span), tables.read(queries, span=span)
    )
    with tables.write(orders, "sorted", {**view.plain(), "spacy_model": spacy_model}) as out:
        for row in tracked(rows, span):
            out.add(id=row["id"], **rank(row["sentences"], row["query"], lexicon)._asdict())
