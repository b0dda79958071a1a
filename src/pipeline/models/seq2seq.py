"""A pretrained sequence-to-sequence model, which summarizes each passage of the view."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from pipeline.models.generation import Generated, Generator
from pipeline.models.pretrained import converted_folder
from pipeline.models.task import Example, Summary, Task, without_unfinished
from pipeline.tables import batched
from pipeline.text.sentences import split_sentences

# Documents are batched by length within pools of this many. In int8 a batch's other members can
# tip a close choice of word, so the pools are fixed, whatever the number of cores.
_POOL_DOCUMENTS = 16

_Pending = tuple[list[Example], Callable[[], list[Generated]]]


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    generator = Generator(converted_folder(task.model), task.decoding, task.threads)
    return generate(generator, examples, task.threads)


def generate(generator: Generator, examples: Iterable[Example], threads: int) -> Iterator[Summary]:
    started = (
        (pool, generator.start([source for example in pool for source in example.sources()]))
        for pool in batched(examples, _POOL_DOCUMENTS)
    )
    for pool, wait in _ahead(started, 1 + threads // 4):
        results = iter(wait())
        for example in pool:
            parts = list(islice(results, len(example.passages)))
            sentences = [sentence for part in parts for sentence in whole_sentences(part)]
            yield Summary(example.id, sentences, pieces_cut=sum(part.pieces_cut for part in parts))


def _ahead(started: Iterator[_Pending], pools: int) -> Iterator[_Pending]:
    """Keep further pools queued, so that no worker idles while one pool finishes."""
    queue = deque(islice(started, pools))
    for pending in started:
        queue.append(pending)
        yield queue.popleft()
    yield from queue


def whole_sentences(generated: Generated) -> list[str]:
    sentences = split_sentences(generated.text.replace("<n>", "\n\n"))  # PEGASUS's line break
    return without_unfinished(sentences, generated.finished)
