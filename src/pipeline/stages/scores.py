"""Stage: ROUGE of each prediction, from 0 to 100, with the slices that its document is in."""

from pathlib import Path

from pipeline import tables
from pipeline.evaluation.qualities import qualities_of, query_pairs
from pipeline.progress import log
from pipeline.rouge.protocols import signature
from pipeline.rouge.scoring import score_pairs, warn_unscorable
from pipeline.stages.shards import WHOLE, Joined, Shard, tracked
from pipeline.text.words import count_words


def run(
    *,
    protocol: str,
    predictions: Path,
    documents: Path,
    scores: Path,
    overlap: Path | None = None,
    entailment: Path | None = None,
    shard: Shard = WHOLE,
) -> None:
    span = shard.rows(documents)
    streams = [
        tables.read(predictions, ["id", "summary"], span),
        tables.read(documents, ["id", "sentences", "references", "slice"], span),
    ]
    leaks = bool(overlap and tables.counts(overlap)["seen"])
    if overlap and leaks:
        streams.append(tables.read(overlap, ["id", "seen"], span))
    if entailment:
        streams.append(tables.read(entailment, span=span))
    rows = (row for row in tracked(tables.join(*streams), span) if row["references"])

    unscorable = []
    with tables.write(scores, "scores", {"signature": _signature(protocol, predictions)}) as out:
        for batch in tables.batched(rows):
            columns = ([row[key] for row in batch] for key in ("id", "summary", "references"))
            ids, summaries, references = columns
            scored = score_pairs(ids, summaries, references, protocol)
            unscorable += scored.unscorable
            for row, values in zip(batch, 100 * scored.values, strict=True):
                slices = [row["slice"], leaks and ("seen" if row["seen"] else "unseen")]
                qualities = qualities_of(row["summary"], row["sentences"])
                if entailment:
                    qualities["entailed_sentences"] = sum(row["entailed"])
                out.counts.update(qualities)
                out.add(
                    id=row["id"],
                    slices=list(filter(None, slices)),
                    words=count_words(row["summary"]),
                    **dict(zip(tables.SCORE_COLUMNS, values.ravel().tolist(), strict=True)),
                    **qualities,
                )
        out.counts["unscorable"] = len(unscorable)
    warn_unscorable(unscorable)


def conclude(*, protocol: str, predictions: Path, documents: Path, scores: Joined) -> None:
    counts, total = scores.counts, tables.row_count(documents)
    if not counts["rows"]:
        log.warning(
            f"no document has a summary to score against, so there is only {predictions}. If the "
            "data has summaries, name their column with `columns: {summary: NAME}`."
        )
        return
    without_reference = total - counts["rows"]
    counts["left out"] = without_reference + tables.counts(documents)["dropped"]
    counts["references"] = max(
        len(row["references"]) for row in tables.read(documents, ["references"])
    )
    summaries = tables.read(predictions, ["id", "summary"])
    rows = tables.join(summaries, tables.read(documents, ["id", "references"]))
    distinct = {hash(row["summary"]) for row in rows if row["references"]}
    counts["identical"] = counts["rows"] - len(distinct)
    if any(row["query"] for row in tables.read(documents, ["query"])):
        rows = tables.join(tables.read(documents), tables.read(predictions, ["id", "summary"]))
        counts["query pairs"], counts["followed query pairs"] = query_pairs(rows, protocol)
    if without_reference:
        log.warning(
            f"{without_reference:,} of {total:,} documents have no summary to score against"
        )
    if counts["references"] > 1:
        log.info(f"documents have up to {counts['references']} references; the best match counts")


def _signature(protocol: str, predictions: Path) -> str:
    length = (tables.describe(predictions) or {}).get("settings", {}).get("length", {})
    return signature(protocol, length=next((f"{n}-{unit}" for unit, n in length.items()), None))
