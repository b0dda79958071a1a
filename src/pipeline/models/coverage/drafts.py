"""A model's drafts, as sentences to choose from and as a sign of what the summary will have."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.config import SENTENCE_WORDS, Length
from pipeline.models.coverage.features import Floats
from pipeline.models.coverage.grams import Grams, Indices, Text, text_of
from pipeline.models.coverage.network import rows_of
from pipeline.models.coverage.reading import Reading
from pipeline.models.coverage.selection import Candidates, chosen_from
from pipeline.models.coverage.wording import Wording, is_complete, needs_context
from pipeline.models.task import Summary, Task
from pipeline.text.debris import ends_sentence
from pipeline.text.facts import Facts

_SAME_POINT = 0.6  # the share of a sentence's content words that another has too
_SENTENCE_COST = 5  # less than an extract's: a draft has no scraps
_SPEECH_WORTH = 0.6  # of a spoken sentence, which reads badly beside written ones
_ALSO = re.compile(r"^((?:\S+ ){1,4})also ")
_NEW_WORD, _NEW_PAIR = (-2.3, 2), (-3.3, 2)  # the outlooks of those that the document lacks


class Trust(NamedTuple):
    is_tuned: bool  # it has read the query, and has learnt the data set's own way of writing
    gain: float  # in log-odds, for a word or pair that every draft has


def summary_from(
    drafts: Sequence[Sequence[str]], reading: Reading, own: Candidates, trust: Trust, task: Task
) -> Summary:
    """The best of the drafts' sentences, and of the document's `own`."""
    written, source = list(chain.from_iterable(drafts)), own.wording
    count, text = len(written), text_of([*written, *source.texts])
    has = _content_words(text, count)
    shared = _shared(text, has, count + len(source.texts))
    alike = shared / np.maximum(has.sum(axis=1), 1)[:, None]

    facts, firsts = Facts(source.texts), set(accumulate(map(len, drafts), initial=0))
    fit = [_is_sound(sentence, own.text, facts, trust) for sentence in written]
    leans = [at not in firsts and needs_context(sentence) for at, sentence in enumerate(written)]
    # What runs past the length is wasted.
    words = np.maximum(np.bincount(text.words.sentence, minlength=shared.shape[1]), 1)
    fitting = np.minimum((task.length.words or np.inf) / words, 1)
    answer = None if own.answer is None else count + own.answer
    if trust.is_tuned:  # for a single sentence, its best beam beats any other choice
        is_single = task.length.about_words <= SENTENCE_WORDS
        answer = next((at for at in range(count) if is_single and fit[at]), None)
        if answer is not None and not task.exact_length:
            task = replace(task, length=Length(sentences=1))
    copying = _SPEECH_WORTH if source.speakers else 1
    homes = shared[:, count:].argmax(axis=1)
    candidates = own._replace(
        wording=Wording([*written, *source.texts], fit + source.fit, leans + source.leans),
        text=text,
        weights=own.weights._replace(sentence_cost=_SENTENCE_COST),
        outlooks=_outlooks(drafts, text, own, trust),
        relevance=np.concatenate([own.relevance[homes], own.relevance]),
        favour=np.concatenate([np.ones(count), copying * own.favour]) * fitting,
        answer=answer,
        rivals=alike >= _SAME_POINT,
        barred=[at for at in range(count) if not fit[at]],
    )
    turns = [*(at for own in drafts for at in range(len(own))), *[count] * len(source.texts)]
    chosen = _in_order(chosen_from(candidates, task, source.texts), turns, candidates)
    places = [*homes.tolist(), *range(len(source.texts))]
    sentences = [candidates.wording.texts[at] for at in chosen]
    if chosen[0] < count:  # what it followed may be gone
        sentences[0] = _ALSO.sub(r"\1", sentences[0])
    return Summary(
        reading.id,
        sentences,
        places=[places[at] for at in chosen],
        query_matched=reading.query_matched,
    )


def _is_sound(sentence: str, document: Text, facts: Facts, trust: Trust) -> bool:
    text = text_of([sentence])
    is_stop, _, is_capitalised, _ = text.kinds.T
    is_new = ~np.isin(text.words.keys, document.words.keys)[text.words.which] & (is_stop == 0)
    opens_with_new_name = (is_new * is_capitalised)[:1].any() and not needs_context(sentence)
    if opens_with_new_name or not (facts.supports(sentence) and is_complete(sentence)):
        return False
    has_end = ends_sentence(sentence) and not sentence.rstrip("\"'”").endswith(("...", "…"))
    return trust.is_tuned or (has_end and facts.spells(sentence) and is_new.sum() <= 1)


def _in_order(chosen: list[int], turns: list[int], among: Candidates) -> list[int]:
    """The answer; the drafts' sentences by their places there, since those open well; the rest."""
    leans, first = among.wording.leans, among.answer
    if first is not None:
        turns[first - (leans[first] and first - 1 in chosen)] = -1
    for at in chosen:
        turns[at] = turns[at - 1] if leans[at] and at - 1 in chosen else turns[at]
    return sorted(chosen, key=turns.__getitem__)


def _content_words(text: Text, sentences: int) -> NDArray[np.bool_]:
    """As [sentence, word], for the first so many sentences."""
    words, has = text.words, np.zeros((sentences, len(text.words.keys)), bool)
    wanted = (words.sentence < sentences) & (text.kinds[:, 0] == 0)
    has[words.sentence[wanted], words.which[wanted]] = True
    return has


def _shared(text: Text, has: NDArray[np.bool_], sentences: int) -> Indices:
    """As [row of `has`, sentence]: how many of its words that sentence has."""
    size = len(text.words.keys)
    sentence, word = np.divmod(np.unique(text.words.sentence * size + text.words.which), size)
    return np.array([np.bincount(sentence[own[word]], minlength=sentences) for own in has])


def _outlooks(
    drafts: Sequence[Sequence[str]], text: Text, own: Candidates, trust: Trust
) -> tuple[Floats, Floats]:
    draft_of = np.repeat(np.arange(len(drafts)), list(map(len, drafts)))

    def raised(grams: Grams, known: Grams, outlook: Floats, new: Sequence[float]) -> Floats:
        found = np.insert(outlook, 0, new, axis=0)[rows_of(grams.keys, known.keys)]
        drafted = grams.sentence < len(draft_of)
        has = np.zeros((len(drafts), len(grams.keys)), np.float32)
        has[draft_of[grams.sentence[drafted]], grams.which[drafted]] = 1
        found[:, 0] += trust.gain * has.mean(axis=0)
        return found

    return (
        raised(text.words, own.text.words, own.outlooks[0], _NEW_WORD),
        raised(text.pairs, own.text.pairs, own.outlooks[1], _NEW_PAIR),
    )
