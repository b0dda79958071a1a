"""The first sentences of the document, as its view orders them."""

from collections.abc import Iterable, Iterator

from pipeline.models.task import Example, Summary, Task, extract, take


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    for example in examples:
        yield extract(example, take(example.sentences, example.passages[0], task.length))
