"""What the networks know of each word and word pair: above all, in what sentences it occurs.

The shipped parameters are for exactly these features. After a change, fit them again.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.models.coverage.grams import Grams, Indices, Text, text_of
from pipeline.models.coverage.wording import Wording
from pipeline.models.task import Example

Floats = NDArray[np.float32]

_SECTIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        "abstract|summary",
        "introduction",
        "conclu|discussion",
        "related|previous|prior|acknowl|appendix|references",
        "experiment|result|evaluat",
    )
]
_CLAIM = re.compile(
    r"(?i)\b(?:we|this (?:paper|work)) (?:\w+ )?(?:propos|present|introduc|show|f[io]u?nd)"
)
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.5  # BM25's k1 and b
_STRETCHES = 12  # equal parts of a document, over which a gram's spread is counted
_REACHES = (1.5, 6, 24)  # in sentences: how far a match of the query counts


class Features(NamedTuple):
    words: Floats
    pairs: Floats
    relevance: Floats  # of each sentence to the query, from 0 to 1


def features_of(example: Example, wording: Wording, text: Text, asked: Sequence[str]) -> Features:
    """`asked` is the query's specific words, if any."""
    matches = _matches(example, wording, text, text_of(asked))
    signals = np.hstack([_signals(example, wording, text), matches])
    query = [example.query or ""] if asked else []
    others = [text_of(own) for own in ([example.title], example.headings, query)]
    shared = [np.log1p(len(text.words.which)) / 5, bool(asked), bool(wording.speakers)]

    def of(grams: Grams, elsewhere: list[Grams], *more: NDArray[Any]) -> Floats:
        columns = [np.log1p(_sums(grams, own[grams.sentence])) for own in signals.T]
        first = np.full(len(grams.keys), len(signals))
        np.minimum.at(first, grams.which, grams.sentence)
        stretch = grams.sentence * _STRETCHES // len(signals)
        spread = np.bincount(np.unique(grams.which * _STRETCHES + stretch) // _STRETCHES)
        columns += [np.log1p(first) / 3, first / len(signals), 2 * spread / _STRETCHES]
        columns += [np.log1p(grams.counts_in(other)) for other in elsewhere]
        columns += [np.full(len(grams.keys), value) for value in shared]
        return np.column_stack([*columns, *more]).astype(np.float32)

    counts = np.bincount(text.words.which)
    kinds = np.column_stack([_sums(text.words, own) / counts for own in text.kinds.T])
    known = np.column_stack([kinds, np.log(counts)]).astype(np.float32)
    return Features(
        of(text.words, [own.words for own in others], kinds),
        of(text.pairs, [own.pairs for own in others], *(known[half] for half in text.halves.T)),
        _scaled(matches[:, 0] ** 2 + matches[:, 2] / 2).astype(np.float32),
    )


def _sums(grams: Grams, weights: Floats) -> NDArray[np.float64]:
    return np.bincount(grams.which, weights, len(grams.keys)).astype(np.float64)


def _sections(example: Example) -> Indices:
    """For each sentence, which section it is in."""
    return np.searchsorted(example.sections or [0], range(len(example.sentences)), "right") - 1


def _signals(example: Example, wording: Wording, text: Text) -> Floats:
    """As [sentence, signal], each from 0 to 1: where it stands, and what kind of sentence it is."""
    count, words = len(wording.texts), text.words
    place, starts, section = np.arange(count), np.array(example.sections or [0]), _sections(example)
    headings = example.headings if example.headings and not wording.speakers else [""] * len(starts)
    kinds = np.array([[bool(kind.search(own)) for kind in _SECTIONS] for own in headings])[section]

    content = 1 - text.kinds[:, 0]
    lengths = np.bincount(words.sentence, minlength=count)
    recurs = np.log(np.bincount(words.which))[words.which] * content
    centrality = np.bincount(words.sentence, recurs, count) / (lengths + 5)
    columns = [
        np.ones(count),
        *(np.exp(-place / reach) for reach in (1, 3, 10, 40)),
        place < count / 2,
        np.exp((place - count) / (count / 10)),
        np.exp((starts[section] - place) / 2) * (not wording.speakers),
        wording.fit,
        [bool(_CLAIM.search(own)) for own in wording.texts],
        ['"' in own or "“" in own for own in wording.texts],
        (centrality / (centrality.max() or 1)) ** 2,
        np.bincount(words.sentence, text.kinds[:, 1], count) / (lengths + 1),
    ]
    return np.column_stack([*columns, kinds]).astype(np.float32)


def _matches(example: Example, wording: Wording, text: Text, asked: Text) -> Floats:
    """As [sentence, signal]: BM25 of the sentence itself, and of ever wider stretches around it."""
    count, words = len(wording.texts), text.words
    found = words.by_sentence(asked.words, count)
    having = (found > 0).sum(axis=0)
    if example.headings and not wording.speakers:
        in_headings = text_of(example.headings).words.by_sentence(
            asked.words, len(example.headings)
        )
        found += in_headings[_sections(example)]  # a sentence is about what its heading says
    rarity = np.log1p((count - having + 0.5) / (having + 0.5))

    lengths = np.bincount(words.sentence, minlength=count) + 1
    norms = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / lengths.mean())
    own = _scaled((found / (found + norms[:, None])) @ rarity)
    names = {
        name: text_of([name]).words.counts_in(asked.words) for name in set(wording.speakers or ())
    }
    is_named = [bool(names[name].any()) for name in wording.speakers] if wording.speakers else 0
    columns = [own, own**4]
    for reach in _REACHES:
        half = int(4 * reach)
        fading = np.exp(-np.abs(np.arange(-half, half + 1)) / reach)
        near = np.zeros_like(found)
        for term in np.flatnonzero(found.any(axis=0)):
            near[:, term] = np.convolve(found[:, term], fading)[half:-half]
        around = _scaled((near / (near + reach**0.5)) @ rarity**1.5)
        columns += [around**3, around**10, around**5 * is_named]
    return np.column_stack(columns).astype(np.float32)


def _scaled(scores: NDArray[Any]) -> NDArray[np.float64]:
    return np.asarray(scores / (scores.max() or 1))
