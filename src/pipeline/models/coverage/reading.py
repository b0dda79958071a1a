"""All that is worked out from a document and its query before a network sees it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pipeline.models.coverage.features import Features, features_of
from pipeline.models.coverage.grams import Text, text_of
from pipeline.models.coverage.wording import Wording, wording_of
from pipeline.models.task import Example
from pipeline.queries.asking import asked_about
from pipeline.text.words import count_words

# A sentence that matches the query so well is an answer, even as a list's item or a row of figures.
_CLEAR_MATCH, _LEAST_ANSWER_WORDS = 0.9, 3


class Reading(NamedTuple):
    id: str
    wording: Wording
    text: Text
    features: Features
    query_matched: bool | None
    has_sections: bool
    answer: int | None  # in prose, the best sentence with every word of the query that is found


def read(example: Example) -> Reading:
    wording = wording_of(example.sentences)
    text = text_of(wording.texts)
    asked = asked_about(example.query or "") if example.is_asked else []
    is_found = _has_any(text, asked) or _has_any(text_of(example.headings), asked)
    features = features_of(example, wording, text, asked if is_found else [])
    answers = (features.relevance >= _CLEAR_MATCH).nonzero()[0].tolist()
    if not (wording.speakers or any(wording.fit[at] and not wording.leans[at] for at in answers)):
        for at in answers[:1]:
            wording.fit[at] |= count_words(wording.texts[at]) >= _LEAST_ANSWER_WORDS
            wording.leans[at] &= wording.fit[at - 1] and not wording.leans[at - 1]
    answer = None if wording.speakers else _answer(text, asked, features, wording)
    if answer is not None:
        wording.fit[answer] = True
    matched = (is_found or not asked) if example.is_asked else None
    has_sections = any(example.headings[1:]) and not wording.speakers
    return Reading(example.id, wording, text, features, matched, has_sections, answer)


def _answer(text: Text, asked: Sequence[str], features: Features, wording: Wording) -> int | None:
    has = text.words.by_sentence(text_of(asked).words, len(wording.texts)) > 0
    found = has.any(axis=0)
    with_all = np.flatnonzero(has[:, found].all(axis=1)).tolist() if found.any() else []
    usable = (at for at in with_all if count_words(wording.texts[at]) >= _LEAST_ANSWER_WORDS)
    return max(usable, key=lambda at: (wording.fit[at], features.relevance[at]), default=None)


def is_answerable(query: str, texts: Sequence[str]) -> bool:
    """Whether the query is a specific one, and the texts have a word of it."""
    return bool(asked := asked_about(query)) and _has_any(text_of(texts), asked)


def _has_any(text: Text, words: Sequence[str]) -> bool:
    return bool(text.words.counts_in(text_of(words).words).any())
