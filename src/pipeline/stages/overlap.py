"""Stage: each document's nearest training document, and whether it is a near copy."""

from collections.abc import Iterator
from pathlib import Path

from pipeline import tables
from pipeline.evaluation.overlap import COMPARISONS, NEAR_COPY_JACCARD, find_nearest
from pipeline.progress import log, track


def run(*, documents: Path, train: Path, overlap: Path) -> None:
    nearest = find_nearest(texts_of(documents), lambda: texts_of(train))
    wanted = set(nearest.rows.tolist())
    train_ids = {at: row["id"] for at, row in enumerate(tables.read(train, ["id"])) if at in wanted}

    settings = {"near_copy_jaccard": NEAR_COPY_JACCARD, "comparisons": COMPARISONS}
    rows = zip(tables.read(documents, ["id"]), *(part.tolist() for part in nearest), strict=True)
    with tables.write(overlap, "overlap", settings) as out:
        for row, train_row, jaccard in rows:
            seen = jaccard >= NEAR_COPY_JACCARD
            out.add(id=row["id"], nearest_id=train_ids.get(train_row), jaccard=jaccard, seen=seen)
            out.counts["seen"] += seen
    if out.counts["seen"]:
        log.warning(
            f"{out.counts['seen']:,} of {out.counts['rows']:,} documents have a near copy in the "
            "training split; the table scores `seen` and `unseen` apart"
        )


def texts_of(documents: Path) -> Iterator[str]:
    for row in track(
        tables.read(documents, ["sentences"]), "documents", tables.row_count(documents)
    ):
        yield " ".join(row["sentences"])
