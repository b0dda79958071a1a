"""A short summary, written by a pretrained model where the document is like those that it knows."""

from collections.abc import Iterable, Iterator
from functools import cache

from pipeline.config import Decoding
from pipeline.errors import GistmillError
from pipeline.models.coverage.drafts import Trust
from pipeline.models.coverage.reading import Reading
from pipeline.models.drafting import drafted
from pipeline.models.generation import Generator
from pipeline.models.seq2seq import pretrained_generator
from pipeline.models.task import Example, Summary, Task

_TRUST = Trust(is_tuned=False, gain=1.2)
_FOR_THE_GIST = Decoding(beams=2, source_pieces=450)
_FOR_A_QUERY = Decoding(beams=4, source_pieces=300)
_DRAFT_PIECES = 54  # the least that bart-large-cnn is published with
# For a single sentence, the document's own is better. A draft has about 55 words.
_WRITTEN_WORDS = range(30, 101)
_LEAST_SENTENCES, _LEAST_WORDS = 5, 150
_LEAST_STOP_WORDS = 0.3  # as a share of all words; English prose has about half


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    words = task.length.about_words

    @cache
    def generator(is_asked: bool) -> Generator:
        usual = _FOR_A_QUERY if is_asked else _FOR_THE_GIST
        least = min(words, _DRAFT_PIECES)
        try:
            return pretrained_generator(task, usual.model_copy(update={"min_pieces": least}))
        except GistmillError as error:
            raise GistmillError(f"{error}\nThe system focused-extract needs no model.") from error

    def generator_for(reading: Reading) -> Generator | None:
        if words in _WRITTEN_WORDS and _is_like_an_article(reading):
            return generator(bool(reading.features.relevance.any()))
        return None

    return drafted(examples, task, generator_for, _TRUST)


def _is_like_an_article(reading: Reading) -> bool:
    stop_words, _, capitalised, _ = reading.text.kinds.sum(axis=0)
    words = len(reading.text.kinds)
    return bool(
        not (reading.wording.speakers or reading.has_sections)
        and sum(reading.wording.fit) >= _LEAST_SENTENCES
        and words >= _LEAST_WORDS
        and stop_words >= _LEAST_STOP_WORDS * words
        and capitalised < words / 2
    )
