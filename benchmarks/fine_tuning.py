"""One epoch of bart-base on news, against Seq2SeqTrainer. Loading and saving are not timed."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from benchmarks.common import THREADS, Result, apart, documents, timed
from pipeline import tables
from pipeline.config import Model
from pipeline.models.task import Pair, Source
from pipeline.tables import Row

NAME = "facebook/bart-base"
SOURCE_PIECES, TARGET_PIECES = 512, 128
TUNED_PEER = {"bf16": True, "train_sampling_strategy": "group_by_length"}


class Epoch(NamedTuple):
    seconds: float
    losses: list[float]
    pieces: int = 0
    gpu_bytes: int = 0

    @property
    def curve(self) -> str:
        parts = np.array_split(self.losses, min(len(self.losses), 3))
        return ", ".join(f"{part.mean():.1f}" for part in parts)


def run(data: Path) -> Iterator[Result]:
    for count in (16, 160):
        rows = documents(data, "cnndm", "train", count)
        ours = apart(our_epoch, rows)
        for peer, target, options in (
            ("Seq2SeqTrainer", 3, {}),
            ("with bfloat16 and grouping", 1.3, TUNED_PEER),
        ):
            theirs = apart(trainers_epoch, rows, options)
            check = f"loss {ours.curve}; the peer's {theirs.curve}"
            work = f"Fine-tuning, {count} articles"
            yield Result(work, peer, theirs.seconds, ours.seconds, target, check)


def our_epoch(rows: list[Row], name: str = NAME, batch: int = 8) -> Epoch:
    import torch

    from pipeline.training import runs

    training = {
        **{"epochs": 1, "batch": {"examples": batch}, "validate_every": 10**6},
        **{"rate": 5e-5, "adam_epsilon": 1e-8, "clip_norm": 1, "label_smoothing": 0},
        **{"source_pieces": SOURCE_PIECES, "target_pieces": TARGET_PIECES},
    }
    model = Model(architecture="fine-tuned", pretrained=name, training=training)
    pairs = (Pair(Source(row["sentences"]), row["references"][0].split("\n")) for row in rows)
    with TemporaryDirectory() as folder:
        job = runs.Job(model, 0, Path(folder, "work"), threads=THREADS)
        runs.train(job, pairs, [], Path(folder, "model"))
        history = list(tables.read(Path(folder, "model/training.parquet")))
    seconds, losses, pieces = (
        [row[key] for row in history] for key in ("seconds", "loss", "pieces")
    )
    return Epoch(sum(seconds), losses, sum(pieces), torch.cuda.max_memory_allocated())


def trainers_epoch(rows: list[Row], options: dict, name: str = NAME, batch: int = 8) -> Epoch:
    import torch
    import transformers

    torch.set_num_threads(THREADS)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name)

    def ids(text: str, limit: int) -> list[int]:
        return tokenizer(text.replace("\n", " "), truncation=True, max_length=limit)["input_ids"]

    examples = [
        {
            "input_ids": ids(" ".join(row["sentences"]), SOURCE_PIECES),
            "labels": ids(row["references"][0], TARGET_PIECES),
        }
        for row in rows
    ]
    with TemporaryDirectory() as folder:
        arguments = transformers.Seq2SeqTrainingArguments(
            folder,
            num_train_epochs=1,
            per_device_train_batch_size=batch,
            save_strategy="no",
            logging_steps=1,
            disable_tqdm=True,
            use_cpu=not torch.cuda.is_available(),
            **options,
        )
        collator = transformers.DataCollatorForSeq2Seq(tokenizer, model)
        trainer = transformers.Seq2SeqTrainer(model, arguments, collator, examples)
        trainer.remove_callback(transformers.PrinterCallback)
        seconds, _ = timed(trainer.train)
    return Epoch(seconds, [step["loss"] for step in trainer.state.log_history if "loss" in step])
