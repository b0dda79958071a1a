"""Stage: each document's nearest training document, and whether it is a near copy."""

from collections.abc import Iterator
from pathlib import Path

from pipeline import tables
from pipeline.evaluation.overlap import COMPARISONS, NEAR_COPY_JACCARD, find_nearest
from pipeline.progress import log
from pipeline.stages.shards import WHOLE, Joined, Shard, tracked


def run(*, documents: Path, train: Path, overlap: Path, shard: Shard = WHOLE) -> None:
    settings = {"near_copy_jaccard": NEAR_COPY_JACCARD, "comparisons": COMPARISONS}
    with tables.write(overlap, "overlap", settings) as out:
        if not (span := shard.rows(documents)):
            return
        nearest = find_nearest(texts_of(documents, span), lambda: texts_of(train))
        wanted = set(nearest.rows.tolist())
        rows = enumerate(tables.read(train, ["id"]))
        train_ids = {at: row["id"] for at, row in rows if at in wanted}
        found = (part.tolist() for part in nearest)
        for row, at, jaccard in zip(tables.read(documents, ["id"], span), *found, strict=True):
            seen = jaccard >= NEAR_COPY_JACCARD
            out.add(id=row["id"], nearest_id=train_ids.get(at), jaccard=jaccard, seen=seen)
            out.counts["seen"] += seen


def conclude(*, overlap: Joined) -> None:
    if seen := overlap.counts["seen"]:
        log.warning(
            f"{seen:,} of {overlap.counts['rows']:,} documents have a near copy in the "
            "training split; the table scores `seen` and `unseen` apart"
        )


def texts_of(documents: Path, span: range | None = None) -> Iterator[str]:
    span = span or WHOLE.rows(documents)
    for row in tracked(tables.read(documents, ["sentences"], span), span):
        yield " ".join(row["sentences"])
