"""The sentences that answer the query or, without one, give the gist."""

from collections.abc import Iterable, Iterator

from pipeline.models.coverage.reading import read
from pipeline.models.coverage.selection import Weights, summary_of
from pipeline.models.task import Example, Summary, Task

_WEIGHTS = Weights(pairs=1.5, relevance=0.05, sentence_cost=8, neighbour=0.05, opening=0)


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    for example in examples:
        reading = read(example)
        # Only the other networks have learnt the gist of a text with sections.
        has_sections = any(example.headings[1:]) and not reading.wording.speakers
        if has_sections and not reading.features.relevance.any():
            # They expect a page, of which a few sentences should be those nearest the start.
            yield summary_of(reading, "long", _WEIGHTS._replace(opening=1), task)
        else:
            yield summary_of(reading, "focused", _WEIGHTS, task)
