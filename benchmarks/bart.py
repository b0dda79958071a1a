"""The `bart` system, against transformers' `generate` in float32, on all cores."""

import os
from collections.abc import Iterator
from pathlib import Path

import pipeline
from benchmarks.common import Result, records, timed
from pipeline.config import Model
from pipeline.models import ARCHITECTURES
from pipeline.models.pretrained import converted_folder
from pipeline.models.task import Example, Task
from pipeline.text.sentences import split_sentences

NAME = "facebook/bart-large-cnn"
MODEL = Model(architecture="seq2seq", pretrained=NAME)
ARTICLES = 16
THREADS = os.cpu_count() or 1


def run(data: Path) -> Iterator[Result]:
    converted_folder(MODEL)
    articles = records(data, "cnndm", "test", ARTICLES)
    texts = [" ".join(article.text.split()) for article in articles]
    runs = [timed(summarize, texts) for summarize in (_generate, _ours)]
    references = [article.references for article in articles]
    peer, ours = (pipeline.score(summaries, references)["rouge1"]["f1"] for _, summaries in runs)
    check = f"ROUGE-1 {ours:.1f}, the peer's {peer:.1f}"
    yield Result(f"`bart`, {len(texts)} articles", runs[0][0], runs[1][0], check)


def _ours(texts: list[str]) -> list[str]:
    examples = (Example("", found, [range(len(found))]) for found in map(split_sentences, texts))
    summaries = ARCHITECTURES["seq2seq"].summarize(examples, Task(MODEL, threads=THREADS))
    return [" ".join(summary.sentences) for summary in summaries]


def _generate(texts: list[str]) -> list[str]:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(THREADS)
    tokenizer = AutoTokenizer.from_pretrained(NAME)
    model = AutoModelForSeq2SeqLM.from_pretrained(NAME, dtype=torch.float32)
    # One at a time: on a processor, padded batches make `generate` slower.
    inputs = (
        tokenizer(text, truncation=True, max_length=1024, return_tensors="pt") for text in texts
    )
    return [tokenizer.decode(model.generate(**one)[0], skip_special_tokens=True) for one in inputs]
