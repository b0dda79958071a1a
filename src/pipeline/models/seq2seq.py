"""A pretrained sequence-to-sequence model, which summarizes each passage of the view."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from pipeline.config import Decoding
from pipeline.models.engines import sees_gpu
from pipeline.models.generation import Beam, Generator, open_converted
from pipeline.models.loaded import loaded
from pipeline.models.pools import blocks, pools
from pipeline.models.pretrained import converted_folder
from pipeline.models.task import Example, Summary, Task, without_unfinished, written
from pipeline.text.sentences import split_sentences

_Finish = Callable[[], Iterator[Summary]]


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    return generate(pretrained_generator(task, Decoding()), examples, task.threads)


def pretrained_generator(task: Task, usual: Decoding) -> Generator:
    """`usual` stands between the model's own settings and the task's."""
    model = loaded(open_converted, converted_folder(task.model), task.threads)
    if usual.source_pieces:
        most = min(usual.source_pieces, model.settings["decoding"]["source_pieces"])
        usual = usual.model_copy(update={"source_pieces": most})
    return Generator(model, usual.model_copy(update=task.decoding.plain()))


def generate(generator: Generator, examples: Iterable[Example], threads: int) -> Iterator[Summary]:
    def start(pool: list[Example]) -> _Finish:
        sources = [source for example in pool for source in example.sources()]
        wait = generator.start(sources, are_sessions=bool(pool[0].sessions))

        def finish() -> Iterator[Summary]:
            results = iter(wait())
            for example in pool:
                passages = list(islice(results, len(example.passages)))
                texts = [
                    [text for part in parts for text in whole_sentences(part.beams[0])]
                    for parts in passages
                ]
                yield written(example, texts, sum(part.pieces_cut for part in chain(*passages)))

        return finish

    return in_pools(examples, start, threads)


def in_pools(
    examples: Iterable[Example], start: Callable[[list[Example]], _Finish], threads: int
) -> Iterator[Summary]:
    """Further pools are kept queued, so that no worker idles while one pool finishes."""
    started = map(start, blocks(examples) if sees_gpu() else pools(examples))
    queue = deque(islice(started, 1 + threads // 2))
    for finish in started:
        queue.append(finish)
        yield from queue.popleft()()
    for finish in queue:
        yield from finish()


def whole_sentences(beam: Beam) -> list[str]:
    sentences = split_sentences(beam.text.replace("<n>", "\n\n"))  # PEGASUS's line break
    return without_unfinished(sentences, beam.finished)
