"""The sentences that answer the query or, without one, give the gist."""

from collections.abc import Iterable, Iterator

from pipeline.models.coverage.reading import read
from pipeline.models.coverage.selection import Weights, summary_of
from pipeline.models.task import Example, Summary, Task

_WEIGHTS = Weights(pairs=1.5, relevance=0.03, sentence_cost=8, neighbour=0.05, opening=0)


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    for example in examples:
        yield summary_of(read(example), "focused", _WEIGHTS, task)
