"""Stage: which sentences of each prediction its document entails."""

from pathlib import Path

from pipeline import tables
from pipeline.config import Model
from pipeline.stages.shards import WHOLE, Shard, tracked


def run(
    *,
    model: Model,
    predictions: Path,
    documents: Path,
    entailment: Path,
    threads: int = 1,
    shard: Shard = WHOLE,
) -> None:
    from pipeline.evaluation.entailment import Judge

    judge, span = Judge(model, threads), shard.rows(documents)
    rows = tables.join(
        tables.read(predictions, ["id", "summary"], span),
        tables.read(documents, ["id", "sentences"], span),
    )
    with tables.write(entailment, "entailment", model.plain("pretrained", "revision")) as out:
        for row in tracked(rows, span):
            summary = row["summary"].split("\n") if row["summary"] else []
            out.add(id=row["id"], entailed=judge.entailed(summary, row["sentences"]))
