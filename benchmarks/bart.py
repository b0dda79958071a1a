"""The `bart` system, against transformers' `generate` in float32. Both sides load their model."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import THREADS, Result, apart, documents, rouge_check, timed
from pipeline.config import Length, Model
from pipeline.models import ARCHITECTURES
from pipeline.models.pretrained import converted_folder
from pipeline.models.task import Task
from pipeline.stages.views import example_of
from pipeline.tables import Row

NAME = "facebook/bart-large-cnn"
MODEL = Model(architecture="seq2seq", pretrained=NAME)


def run(data: Path) -> Iterator[Result]:
    converted_folder(MODEL)
    for count in (2, 20):
        rows = documents(data, "cnndm", "test", count)
        theirs, expected = apart(generate, rows)
        ours, found = apart(timed, summarize, MODEL, rows)
        check = rouge_check(expected, found, rows)
        yield Result(f"`bart`, {count} articles", "`generate`", theirs, ours, 7, check)


def summarize(model: Model, rows: list[Row]) -> list[str]:
    task = Task(model, Length(words=55), threads=THREADS)
    examples = (example_of(row | {"references": ()}) for row in rows)
    summaries = ARCHITECTURES[model.architecture].summarize(examples, task)
    return [" ".join(summary.sentences) for summary in summaries]


def generate(
    rows: list[Row], name: str = NAME, device: str = "cpu", kind: str = "float32", batch: int = 1
) -> tuple[float, list[str]]:
    """One at a time by default: on a processor, padded batches make `generate` slower."""
    import torch
    from transformers import AutoTokenizer, BartForConditionalGeneration

    def work() -> list[str]:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = BartForConditionalGeneration.from_pretrained(name, dtype=kind).to(device)
        texts, summaries = [" ".join(row["sentences"]) for row in rows], []
        for start in range(0, len(texts), batch):
            inputs = tokenizer(
                texts[start : start + batch],
                truncation=True,
                max_length=1024,
                padding=True,
                return_tensors="pt",
            )
            written = model.generate(**inputs.to(device))
            summaries += tokenizer.batch_decode(written, skip_special_tokens=True)
        return summaries

    torch.set_num_threads(THREADS)
    return timed(work)
