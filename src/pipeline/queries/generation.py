"""Queries for data that has none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pipeline.config import QuerySource
from pipeline.text.lexicon import Lexicon, unit


def query_for(
    document: Mapping[str, Any], source: QuerySource, lexicon: Lexicon, words: int
) -> tuple[str, QuerySource]:
    """The query and its true source: a document that lacks the wanted one gets its keywords."""
    sentences, query = document["sentences"], ""
    if source == "reference" and document["references"]:
        query = reference_query(sentences, document["references"][0], lexicon, words)
    elif source == "given":
        query = document["query"]
    return (query, source) if query else (document_query(sentences, lexicon, words), "document")


def reference_query(sentences: Sequence[str], reference: str, lexicon: Lexicon, words: int) -> str:
    """The first paper's query: the reference's words nearest, by mean cosine, the document's."""
    candidates = lexicon.terms(reference)
    document = unit(lexicon.vectors(lexicon.terms(" ".join(sentences)))).sum(axis=0)
    # Not a matrix product: BLAS can give equal rows unequal results, and so reorder ties.
    scores = (unit(lexicon.vectors(candidates)) * document).sum(axis=1)
    return " ".join(candidates[at] for at in np.argsort(-scores, kind="stable")[:words])


def document_query(sentences: Sequence[str], lexicon: Lexicon, words: int) -> str:
    """The words that most sentences use, early sentences counting for more."""
    weights: dict[str, float] = defaultdict(float)
    for position, sentence in enumerate(sentences, 1):
        weight = position**-0.5
        for term in lexicon.terms(sentence):
            weights[term] += weight
    return " ".join(sorted(weights, key=weights.__getitem__, reverse=True)[:words])
