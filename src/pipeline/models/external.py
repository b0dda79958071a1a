"""Another tool's predictions, from a file."""

from collections.abc import Iterable, Iterator

from pipeline.datasets.summaries import read_predictions
from pipeline.errors import GistmillError
from pipeline.models.task import Example, Summary, Task
from pipeline.text.sentences import one_sentence_a_line


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    assert task.external
    file, documents = task.external
    texts = read_predictions(file, documents)
    for example in examples:
        if example.id not in texts:
            raise GistmillError(
                f"{file} has no prediction for the id '{example.id}'. {documents} has the ids."
            )
        yield Summary(example.id, one_sentence_a_line(texts[example.id]).splitlines())
