"""Running the workflow, and reading from its logs what each job used."""

import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import yaml

_USED = re.compile(r"took ([\d.]+) s and (\d+) MB(?:, and (\d+) MB of the GPU)?")


class Used(NamedTuple):
    seconds: float
    megabytes: int
    gpu_megabytes: int


def run_workflow(folder: Path, config: dict, *arguments: str, below: Path | None = None) -> float:
    """Returns the seconds that it took. `config` overrides the file `below`."""
    (folder / "benchmark.yaml").write_text(yaml.safe_dump(config))
    files = [*([below] if below else []), "benchmark.yaml"]
    command = [sys.executable, "-c", "from pipeline.cli import main; main()", "run", *arguments]
    started = time.monotonic()
    subprocess.run([*command, "--quiet", "rules", "--configfile", *files], cwd=folder, check=True)
    return time.monotonic() - started


def used_by_jobs(folder: Path) -> dict[str, Used]:
    """By the name of each job's log, such as `documents/cnndm/train`."""
    logs = folder / "results/logs"
    return {
        log.relative_to(logs).with_suffix("").as_posix(): Used(
            float(found[1]), int(found[2]), int(found[3] or 0)
        )
        for log in sorted(logs.rglob("*.log"))
        if (found := _USED.search(log.read_text()))
    }
