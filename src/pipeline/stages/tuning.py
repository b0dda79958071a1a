"""Stage: the length penalty that serves a system best on the validation split."""

from pathlib import Path

import numpy as np

from pipeline import tables
from pipeline.config import Decoding, Model
from pipeline.models import ARCHITECTURES
from pipeline.models.checkpoints import read_checkpoint
from pipeline.models.task import Task
from pipeline.progress import log, track
from pipeline.rouge.scoring import score_pairs
from pipeline.stages.views import ViewFiles
from pipeline.text.words import count_words

_DECIDING = [tables.ROUGE_TYPES.index(kind) for kind in ("rouge1", "rouge2", "rougeLsum")]


def run(
    *,
    model: Model,
    decoding: Decoding,
    protocol: str,
    view: ViewFiles,
    checkpoint: Path,
    tuning: Path,
    threads: int = 1,
) -> None:
    architecture = ARCHITECTURES[model.architecture]
    penalties = architecture.length_penalties
    training = read_checkpoint(checkpoint).model.training
    wanted = view.held_out(training.validation_documents if training else None)
    examples = (example for example in view.examples() if example.id in wanted)
    task = Task(model, decoding=decoding, checkpoint=checkpoint, threads=threads)
    made = architecture.code.summarize_each(examples, task, penalties)
    rows = (row for row in tables.read(view.documents, ["id", "references"]) if row["id"] in wanted)

    f1, words = np.zeros((len(penalties), len(tables.ROUGE_TYPES))), np.zeros(len(penalties))
    for row, summaries in zip(rows, track(made, "documents", len(wanted)), strict=True):
        texts = ["\n".join(summary.sentences) for summary in summaries]
        ids, references = ([row[key]] * len(texts) for key in ("id", "references"))
        f1 += 100 * score_pairs(ids, texts, references, protocol).values[:, :, 2] / len(wanted)
        words += np.array([count_words(text) for text in texts]) / len(wanted)

    best = int(f1[:, _DECIDING].sum(axis=1).argmax())
    with tables.write(tuning, "tuning", {"decoding": decoding.plain()}) as out:
        out.counts["documents"] = len(wanted)
        for at, penalty in enumerate(penalties if wanted else ()):
            scores = {f"{kind}_f": f1[at, column] for column, kind in enumerate(tables.ROUGE_TYPES)}
            out.add(length_penalty=penalty, chosen=at == best, mean_words=words[at], **scores)
    if wanted:
        log.info(f"length penalty {penalties[best]}, by {len(wanted):,} validation documents")
