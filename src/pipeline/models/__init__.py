"""Architectures. Each is a module with `summarize(examples, task)`, imported only when it runs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module

from pipeline.models.task import Example, Summary, Task


@dataclass(frozen=True)
class Architecture:
    """What an architecture needs. A job's inputs and `uses_reference` follow from this."""

    module: str
    views: tuple[str, ...] = ("whole",)
    takes_length: bool = False
    reads_reference: bool = False
    reads_lexicon: bool = False
    reads_training_split: bool = False
    generates: bool = False  # from pretrained weights

    def summarize(self, examples: Iterable[Example], task: Task) -> Iterator[Summary]:
        """One summary for each example, in order."""
        yield from import_module(f"{__name__}.{self.module}").summarize(examples, task)


ARCHITECTURES = {
    "lead": Architecture("lead", ("whole", "sorted"), takes_length=True),
    "textrank": Architecture("textrank", takes_length=True, reads_lexicon=True),
    "oracle": Architecture("oracle", takes_length=True, reads_reference=True),
    "lookup": Architecture("lookup", reads_training_split=True),
    "seq2seq": Architecture("seq2seq", ("whole", "sorted", "sessions"), generates=True),
}
