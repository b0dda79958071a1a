"""A page of sentences that cover a long document, leaning towards the query if there is one."""

from collections.abc import Iterable, Iterator

from pipeline.models.coverage.reading import read
from pipeline.models.coverage.selection import Weights, summary_of
from pipeline.models.task import Example, Summary, Task

_WEIGHTS = Weights("long", pairs=1.5, relevance=0.9, sentence_cost=3, neighbour=0.08, opening=0.15)


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    for reading in map(read, examples):
        # Only the other networks have learnt from speech.
        weights = _WEIGHTS._replace(networks="focused") if reading.wording.speakers else _WEIGHTS
        yield summary_of(reading, weights, task)
