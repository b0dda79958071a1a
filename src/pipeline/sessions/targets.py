"""The second paper's two ways to share a reference's sentences among sessions."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.config import Sessions
from pipeline.rouge.selection import nearest_sentences
from pipeline.sessions.cutting import Session, nltk_words
from pipeline.text.words import content_words

_PAPER_TARGET_WORDS = {"nearest": 128, "recall": 256}


class Target(NamedTuple):
    sentences: list[int]  # of the reference, in its order
    cut: int  # how many more belonged to the session, but did not fit


def assign_targets(
    sentences: Sequence[str], sessions: Sequence[Session], reference: Sequence[str], view: Sessions
) -> list[Target]:
    if view.targets == "nearest":
        candidates = _by_nearest_sentence(sentences, sessions, reference)
    else:
        candidates = _by_recall(sentences, sessions, reference, view.min_recall)
    lengths = [nltk_words(sentence) for sentence in reference]
    limit = view.target_words or _PAPER_TARGET_WORDS[view.targets]
    return [_fill(best_first, lengths, limit) for best_first in candidates]


def _by_nearest_sentence(
    sentences: Sequence[str], sessions: Sequence[Session], reference: Sequence[str]
) -> list[list[int]]:
    """Section 4: a reference sentence goes to the session of its most similar source sentence."""
    starts = [session.start for session in sessions]
    candidates: list[list[int]] = [[] for _ in sessions]
    for index, (nearest, score) in enumerate(nearest_sentences(reference, sentences)):
        if score > 0:
            candidates[bisect_right(starts, nearest) - 1].append(index)
    return candidates


def _by_recall(
    sentences: Sequence[str], sessions: Sequence[Session], reference: Sequence[str], least: float
) -> list[list[int]]:
    """Section 3.1: it goes to every session that has enough of its content words."""
    wanted = [set(content_words(sentence)) for sentence in reference]
    candidates = []
    for session in sessions:
        present = set(content_words(" ".join(sentences[session.buffer_start : session.end])))
        recall = {at: len(words & present) / len(words) for at, words in enumerate(wanted) if words}
        enough = [at for at in recall if recall[at] >= least]
        candidates.append(sorted(enough, key=recall.__getitem__, reverse=True))
    return candidates


def _fill(candidates: list[int], lengths: list[int], limit: int) -> Target:
    """Whole sentences up to the limit, and always the first."""
    kept: list[int] = []
    words = 0
    for index in candidates:
        words += lengths[index]
        if kept and words > limit:
            break
        kept.append(index)
    return Target(sorted(kept), len(candidates) - len(kept))
