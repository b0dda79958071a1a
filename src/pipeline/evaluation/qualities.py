"""What ROUGE does not see: support in the source, repetition, copying, and following the query."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise, product

import numpy as np

from pipeline.queries.asking import asked_about
from pipeline.rouge.scoring import score_pairs
from pipeline.tables import Row
from pipeline.text.facts import Facts
from pipeline.text.sentences import lines_of
from pipeline.text.words import WORD, folded

_MOST_QUERIES = 30  # of one document, whose pairs are compared


def qualities_of(summary: str, document: Sequence[str]) -> Row:
    """Counts for one summary, which has a sentence a line."""
    source = " ".join(document)
    lines = lines_of(summary)
    sentences = [WORD.findall(line.lower()) for line in lines]
    trigrams = [gram for own in sentences for gram in zip(own, own[1:], own[2:], strict=False)]
    pairs = sum(max(len(own) - 1, 0) for own in sentences)
    # A copied sentence needs no closer look, which spares most summaries the cost of one.
    written = [line for line in lines if line not in source]
    facts = Facts(document if written else ())
    known_pairs = set(pairwise(map(folded, WORD.findall(source if written else ""))))
    return {
        "sentences": len(lines),
        "unsupported_sentences": sum(not facts.supports(line) for line in written),
        "trigrams": len(trigrams),
        "repeated_trigrams": len(trigrams) - len(set(trigrams)),
        "bigrams": pairs,
        "novel_bigrams": sum(
            pair not in known_pairs
            for line in written
            for pair in pairwise(map(folded, WORD.findall(line)))
        ),
    }


def query_pairs(rows: Iterable[Row], protocol: str) -> tuple[int, int]:
    """How many pairs of specific queries share a document, and how many the summaries follow.

    A pair is followed if each summary has a higher ROUGE-1 F1 on its own reference than the other.
    """
    asked: dict[int, dict[str, tuple[str, list[str]]]] = defaultdict(dict)
    for row in rows:
        if row["references"] and asked_about(row["query"] or ""):
            asked[hash(tuple(row["sentences"]))][row["query"]] = row["summary"], row["references"]
    pairs = followed = 0
    for own in (own for own in asked.values() if len(own) > 1):
        summaries, references = zip(*islice(own.values(), _MOST_QUERIES), strict=True)
        each, against = zip(*product(summaries, references), strict=True)
        f1 = score_pairs(each, each, against, protocol).values[:, 0, 2].reshape(len(summaries), -1)
        loses = f1 < np.diag(f1)
        pairs += len(f1) * (len(f1) - 1) // 2
        followed += int((loses & loses.T).sum()) // 2
    return pairs, followed
