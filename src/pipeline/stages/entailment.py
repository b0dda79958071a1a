"""Stage: which sentences of each prediction its document entails."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline import tables
from pipeline.config import Model
from pipeline.stages.shards import WHOLE, Shard, tracked
from pipeline.text.sentences import lines_of

if TYPE_CHECKING:
    from pipeline.evaluation.entailment import Judge


def run(
    *,
    model: Model,
    predictions: Path,
    documents: Path,
    entailment: Path,
    threads: int = 1,
    shard: Shard = WHOLE,
) -> None:
    @cache
    def judge() -> "Judge":
        from pipeline.evaluation.entailment import Judge

        return Judge(model, threads)

    span = shard.rows(documents)
    rows = tables.join(
        tables.read(predictions, ["id", "summary"], span),
        tables.read(documents, ["id", "sentences"], span),
    )
    with tables.write(entailment, "entailment", model.plain("pretrained", "revision")) as out:
        for row in tracked(rows, span):
            summary = lines_of(row["summary"])
            entailed = [True] * len(summary)
            if not set(summary) <= set(row["sentences"]):  # an extractor needs no model
                entailed = judge().entailed(summary, row["sentences"])
            out.add(id=row["id"], entailed=entailed)
