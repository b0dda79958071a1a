"""The choices that rest on ROUGE, as plain loops on rouge-score. The tests use them too."""

from collections.abc import Sequence

from rouge_score.rouge_scorer import RougeScorer

_SCORER = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)


def similarity(text: str, reference: str) -> float:
    return sum(score.fmeasure for score in _SCORER.score(reference, text).values())


def oracle(sentences: Sequence[str], references: Sequence[str]) -> list[int]:
    chosen, reached = [], 0.0
    while others := [at for at in range(len(sentences)) if at not in chosen]:
        summaries = {at: " ".join(sentences[i] for i in sorted([*chosen, at])) for at in others}
        scores = {at: max(similarity(summaries[at], ref) for ref in references) for at in others}
        best = max(scores, key=scores.get)
        if scores[best] <= reached:
            break
        chosen.append(best)
        reached = scores[best]
    return chosen


def nearest(wanted: Sequence[str], sentences: Sequence[str]) -> list[tuple[int, float]]:
    scores = [[similarity(sentence, text) for sentence in sentences] for text in wanted]
    return [(row.index(max(row)), max(row)) for row in scores]


def self_drop(texts: Sequence[str], order: Sequence[int], threshold: float) -> list[int]:
    kept: list[int] = []
    for at in order:
        if all(similarity(texts[other], texts[at]) <= threshold for other in kept):
            kept.append(at)
    return sorted(kept)
