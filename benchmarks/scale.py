"""Time and memory at two sizes: python -m benchmarks.scale DATA_FOLDER WORK_FOLDER

Every stage but the neural ones runs on corpora grown from the real CNN/DailyMail articles.
"""

import argparse
import shutil
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import Article, real_articles, write_corpus
from benchmarks.jobs import Used, run_workflow, used_by_jobs
from pipeline import tables

SYSTEMS = [
    "lead",
    "focused-extract",
    "textrank",
    "oracle",
    "lookup",
    "sorted-lead",
    "coverage-lead-fair",
]
FOR_TRAINING = [
    "results/sorted/news/reference-cosine/train.parquet",
    "results/labels/news/train.parquet",
    "results/sessions/news/sessions/targets/train.parquet",
]


class Measured(NamedTuple):
    seconds: float  # on the clock
    stages: dict[str, list[Used]]
    seen: int  # test articles with a near copy in training


def measure(real: list[Article], articles: int, folder: Path) -> Measured:
    write_corpus(real, articles, folder / "data")
    shutil.rmtree(folder / "results", ignore_errors=True)
    config = {
        "datasets": {"news": {"format": "table", "path": "data", "length": {"sentences": 3}}},
        "experiments": [{"dataset": "news", "systems": SYSTEMS}],
    }
    run_workflow(folder, config, "results/fetched/lexicon.json")
    seconds = run_workflow(folder, config, "all", *FOR_TRAINING)
    stages = defaultdict(list)
    for job, used in used_by_jobs(folder).items():
        stage = job.removeprefix("shards/").replace("records", "documents").split("/")[0]
        stages["targets" if "targets" in job else stage].append(used)
    del stages["lexicon"]
    seen = tables.counts(folder / "results/overlap/news/test.parquet")["seen"]
    return Measured(seconds, dict(stages), seen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds cnndm/")
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[30_000, 300_000])
    arguments = parser.parse_args()
    real = real_articles(arguments.data)
    for size in arguments.sizes:
        found = measure(real, size, arguments.work / str(size))
        print(f"\n{size:,} articles: {found.seconds:.0f} s, {found.seen} near copies found\n")
        print("| Stage | Jobs | Seconds, summed | Longest, s | Peak, MB |\n|---|--:|--:|--:|--:|")
        for stage, jobs in found.stages.items():
            seconds, peak = [job.seconds for job in jobs], max(job.megabytes for job in jobs)
            print(f"| {stage} | {len(jobs)} | {sum(seconds):.0f} | {max(seconds):.0f} | {peak} |")


if __name__ == "__main__":
    main()
