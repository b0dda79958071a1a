"""`focused`, with a writing model that is fine-tuned on the data set and reads the query."""

from collections.abc import Iterable, Iterator
from math import inf

from pipeline.models import fine_tuned
from pipeline.models.coverage.drafts import Trust
from pipeline.models.drafting import drafted
from pipeline.models.task import Example, Summary, Task

_TRUST = Trust(
    reads_query=True, gain=0.6, new_word=-2.3, new_pair=-3.3, copying=1, most_new_words=inf
)

create, load = fine_tuned.create, fine_tuned.load


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    generator = fine_tuned.generator_for(task)
    return drafted(examples, task, lambda _: generator, _TRUST)
