"""Stage: each session's share of the reference, kept apart from the sessions that systems read."""

from pathlib import Path

from pipeline import tables
from pipeline.config import Sessions
from pipeline.sessions.targets import assign_targets
from pipeline.stages.sessions import read_sessions
from pipeline.stages.shards import WHOLE, Shard, tracked


def run(
    *, view: Sessions, documents: Path, sessions: Path, targets: Path, shard: Shard = WHOLE
) -> None:
    span = shard.rows(documents)
    rows = tables.join(
        tables.read(documents, ["id", "sentences", "references"], span),
        read_sessions(sessions, span),
    )
    with tables.write(targets, "targets", view.plain()) as out:
        for row in tracked(rows, span):
            reference = row["references"][0].split("\n") if row["references"] else []
            assigned = assign_targets(row["sentences"], row["sessions"], reference, view)
            for number, (indices, cut) in enumerate(assigned):
                text = "\n".join(reference[index] for index in indices)
                out.add(id=row["id"], session=number, target=text, reference_sentences=indices)
                out.counts.update({"empty": int(not indices), "sentences cut": cut})
            used = {index for target in assigned for index in target.sentences}
            out.counts["sentences in no target"] += len(reference) - len(used)
