"""Summaries for which a model drafts from the best part of each document."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pipeline.config import Length
from pipeline.models.coverage.drafts import Trust, summary_from
from pipeline.models.coverage.reading import Reading, read
from pipeline.models.coverage.selection import Candidates, best_first, candidates_of, summary_of
from pipeline.models.fitting import is_near
from pipeline.models.focused_extract import weights_for
from pipeline.models.generation import Beam, Generator
from pipeline.models.seq2seq import in_pools, whole_sentences
from pipeline.models.task import Example, Source, Summary, Task, take
from pipeline.text.words import count_words

_WORDS_A_PIECE = 0.68  # on the low side, so that few sources are cut


class Drafter(NamedTuple):
    generator: Callable[[], Generator]  # called only once a document needs it
    trust: Trust
    suits: Callable[[Reading], bool] = lambda _: True  # any other document gets an extract
    reads_query: bool = True


def drafted(examples: Iterable[Example], task: Task, drafter: Drafter) -> Iterator[Summary]:
    def start(pool: list[Example]) -> Callable[[], Iterator[Summary]]:
        plans: list[Summary | tuple[Reading, Candidates]] = []
        sources = []
        for example in pool:
            reading = read(example)
            if not drafter.suits(reading):
                plans.append(summary_of(reading, weights_for(reading), task))
                continue
            own = candidates_of(reading, weights_for(reading))
            source = _condensed(example, own, drafter.generator().source_pieces)
            sources.append(source if drafter.reads_query else source._replace(query=None))
            plans.append((reading, own))
        wait = drafter.generator().start(sources) if sources else list

        def finish() -> Iterator[Summary]:
            results = iter(wait())
            for plan in plans:
                if isinstance(plan, Summary):
                    yield plan
                    continue
                beams = [beam for part in next(results) for beam in part.beams]
                yield _from_beams(beams, *plan, drafter.trust, task)

        return finish

    return in_pools(examples, start, task.threads)


def _from_beams(
    beams: list[Beam], reading: Reading, own: Candidates, trust: Trust, task: Task
) -> Summary:
    if drafts := list(filter(None, map(whole_sentences, beams))):
        made = summary_from(drafts, reading, own, trust, task)
        if not task.exact_length or is_near(sum(map(count_words, made.sentences)), task.length):
            return made
    return summary_of(reading, own.weights, task)


def shown(example: Example, pieces: int) -> list[Source]:
    """What a model that reads so many pieces is shown of the document."""
    reading = read(example)
    return [_condensed(example, candidates_of(reading, weights_for(reading)), pieces)]


def _condensed(example: Example, own: Candidates, pieces: int) -> Source:
    texts, length = own.wording.texts, Length(words=int(pieces * _WORDS_A_PIECE))
    chosen = sorted(take(texts, best_first(own), length))
    return Source([texts[at] for at in chosen], example.query if example.is_asked else None)
