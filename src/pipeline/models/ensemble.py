"""The second paper's ensemble of an abstractor's and an extractor's stored summaries."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pipeline.config import Ensemble
from pipeline.models.picking import at_most_half, only_readable, ranked
from pipeline.models.task import Example, Summary, Task, take
from pipeline.models.textrank import textrank
from pipeline.rouge.selection import nearest_sentences, without_near_copies
from pipeline.text.lexicon import load_lexicon
from pipeline.text.prose import leans_back

_CREDITS_THE_PAPER = re.compile(r"(?:The authors|(?:The|This) paper) (?:propos|present|introduc)")
_OWN_WORK = re.compile(r"\b(?:we|our|this (?:paper|work|article))\b", re.IGNORECASE)


class Candidate(NamedTuple):
    """These sort in the paper's order: by session, and written sentences before extracted ones."""

    place: int
    from_extractor: bool
    number: int  # in its own summary
    text: str

    def follows(self, other: "Candidate") -> bool:
        return (self.from_extractor, self.number - 1) == (other.from_extractor, other.number)


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    assert task.ensemble
    for example in examples:
        kept = _merge(example, task, task.ensemble)
        yield Summary(
            example.id,
            [candidate.text for candidate in kept],
            pieces_cut=sum(draft.pieces_cut for draft in example.drafts),
            places=[candidate.place for candidate in kept],
        )


def _merge(example: Example, task: Task, steps: Ensemble) -> list[Candidate]:
    candidates = [
        Candidate(draft.places[number] if draft.places else 0, from_extractor, number, text)
        for from_extractor, draft in zip((False, True), example.drafts, strict=True)
        for number, text in enumerate(draft.sentences)
    ]
    if task.picking.readable:
        candidates = [c for c in candidates if not _is_misattributed(c, example.sentences)]
    if not candidates:
        return []
    if steps.self_drop:
        candidates = _self_drop(candidates, steps.self_drop)
    if steps.reorder:
        candidates.sort()

    texts = [candidate.text for candidate in candidates]
    scores = np.ones(len(texts))
    if steps.recall:
        scores *= textrank(texts, load_lexicon(task.spacy_model))
        scores += [steps.extracted_bonus * candidate.from_extractor for candidate in candidates]
    if task.picking.readable:
        for at, (before, candidate) in enumerate(pairwise(candidates), 1):
            if leans_back(candidate.text) and not candidate.follows(before):
                scores[at] = np.nan
    if steps.recall:
        scores[scores < min(steps.recall, np.nanmax(scores))] = np.nan
    scores = only_readable(texts, scores, task.picking)
    if not steps.recall:
        return [candidates[at] for at in np.flatnonzero(~np.isnan(scores))]
    length = at_most_half(task.length, example.sentences)
    return [
        candidates[at] for at in sorted(take(texts, ranked(texts, scores, task.picking), length))
    ]


def _is_misattributed(candidate: Candidate, sentences: Sequence[str]) -> bool:
    """Blogs teach an abstractor to write "The authors propose", even of others' work."""
    if candidate.from_extractor or not _CREDITS_THE_PAPER.match(candidate.text):
        return False
    ((nearest, _),) = nearest_sentences([candidate.text], sentences)
    return not _OWN_WORK.search(sentences[nearest])


def _self_drop(candidates: Sequence[Candidate], threshold: float) -> list[Candidate]:
    """Of sentences more alike than the threshold, the longest stays; of equals, the extracted."""
    texts = [candidate.text for candidate in candidates]
    longest_first = sorted(range(len(texts)), key=lambda at: (-len(texts[at].split()), -at))
    return [candidates[at] for at in without_near_copies(texts, longest_first, threshold)]
