"""TextRank on the cosines of mean word vectors, as the second paper uses it."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pipeline.models.task import Example, Summary, Task, extract, take
from pipeline.text.lexicon import Lexicon, Vectors, load_lexicon

_DAMPING = 0.85
_TOLERANCE = 1e-5
_MAX_ROUNDS = 200
# A graph is quadratic in its sentences, so a book is ranked in equal parts of at most this many.
_GRAPH_SENTENCES = 2500


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    lexicon = load_lexicon(task.spacy_model)
    for example in examples:
        scores = textrank(example.sentences, lexicon).round(4)  # so that ties go to the earlier
        best_first = np.argsort(-scores, kind="stable").tolist()
        distinct = {example.sentences[index]: index for index in reversed(best_first)}
        ranked = (index for index in best_first if distinct[example.sentences[index]] == index)
        yield extract(example, sorted(take(example.sentences, ranked, task.length)))


def textrank(sentences: Sequence[str], lexicon: Lexicon) -> NDArray[np.float32]:
    """A score for each sentence: 1 on average, and 0.15 for one that is like no other."""
    parts = np.array_split(
        lexicon.directions(sentences), math.ceil(len(sentences) / _GRAPH_SENTENCES)
    )
    return np.concatenate([_centrality(part) for part in parts])


def _centrality(directions: Vectors) -> NDArray[np.float32]:
    edges = np.maximum(directions @ directions.T, 0)
    np.fill_diagonal(edges, 0)
    edges /= np.maximum(edges.sum(axis=0), 1e-12)
    scores = np.ones(len(edges), dtype=np.float32)
    for _ in range(_MAX_ROUNDS):
        previous, scores = scores, 1 - _DAMPING + _DAMPING * (edges @ scores)
        if np.abs(scores - previous).max() < _TOLERANCE:
            break
    return scores
