"""Four ROUGE types with stemming, against rouge-score, on one thread."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

import pipeline
from benchmarks.common import Result, records, timed
from pipeline.datasets.summaries import Pair, pair_files, pair_lists
from pipeline.rouge.scoring import score_pairs
from pipeline.rouge.tokens import stemmer
from pipeline.tables import ROUGE_TYPES


def run(data: Path) -> Iterator[Result]:
    pipeline.score(["warm"], ["up"])  # imports, which the peer has also done by now
    files = data / "rouge/candidates.txt", data / "rouge/references.txt"
    news = pair_files(*files)
    papers = records(data, "longsumm", "train", 100)
    long = pair_lists(
        [" ".join(paper.text.split()[:600]) for paper in papers],
        [paper.references for paper in papers],
    )
    yield _compare("news", news[:1000])[0]
    yield _compare("600-word", long)[0]
    result, expected = _compare("news", news)
    yield result

    command = [Path(sys.executable).with_name("gistmill"), "score", *files, "--format=json"]
    seconds, done = timed(lambda: subprocess.run(command, capture_output=True, check=True))
    means = [list(measures.values()) for measures in json.loads(done.stdout).values()]
    gap = np.abs(np.array(means) / 100 - expected.mean(axis=0)).max()
    yield Result(
        "The same as `gistmill score`, with its start-up",
        result.peer_seconds,
        seconds,
        f"means within {gap:.0e}",
    )


def _compare(kind: str, pairs: list[Pair]) -> tuple[Result, np.ndarray]:
    scorer = RougeScorer(ROUGE_TYPES, use_stemmer=True)
    peer_seconds, scores = timed(
        lambda: [scorer.score_multi(refs, text) for _, text, refs in pairs]
    )
    expected = np.array([[score[name] for name in ROUGE_TYPES] for score in scores])

    _, predictions, references = columns = list(zip(*pairs, strict=True))
    stemmer.cache_clear()  # no stem is known from an earlier run
    seconds, _ = timed(pipeline.score, predictions, references)
    gap = np.abs(score_pairs(*columns).values - expected).max()
    work = f"ROUGE, {len(pairs):,} {kind} pairs, `pipeline.score`"
    return Result(
        work, peer_seconds, seconds, f"largest difference in any pair {gap:.0e}"
    ), expected
