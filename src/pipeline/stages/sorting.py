"""Stage: each document's sentence order, by its query."""

from pathlib import Path

from pipeline import tables
from pipeline.config import Sorting
from pipeline.progress import track
from pipeline.queries.ranking import RANKERS
from pipeline.text.lexicon import load_lexicon


def run(
    *, view: Sorting, spacy_model: str | None, documents: Path, queries: Path, orders: Path
) -> None:
    lexicon, rank = load_lexicon(spacy_model), RANKERS[view.ranker]
    rows = tables.join(tables.read(documents, ["id", "sentences"]), tables.read(queries))
    with tables.write(orders, "sorted", {**view.plain(), "spacy_model": spacy_model}) as out:
        for row in track(rows, "documents", tables.row_count(documents)):
            out.add(id=row["id"], **rank(row["sentences"], row["query"], lexicon)._asdict())
