"""Architectures. Each is a module with `summarize(examples, task)`, imported only when it runs.

One that trains also has `create(model)` and `load(checkpoint)`, which return a `Learner`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from types import ModuleType

from pipeline.config import Length
from pipeline.models.task import DEFAULT_LENGTH, Example, Summary, Task


@dataclass(frozen=True)
class Architecture:
    """What an architecture needs. A job's inputs and `uses_reference` follow from this."""

    module: str
    views: tuple[str, ...] = ("whole",)
    takes_length: bool = False
    keeps_to_length: bool = False  # within the tolerance, when the task wants it exact
    usual_length: Length = DEFAULT_LENGTH  # with none set, and no training split
    reads_reference: bool = False
    reads_lexicon: bool = False
    reads_training_split: bool = False
    reads_vectors: bool = False
    reads_file: bool = False  # of another tool's predictions
    combines: bool = False  # two other systems' predictions
    generates: bool = False  # from pretrained weights
    condenses: bool = False  # it reads a document whole, and shows its model the best part
    takes_query: bool = False
    takes_picking: bool = False
    trains: bool = False
    length_penalties: tuple[float, ...] = ()  # to choose from on validation, by `summarize_each`

    @property
    def is_neural(self) -> bool:
        return self.trains or self.generates

    @property
    def has_window(self) -> bool:
        """Its model is given the passages as they are, and may cut them."""
        return self.generates and not self.condenses

    @property
    def learns_labels(self) -> bool:
        return self.trains and not self.generates

    @property
    def learns_text(self) -> bool:
        return self.trains and self.generates

    @property
    def has_survival(self) -> bool:
        return self.trains and self.has_window

    @property
    def code(self) -> ModuleType:
        return import_module(f"{__name__}.{self.module}")

    def summarize(self, examples: Iterable[Example], task: Task) -> Iterator[Summary]:
        """One summary for each example, in order."""
        yield from self.code.summarize(examples, task)


_ANY_VIEW = ("whole", "sorted", "sessions")
_EXTRACT = Architecture(
    "focused_extract",
    takes_length=True,
    keeps_to_length=True,
    usual_length=Length(words=70),
    takes_query=True,
    condenses=True,
)
ARCHITECTURES = {
    "lead": Architecture("lead", ("whole", "sorted"), takes_length=True),
    "textrank": Architecture("textrank", takes_length=True, reads_lexicon=True),
    "oracle": Architecture("oracle", takes_length=True, reads_reference=True),
    "lookup": Architecture("lookup", reads_training_split=True),
    "external": Architecture("external", reads_file=True),
    "focused-extract": _EXTRACT,
    "focused": replace(_EXTRACT, module="focused", generates=True),
    "focused-tuned": replace(_EXTRACT, module="focused_tuned", generates=True, trains=True),
    "long": Architecture(
        "long",
        takes_length=True,
        keeps_to_length=True,
        usual_length=Length(words=500),
        takes_query=True,
    ),
    "seq2seq": Architecture("seq2seq", _ANY_VIEW, generates=True, takes_query=True),
    "fine-tuned": Architecture(
        "fine_tuned", _ANY_VIEW, generates=True, takes_query=True, trains=True
    ),
    "sbas-abstract": Architecture(
        "sbas_abstract",
        ("sessions",),
        generates=True,
        takes_query=True,
        takes_picking=True,
        trains=True,
    ),
    "bertsum-abs": Architecture(
        "bertsum_abs",
        _ANY_VIEW,
        generates=True,
        trains=True,
        length_penalties=(0.6, 0.7, 0.8, 0.9, 0.95, 1.0),
    ),
    "bertsum-ext": Architecture("bertsum_ext", takes_length=True, takes_picking=True, trains=True),
    "dgcnn": Architecture(
        "dgcnn", takes_length=True, reads_vectors=True, takes_picking=True, trains=True
    ),
    "ensemble": Architecture(
        "ensemble", takes_length=True, reads_lexicon=True, combines=True, takes_picking=True
    ),
}
