"""A user's folder with a config, in which tests run the workflow."""

import copy
import re
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import yaml
from snakemake.utils import update_config

from tests import tiny
from tests.helpers import BIN, SAMPLE

TABLE = "results/tables/all.csv"


@dataclass
class Project:
    folder: Path
    config: dict

    def arguments(self, *arguments, change=""):
        """`change` is YAML that overrides the config for this run."""
        config = copy.deepcopy(self.config)
        update_config(config, yaml.safe_load(change) or {})
        (self.folder / "my.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
        return [str(BIN / "gistmill"), "run", *map(str, arguments), "--configfile", "my.yaml"]

    def attempt(self, *arguments, change="", within=()):
        command = [*within, *self.arguments(*arguments, change=change)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def run(self, *arguments, **options):
        """Returns the jobs that ran."""
        result = self.attempt(*arguments, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return jobs_in(result.stdout + result.stderr)

    def planned(self, *arguments, **options):
        return self.run(*arguments, "--dry-run", **options)

    def start(self, *arguments):
        """In a process group of its own."""
        with (self.folder / "output.txt").open("w") as output:
            return subprocess.Popen(
                self.arguments(*arguments),
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def copy(self, folder):
        return Project(shutil.copytree(self.folder, folder), copy.deepcopy(self.config))

    def table(self):
        return (self.folder / TABLE).read_text()


def jobs_in(output):
    """By the names of their logs, such as `scores/news/lead/test`."""
    return set(re.findall(r"^    log: results/logs/(.+)\.log$", output, re.MULTILINE))


def wait_for(condition, process, seconds=240):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)
    return found


def news_project(folder, systems, /, **config):
    """The sample's news, as the data set `news`."""
    shutil.copytree(SAMPLE / "cnndm", folder / "news")
    datasets = {"news": {"format": "cnndm", "path": "news", "length": {"sentences": 2}}}
    experiments = [{"dataset": "news", "systems": systems}]
    return Project(folder, {"datasets": datasets, "experiments": experiments, **config})


def tiny_bertsum(pretrained, **training):
    """The part of a config that makes `bertsum-abs` and `qfas` tiny."""
    model = tiny.bertsum_model(pretrained, dropout=0.1, target_pieces=12, **training).plain()
    del model["architecture"]
    model["training"] |= {"epochs": None, "patience": None, "validate_each_epoch": False}
    return {"scales": {"small": {"bertsum-abs": model}}}
