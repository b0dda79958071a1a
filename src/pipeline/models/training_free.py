"""What `focused` and `long` share."""

from dataclasses import replace
from itertools import chain, islice

import numpy as np

from pipeline.models.fitting import fit
from pipeline.models.picking import at_most_half, only_readable, ranked
from pipeline.models.salience import centrality, relevance
from pipeline.models.task import Example, Summary, Task, extract
from pipeline.queries.asking import asked_about, terms_of
from pipeline.text.prose import leans_back


def summarize_one(example: Example, task: Task, lead: float, gist_share: float) -> Summary:
    sentences = example.sentences
    terms = list(map(terms_of, sentences))
    scores, matched = centrality(terms, lead), True if example.is_asked else None
    if example.is_asked and (asked := asked_about(example.query or "")):
        found = relevance(terms, asked)
        if matched := bool(found.any()):
            scores = found + gist_share * centrality(terms, 0)
    readable = only_readable(sentences, scores, task.picking)
    best_first = list(
        islice(
            ranked(sentences, readable, task.picking),
            60 + (task.length.words or (task.length.sentences or 0) * 8) // 8,
        )
    )
    length = task.length if task.exact_length else at_most_half(task.length, sentences)
    rest = np.argsort(-scores, kind="stable").tolist() if task.exact_length else []
    chosen = fit(
        sentences,
        dict.fromkeys(chain(best_first, rest)),
        length,
        lambda at: at - 1 if at and leans_back(sentences[at]) else None,
    )
    return replace(extract(example, sorted(chosen)), query_matched=matched)
