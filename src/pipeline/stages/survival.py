"""Stage: how many of the oracle's sentences a trained system reads before its source is cut."""

from pathlib import Path

from pipeline import tables
from pipeline.config import Decoding, Model
from pipeline.models import ARCHITECTURES
from pipeline.progress import log
from pipeline.stages.views import ViewFiles


def run(
    *,
    model: Model,
    decoding: Decoding,
    view: ViewFiles,
    checkpoint: Path,
    oracle: Path,
    survival: Path,
) -> None:
    learner = ARCHITECTURES[model.architecture].code.load(checkpoint)
    limit = decoding.source_pieces or learner.decoding.source_pieces
    with tables.write(survival, "survival", {"source_pieces": limit}) as out:
        for example, row in zip(view.examples(), tables.read(oracle), strict=True):
            read = {
                passage[at]
                for passage, source in zip(example.passages, example.sources(), strict=True)
                for at in learner.pieces.sentences_read(source, limit)
            }
            best = row["sources"] or []
            counts = {"oracle_sentences": len(best), "survived": len(read.intersection(best))}
            out.add(id=example.id, **counts)
            out.counts.update(counts)
    survived, total = out.counts["survived"], out.counts["oracle_sentences"]
    log.info(
        f"{survived:,} of {total:,} oracle sentences ({survived / max(total, 1):.1%}) stand whole "
        f"within {limit} pieces"
    )
