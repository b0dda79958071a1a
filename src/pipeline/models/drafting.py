"""Summaries for which a model drafts from the best part of each document."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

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
_QUERY_WORDS = 30  # for which that leaves room
_QUOTATION = re.compile(r'("[^"]+)"( [A-Z]\w*|\s*$)?')


def drafted(
    examples: Iterable[Example],
    task: Task,
    generator_for: Callable[[Reading], Generator | None],
    trust: Trust,
) -> Iterator[Summary]:
    """A document for which there is no generator gets an extract."""

    def start(pool: list[Example]) -> Callable[[], Iterator[Summary]]:
        plans: list[Summary | tuple[Generator, Reading, Candidates]] = []
        sources: dict[Generator, list[Source]] = defaultdict(list)
        for example in pool:
            reading = read(example)
            if generator := generator_for(reading):
                own = candidates_of(reading, weights_for(reading))
                source = _condensed(example, own, generator.source_pieces, trust.is_tuned)
                sources[generator].append(source)
                plans.append((generator, reading, own))
            else:
                plans.append(summary_of(reading, weights_for(reading), task))
        waits = {generator: generator.start(own) for generator, own in sources.items()}

        def finish() -> Iterator[Summary]:
            results = {generator: iter(wait()) for generator, wait in waits.items()}
            for plan in plans:
                if isinstance(plan, Summary):
                    yield plan
                else:
                    beams = [beam for part in next(results[plan[0]]) for beam in part.beams]
                    yield _from_beams(beams, *plan[1:], trust, task)

        return finish

    return in_pools(examples, start, task.threads)


def _from_beams(
    beams: list[Beam], reading: Reading, own: Candidates, trust: Trust, task: Task
) -> Summary:
    if drafts := list(filter(None, (_sentences(beam, own.wording.texts) for beam in beams))):
        made = summary_from(drafts, reading, own, trust, task)
        if not task.exact_length or is_near(sum(map(count_words, made.sentences)), task.length):
            return made
    return summary_of(reading, own.weights, task)


def _sentences(beam: Beam, document: Sequence[str]) -> list[str]:
    """News highlights, and the models that learnt from them, put no full stop after a quotation."""

    def stopped(found: re.Match[str]) -> str:
        quoted, after = found.groups()
        if after is None or not quoted[-1].isalnum():
            return found[0]
        joins = [f"{quoted[-1]}{mark}{after}" for mark in '"”']  # told "Today" Tuesday
        goes_on = after.strip() and any(join in text for join in joins for text in document)
        return found[0] if goes_on else f'{quoted}."{after}'

    return whole_sentences(beam._replace(text=_QUOTATION.sub(stopped, beam.text)))


def shown(example: Example, pieces: int) -> list[Source]:
    """What a model that learns to read so many pieces is shown of the document."""
    reading = read(example)
    return [_condensed(example, candidates_of(reading, weights_for(reading)), pieces, True)]


def _condensed(example: Example, own: Candidates, pieces: int, with_query: bool) -> Source:
    query, words = (
        example.query if with_query and example.is_asked else None,
        pieces * _WORDS_A_PIECE,
    )
    words -= max(count_words(query or "") - _QUERY_WORDS, 0)
    chosen = take(own.wording.texts, best_first(own), Length(words=max(int(words), 1)))
    return Source([own.wording.texts[at] for at in sorted(chosen)], query)
