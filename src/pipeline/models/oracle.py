"""The extractive upper bound: sentences picked greedily against the reference."""

from collections.abc import Iterable, Iterator

from pipeline.models.task import Example, Summary, Task, extract, take
from pipeline.rouge.protocols import token_cut
from pipeline.rouge.selection import greedy_oracle


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    for example in examples:
        picks = greedy_oracle(example.sentences, example.references, token_cut(task.protocol))
        yield extract(example, sorted(take(example.sentences, picks, task.length)))
