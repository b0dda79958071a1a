"""The waits that users feel: python -m benchmarks.waits DATA_FOLDER [PART ...]

A command is cold before its loops are compiled, and an API call when it is a process's first.
"""

import argparse
import html
import os
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import pandas as pd

import pipeline
from benchmarks.common import GISTMILL, apart, documents, timed
from benchmarks.jobs import run_workflow, used_by_jobs
from benchmarks.long import TEN_PAGES
from pipeline.files import BUNDLE

Wait = tuple[str, float, float, int | None]  # what, cold, warm, and megabytes


def commands(data: Path) -> Iterator[Wait]:
    rouge = [data / "rouge/candidates.txt", data / "rouge/references.txt"]
    extract = ["--system", "focused-extract"]
    papers = ["--configfile", BUNDLE / "config/papers.yaml", "--config", f"data_dir={data}"]
    for name, *arguments in (
        ("`--help`", "--help"),
        ("`score`, 11,490 pairs", "score", *rouge),
        ("`run --dry-run`, `papers.yaml`", "run", "--dry-run", *papers),
        ("`summarize`, an article, `focused-extract`", "summarize", "article.txt", *extract),
        ("`summarize`, 100 articles, `focused-extract`", "summarize", "articles.csv", *extract),
        ("`summarize`, an article", "summarize", "article.txt"),
        ("`summarize`, 32 articles", "summarize", "some.csv"),
        ("`summarize`, a PDF of 10 pages", "summarize", data / TEN_PAGES),
        ("`summarize`, 30,000 words", "summarize", "30000.txt"),
        ("`summarize`, 300,000 words", "summarize", "300000.txt"),
        ("`summarize`, 300,000 words and a query", "summarize", "300000.txt", "-q", "oil prices"),
    ):
        yield _command(name, arguments)
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        yield "`init`", _ran(["init"], first)[0], *_ran(["init"], second)


def api(data: Path) -> Iterator[Wait]:
    pairs = [
        (data / f"rouge/{name}.txt").read_text().split("\n")[:1000]
        for name in ("candidates", "references")
    ]
    yield "`score`, 1,000 pairs", *apart(_twice, pipeline.score, *pairs), None
    for system in ("focused", "focused-extract", "textrank", "bart"):
        seconds = apart(_twice, pipeline.summarize, "article.txt", None, None, system)
        yield f"`summarize`, an article, `{system}`", *seconds, None


def readers(data: Path) -> Iterator[Wait]:
    """Through the API, with the lightest system."""
    paper, meeting = data / TEN_PAGES, min(data.glob("qmsum/test/*.json"))
    own = sorted([*Path().glob("paper.*"), *Path().glob("articles.*")])
    for file in [paper, paper.with_suffix(".json"), meeting, *own]:
        kind = (
            "100 articles"
            if file.stem == "articles"
            else "a meeting"
            if file == meeting
            else "a paper"
        )
        seconds = apart(_twice, pipeline.summarize, file, None, None, "lead")
        yield f"Reading {kind}, `{file.suffix}`", *seconds, None


def workflow(_: Path) -> Iterator[Wait]:
    """`make run`, warm when it has nothing to do; and each stage's longest and mean job."""
    yield "`make run`", run_workflow(Path(), {"seed": 0}), run_workflow(Path(), {"seed": 0}), None
    yield _command("`table`", ["table"])
    stages = defaultdict(list)
    for job, used in used_by_jobs(Path()).items():
        stages["/".join(job.split("/")[: 3 if job.startswith("shards/") else 1])].append(used)
    for stage, jobs in stages.items():
        seconds = [used.seconds for used in jobs]
        megabytes = max(used.megabytes for used in jobs)
        yield f"{len(jobs)} jobs of {stage}", max(seconds), sum(seconds) / len(jobs), megabytes


def _twice(call, *arguments) -> list[float]:
    return [timed(call, *arguments)[0] for _ in range(2)]


def _command(name: str, arguments: list) -> Wait:
    with TemporaryDirectory() as compiled:
        (cold, _), warm = (_ran(arguments, ".", NUMBA_CACHE_DIR=compiled) for _ in range(2))
    return name, cold, *warm


def _ran(arguments: list, folder: str, **variables: str) -> tuple[float, int]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(
        [GISTMILL, *arguments], cwd=folder, env=os.environ | variables, **quiet
    )
    seconds, (_, status, used) = timed(os.wait4, process.pid, 0)
    if status:
        raise SystemExit(f"gistmill {' '.join(map(str, arguments))} failed")
    return seconds, used.ru_maxrss // 1024


def _write_inputs(data: Path) -> None:
    texts = [" ".join(row["sentences"]) for row in documents(data, "cnndm", "train", 500)]
    Path("article.txt").write_text(texts[0])
    for words in (30_000, 300_000):
        Path(f"{words}.txt").write_text(" ".join("\n\n".join(texts).split(" ")[:words]))
    table = pd.DataFrame({"text": texts[:100]})
    table[:32].to_csv("some.csv", index=False)
    table.to_csv("articles.csv", index=False)
    table.to_json("articles.jsonl", orient="records", lines=True)
    table.to_parquet("articles.parquet")

    paper = documents(data, "longsumm", "train", 1)[0]["sentences"]
    marked = "".join(f"<p>{html.escape(text)}</p>" for text in paper)
    for suffix in ("txt", "md"):
        Path(f"paper.{suffix}").write_text("\n\n".join(paper))
    Path("paper.html").write_text(f"<html><body><article>{marked}</article></body></html>")
    body = f"<text><body><div>{marked}</div></body></text>"
    Path("paper.xml").write_text(f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{body}</TEI>')
    word = docx.Document()
    for text in paper:
        word.add_paragraph(text)
    word.save("paper.docx")


def main() -> None:
    parts = {part.__name__: part for part in (commands, api, readers, workflow)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds the data sets, pdfs/ and rouge/")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    arguments = parser.parse_args()
    data = arguments.data.resolve()
    with TemporaryDirectory() as folder, chdir(folder):
        _write_inputs(data)
        for name in arguments.parts or parts:
            print(f"\n| {name} | Cold, s | Warm, s | MB |\n|---|--:|--:|--:|")
            for what, cold, warm, megabytes in parts[name](data):
                print(f"| {what} | {cold:.2f} | {warm:.2f} | {megabytes or ''} |", flush=True)


if __name__ == "__main__":
    main()
