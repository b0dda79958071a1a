"""A short summary, written by a pretrained model where the document is like those that it knows."""

from collections.abc import Iterable, Iterator
from functools import cache

from pipeline.config import Decoding
from pipeline.models.coverage.drafts import Trust
from pipeline.models.coverage.reading import Reading
from pipeline.models.drafting import Drafter, drafted
from pipeline.models.generation import Generator
from pipeline.models.seq2seq import pretrained_generator
from pipeline.models.task import Example, Summary, Task

_TRUST = Trust(gain=1, new_word=-2.3, new_pair=-3.3, copying=1, most_new_words=1)
_SOURCE_PIECES = 300
_MOST_WORDS = 100  # a draft has about 55
_SENTENCE_WORDS = 18
_LEAST_DOCUMENT_WORDS = 150
_LEAST_STOP_WORDS = 0.3  # as a share of all words; English prose has about half


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    words = task.length.words or _SENTENCE_WORDS * (task.length.sentences or 0)

    @cache
    def generator() -> Generator:
        usual = Decoding(beams=1, min_pieces=min(words, 55), source_pieces=_SOURCE_PIECES)
        return pretrained_generator(task, usual)

    def suits(reading: Reading) -> bool:
        return words <= _MOST_WORDS and _is_like_an_article(reading)

    return drafted(examples, task, Drafter(generator, _TRUST, suits, reads_query=False))


def _is_like_an_article(reading: Reading) -> bool:
    is_stop_word = reading.text.kinds[:, 0]
    return (
        not (reading.wording.speakers or reading.has_sections)
        and len(is_stop_word) >= _LEAST_DOCUMENT_WORDS
        and is_stop_word.mean() >= _LEAST_STOP_WORDS
    )
