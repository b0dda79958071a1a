"""`focused`, with a writing model that is fine-tuned on the data set and reads the query."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pipeline.config import SENTENCE_WORDS, Decoding
from pipeline.models import fine_tuned
from pipeline.models.checkpoints import read_checkpoint
from pipeline.models.coverage.drafts import Trust
from pipeline.models.drafting import drafted
from pipeline.models.task import Example, Summary, Task

_TRUST = Trust(is_tuned=True, gain=0.6)
_PIECES_A_WORD = 1.36

create, load = fine_tuned.create, fine_tuned.load


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    assert task.checkpoint
    decoding, words = task.decoding, task.length.about_words
    if words > SENTENCE_WORDS:  # left to itself, it writes too little to choose from
        longest = read_checkpoint(task.checkpoint).decoding.max_pieces or 0
        least = min(round(_PIECES_A_WORD * words), longest // 2)
        decoding = Decoding(min_pieces=least).model_copy(update=decoding.plain())
    generator = fine_tuned.generator_for(replace(task, decoding=decoding))
    return drafted(examples, task, lambda _: generator, _TRUST)
