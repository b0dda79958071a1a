"""The summary of the nearest training document. A good score means that the split leaks."""

from collections.abc import Iterable, Iterator

from pipeline import tables
from pipeline.models.task import Example, Summary, Task


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    assert task.train and task.overlap
    nearest = {row["id"]: row["nearest_id"] for row in tables.read(task.overlap)}
    wanted = set(nearest.values())
    summaries = {
        row["id"]: row["references"][0].split("\n")
        for row in tables.read(task.train, ["id", "references"])
        if row["id"] in wanted
    }
    for example in examples:
        yield Summary(example.id, summaries.get(nearest[example.id], []))
