"""The sentences that answer the query or, without one, give the gist."""

from collections.abc import Iterable, Iterator

from pipeline.models.coverage.reading import Reading, read
from pipeline.models.coverage.selection import Weights, summary_of
from pipeline.models.task import Example, Summary, Task

_WEIGHTS = Weights(networks="focused", pairs=1.5, relevance=0.05, sentence_cost=8, neighbour=0.05)


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    return (summary_of(own, weights_for(own), task) for own in map(read, examples))


def weights_for(reading: Reading) -> Weights:
    if reading.has_sections and not reading.features.relevance.any():
        # Only the other networks have learnt the gist of a text with sections. They expect a
        # page, of which a few sentences should be those nearest the start.
        return _WEIGHTS._replace(networks="long", opening=1)
    return _WEIGHTS
