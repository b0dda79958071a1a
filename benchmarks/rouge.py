"""Four ROUGE types with stemming, against rouge-score and rouge-score-rs, on one thread."""

import json
import os
import subprocess
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from rouge_score_rs.rouge_scorer import RougeScorer as RustScorer

import pipeline
from benchmarks.common import GISTMILL, Result, documents, timed
from pipeline.datasets.summaries import Pair, pair_files, pair_lists
from pipeline.rouge.scoring import score_pairs
from pipeline.tables import ROUGE_TYPES

REPEATS = 5  # for the two fast sides, of which the best counts


def run(data: Path) -> Iterator[Result]:
    os.environ["RAYON_NUM_THREADS"] = "1"
    news = pair_files(data / "rouge/candidates.txt", data / "rouge/references.txt")
    for pairs in (news[:1000], news[1000:11000]):
        yield from _compare("news", pairs)[0]
    long = _long_pairs(data, 2200)
    yield from _compare("600-word", long[:200])[0]
    results, expected = _compare("600-word", long[200:])
    yield from results

    with TemporaryDirectory() as folder:
        files = Path(folder, "predictions.txt"), Path(folder, "references.txt")
        sides = zip(*((text, references[0]) for _, text, references in long[200:]), strict=True)
        for file, texts in zip(files, sides, strict=True):
            file.write_text("\n".join(text.replace("\n", " ") for text in texts), encoding="utf-8")
        seconds, printed = timed(
            subprocess.check_output, [GISTMILL, "score", *files, "--format=json"]
        )
    means = [list(measures.values()) for measures in json.loads(printed).values()]
    gap = np.abs(np.array(means) / 100 - expected.mean(axis=0)).max()
    yield results[0]._replace(
        work="The same by `gistmill score`, with its start-up",
        our_seconds=seconds,
        target=60,
        check=f"means within {gap:.0e}",
    )


def _long_pairs(data: Path, count: int) -> list[Pair]:
    """Stretches of 600 words of each paper, against its reference."""
    papers = [
        (" ".join(row["sentences"]).split(), row["references"][0].split()[:600])
        for row in documents(data, "longsumm", "train", count)
    ]
    pairs = (
        (" ".join(words[start : start + 600]), " ".join(reference))
        for start, (words, reference) in product(range(0, 9000, 300), papers)
        if len(words) >= start + 600
    )
    return pair_lists(*zip(*islice(pairs, count), strict=True))


def _compare(kind: str, pairs: list[Pair]) -> tuple[list[Result], np.ndarray]:
    ids, predictions, references = zip(*pairs, strict=True)
    firsts = [own[0] for own in references]

    def plain() -> list[dict]:
        return list(map(RougeScorer(ROUGE_TYPES, use_stemmer=True).score, firsts, predictions))

    def rust() -> list[dict]:
        return RustScorer(list(ROUGE_TYPES), use_stemmer=True).score_batch(firsts, predictions)

    ours = min(timed(pipeline.score, predictions, firsts)[0] for _ in range(REPEATS))
    found, results = score_pairs(ids, predictions, references).values, []
    for peer, target, runs in (
        ("rouge-score", 100, [timed(plain)]),
        ("rouge-score-rs", 2, [timed(rust) for _ in range(REPEATS)]),
    ):
        expected = np.array([[score[name] for name in ROUGE_TYPES] for score in runs[0][1]])
        gap = np.abs(found - expected).max()
        check = f"values within {gap:.0e}" if gap else "the same values"
        seconds = min(seconds for seconds, _ in runs)
        results.append(
            Result(f"ROUGE, {len(pairs):,} {kind} pairs", peer, seconds, ours, target, check)
        )
    return results, expected
