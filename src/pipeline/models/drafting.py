"""Summaries for which a model drafts from the best part of each document."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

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
_NEXT_SENTENCE = re.compile(r" [A-Z]|\s*$")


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
                query = _query(example) if trust.reads_query else None
                sources[generator].append(Source(_condensed(own, generator.source_pieces), query))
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
    if drafts := list(filter(None, map(_sentences, beams))):
        made = summary_from(drafts, reading, own, trust, task)
        if not task.exact_length or is_near(sum(map(count_words, made.sentences)), task.length):
            return made
    return summary_of(reading, own.weights, task)


def _sentences(beam: Beam) -> list[str]:
    """News highlights, and the models that learnt from them, put no full stop after a quotation."""

    def stopped(found: re.Match[str]) -> str:
        ends = found[0][-2].isalnum() and _NEXT_SENTENCE.match(beam.text, found.end())
        return found[0][:-1] + '."' if ends else found[0]

    return whole_sentences(beam._replace(text=re.sub('"[^"]+"', stopped, beam.text)))


def shown(example: Example, pieces: int) -> list[Source]:
    """What a model that reads so many pieces is shown of the document."""
    reading = read(example)
    own = candidates_of(reading, weights_for(reading))
    return [Source(_condensed(own, pieces), _query(example))]


def _query(example: Example) -> str | None:
    return example.query if example.is_asked else None


def _condensed(own: Candidates, pieces: int) -> list[str]:
    texts, length = own.wording.texts, Length(words=int(pieces * _WORDS_A_PIECE))
    return [texts[at] for at in sorted(take(texts, best_first(own), length))]
