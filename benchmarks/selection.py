"""Oracle labels, session targets and self drop, against plain loops on rouge-score."""

from collections.abc import Iterator
from itertools import starmap
from operator import eq
from pathlib import Path

from benchmarks import plain
from benchmarks.common import Result, documents, timed
from pipeline.rouge.selection import greedy_oracle, nearest_sentences, without_near_copies


def run(data: Path) -> Iterator[Result]:
    news = [(row["sentences"], row["references"]) for row in documents(data, "cnndm", "train", 150)]
    papers = [
        (row["references"][0].split("\n"), row["sentences"])
        for row in documents(data, "longsumm", "train", 30)
    ]
    # As an ensemble has them: a written summary, and as many sentences of the paper.
    pooled = [[*summary[:30], *paper[:30]] for summary, paper in papers]
    drops = [(texts, range(len(texts)), 0.8) for texts in pooled]
    for work, peer, ours, given in (
        ("Oracle labels, {} articles", plain.oracle, _oracle, news),
        ("Session targets, {} paper(s)", plain.nearest, nearest_sentences, papers[10:20]),
        ("Self drop, {} papers", plain.self_drop, without_near_copies, drops),
    ):
        ours(*given[0])  # loads the compiled loops, as the peer has done its imports
        for own in (given[: len(given) // 10], given):
            (theirs, expected), (seconds, found) = (
                timed(list, starmap(side, own)) for side in (peer, ours)
            )
            check = f"{sum(map(eq, found, expected))} of {len(own)} the same"
            yield Result(work.format(len(own)), "plain loops", theirs, seconds, 200, check)


def _oracle(sentences: list[str], references: list[str]) -> list[int]:
    return list(greedy_oracle(sentences, references))
