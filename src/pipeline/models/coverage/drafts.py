"""A model's drafts, as sentences to choose from and as a sign of what the summary will have."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.models.coverage.features import Floats
from pipeline.models.coverage.grams import Grams, Indices, Text, text_of
from pipeline.models.coverage.network import rows_of
from pipeline.models.coverage.reading import Reading
from pipeline.models.coverage.selection import Candidates, chosen_from
from pipeline.models.coverage.wording import Wording
from pipeline.models.task import Summary, Task
from pipeline.text.debris import ends_sentence
from pipeline.text.facts import Facts
from pipeline.text.prose import leans_back

_SAME_POINT = 0.6  # the share of a sentence's content words that another has too
_NEW_SLOPE = 2
_SENTENCE_COST = (
    5  # lower than for an extract: a draft has no scraps, and its short sentences say much
)


class Trust(NamedTuple):
    """How far a model is believed. Levels and gains are log-odds."""

    reads_query: bool
    gain: float  # for a word or pair that every draft has
    new_word: float  # the level of one that the document lacks
    new_pair: float
    copying: float  # what a sentence of the document is worth, where a written one is worth 1
    most_new_words: (
        float  # that a sentence may have, stop words aside; capitalised ones count twice
    )


def summary_from(
    drafts: Sequence[Sequence[str]], reading: Reading, own: Candidates, trust: Trust, task: Task
) -> Summary:
    """The best of the drafts' sentences, and of the document's `own`."""
    written, source = list(chain.from_iterable(drafts)), own.wording
    count, text = len(written), text_of([*written, *source.texts])
    has = _content_words(text, count)
    shared = _shared(text, has, count + len(source.texts))
    alike = shared / np.maximum(has.sum(axis=1), 1)[:, None]

    is_new = ~np.isin(text.words.keys, own.text.words.keys)[text.words.which]
    is_stop, _, is_capitalised, _ = text.kinds.T
    novelty = np.bincount(text.words.sentence, is_new * (1 - is_stop) * (1 + is_capitalised), count)
    facts, firsts = Facts(source.texts), set(accumulate(map(len, drafts), initial=0))
    fit = [
        ends_sentence(sentence) and new <= trust.most_new_words and facts.supports(sentence)
        for sentence, new in zip(written, novelty[:count], strict=True)
    ]
    leans = [at not in firsts and leans_back(sentence) for at, sentence in enumerate(written)]
    homes = shared[:, count:].argmax(axis=1)
    candidates = own._replace(
        wording=Wording([*written, *source.texts], fit + source.fit, leans + source.leans),
        text=text,
        weights=own.weights._replace(sentence_cost=_SENTENCE_COST),
        outlooks=_outlooks(drafts, text, own, trust),
        relevance=np.concatenate([own.relevance[homes], own.relevance]),
        favour=np.concatenate([np.ones(count), trust.copying * own.favour]),
        rivals=alike >= _SAME_POINT,
        barred=[at for at in range(count) if not fit[at]],
    )
    turns = [*(at for own in drafts for at in range(len(own))), *[count] * len(source.texts)]
    chosen = _in_order(chosen_from(candidates, task, source.texts), turns, candidates, trust)
    places = [*homes.tolist(), *range(len(source.texts))]
    return Summary(
        reading.id,
        [candidates.wording.texts[at] for at in chosen],
        places=[places[at] for at in chosen],
        query_matched=reading.query_matched,
    )


def _in_order(chosen: list[int], turns: list[int], among: Candidates, trust: Trust) -> list[int]:
    """The drafts' sentences by their places there, since a draft opens well; then the rest."""
    leans, best = among.wording.leans, max(chosen, key=among.relevance.__getitem__)
    if among.relevance[best] and not trust.reads_query:  # its draft opens with the gist
        while leans[best] and best - 1 in chosen:
            best -= 1
        turns[best] = -1
    for at in chosen:
        turns[at] = turns[at - 1] if leans[at] else turns[at]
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

    def raised(grams: Grams, known: Grams, outlook: Floats, new: float) -> Floats:
        found = np.insert(outlook, 0, [new, _NEW_SLOPE], axis=0)[rows_of(grams.keys, known.keys)]
        drafted = grams.sentence < len(draft_of)
        has = np.zeros((len(drafts), len(grams.keys)), np.float32)
        has[draft_of[grams.sentence[drafted]], grams.which[drafted]] = 1
        found[:, 0] += trust.gain * has.mean(axis=0)
        return found

    return (
        raised(text.words, own.text.words, own.outlooks[0], trust.new_word),
        raised(text.pairs, own.text.pairs, own.outlooks[1], trust.new_pair),
    )
