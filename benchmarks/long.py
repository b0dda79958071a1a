"""The whole command with `long`, against `sbas-ensemble`, on a PDF of 10 pages and on 10 PDFs.

The ensemble has the models of the `small` scale, trained briefly: its time hardly depends on that.
"""

import json
import subprocess
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.common import GISTMILL, Result, timed
from benchmarks.jobs import run_workflow

TEN_PAGES = "pdfs/88532041.pdf"


def run(data: Path) -> Iterator[Result]:
    limit = {"train": 4, "validation": 1, "test": 1}
    config = {
        "datasets": {"papers": {"format": "longsumm", "path": f"{data}/longsumm", "limit": limit}},
        "models": {name: {"training": {"updates": 2}} for name in ("dgcnn", "sbas-abstract")},
        "experiments": [{"dataset": "papers", "systems": ["sbas-ensemble"]}],
    }
    with TemporaryDirectory() as folder:
        models = (f"results/models/papers/{name}" for name in config["models"])
        run_workflow(Path(folder), config, *models)
        for files in ([data / TEN_PAGES], list(islice(cycle(sorted(data.glob("pdfs/*.pdf"))), 10))):
            (theirs, expected), (ours, found) = (
                timed(_mean_words, folder, system, files) for system in ("sbas-ensemble", "long")
            )
            work = "`long`, " + ("10 PDFs" if files[1:] else "a PDF of 10 pages")
            check = f"{found:.0f} words, the peer's {expected:.0f}"
            yield Result(work, "`sbas-ensemble`", theirs, ours, 10, check)


def _mean_words(folder: str, system: str, files: list[Path]) -> float:
    command = [GISTMILL, "summarize", *files, "--system", system, "--words=500", "--format=jsonl"]
    printed = subprocess.check_output(command, cwd=folder)
    return fmean(json.loads(line)["words"] for line in printed.splitlines())
