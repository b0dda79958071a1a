"""Stage: the sentences that an extractor should pick from each document."""

from itertools import islice
from pathlib import Path

from pipeline import tables
from pipeline.evaluation.overlap import NEAR_COPY_JACCARD, find_nearest
from pipeline.progress import log
from pipeline.rouge.protocols import token_cut
from pipeline.rouge.selection import greedy_oracle, nearest_sentences
from pipeline.stages.overlap import texts_of
from pipeline.stages.shards import WHOLE, Joined, Shard, tracked

# ROUGE-1 F1 + ROUGE-2 F1, of 2. Another splitter may have joined a sentence to its neighbour.
_SAME_SENTENCE = 1.0


def run(
    *,
    source: str,
    most: int | None,
    protocol: str,
    documents: Path,
    labels: Path,
    held_out: dict[str, Path] | None = None,
    shard: Shard = WHOLE,
) -> None:
    """A document with a near copy among the `held_out` splits gets no label."""
    leaking = {row for path in (held_out or {}).values() for row in _near_copies(documents, path)}
    span = shard.rows(documents)
    rows = tables.read(documents, ["id", "sentences", "references"], span)
    with tables.write(labels, "labels", {"most": most, "protocol": protocol}) as out:
        for number, row in enumerate(tracked(rows, span), span.start):
            if number in leaking or not row["references"]:
                picks = set()
            elif source == "talksumm":
                found = nearest_sentences(row["references"][0].split("\n"), row["sentences"])
                picks = {index for index, score in found if score >= _SAME_SENTENCE}
                out.counts["sentences unmatched"] += sum(s < _SAME_SENTENCE for _, s in found)
            else:
                best_first = greedy_oracle(row["sentences"], row["references"], token_cut(protocol))
                picks = set(islice(best_first, most))
            out.add(id=row["id"], labelled=sorted(picks), source=source)
            out.counts.update({"labelled": len(picks), "empty": int(not picks)})
        out.counts["held out"] = sum(number in span for number in leaking)


def conclude(*, labels: Joined) -> None:
    if leaking := labels.counts["held out"]:
        log.warning(f"{leaking:,} papers are also held out, so they will not be trained on")
    if unmatched := labels.counts["sentences unmatched"]:
        log.warning(f"{unmatched:,} TalkSumm sentences were not found in their papers")


def _near_copies(documents: Path, others: Path) -> list[int]:
    if not tables.row_count(documents):
        return []
    nearest = find_nearest(texts_of(documents), lambda: texts_of(others))
    return list((nearest.jaccard >= NEAR_COPY_JACCARD).nonzero()[0].tolist())
