"""A pretrained sequence-to-sequence model, which summarizes each passage of the view."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from pipeline.models.generation import Generated, Generator
from pipeline.models.pools import blocks, pools
from pipeline.models.pretrained import converted_folder
from pipeline.models.task import Example, Summary, Task, without_unfinished, written
from pipeline.text.sentences import split_sentences

_Pending = tuple[list[Example], Callable[[], list[list[Generated]]]]


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    generator = Generator(converted_folder(task.model), task.decoding, task.threads)
    return generate(generator, examples, task.threads)


def generate(generator: Generator, examples: Iterable[Example], threads: int) -> Iterator[Summary]:
    def start(pool: list[Example]) -> _Pending:
        sources = [source for example in pool for source in example.sources()]
        return pool, generator.start(sources, are_sessions=bool(pool[0].sessions))

    grouped = blocks(examples) if generator.on_gpu else pools(examples)
    for pool, wait in _ahead(map(start, grouped), 1 + threads // 4):
        results = iter(wait())
        for example in pool:
            passages = list(islice(results, len(example.passages)))
            texts = [
                [text for part in parts for text in whole_sentences(part)] for parts in passages
            ]
            yield written(example, texts, sum(part.pieces_cut for part in chain(*passages)))


def _ahead(started: Iterator[_Pending], queued: int) -> Iterator[_Pending]:
    """Keep further pools queued, so that no worker idles while one pool finishes."""
    queue = deque(islice(started, queued))
    for pending in started:
        queue.append(pending)
        yield queue.popleft()
    yield from queue


def whole_sentences(generated: Generated) -> list[str]:
    sentences = split_sentences(generated.text.replace("<n>", "\n\n"))  # PEGASUS's line break
    return without_unfinished(sentences, generated.finished)
