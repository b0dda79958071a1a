"""Sentences that answer the query."""

from collections.abc import Iterable, Iterator

from pipeline.models.task import Example, Summary, Task
from pipeline.models.training_free import summarize_one


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    return (summarize_one(example, task, lead=0.1, gist_share=0.7) for example in examples)
