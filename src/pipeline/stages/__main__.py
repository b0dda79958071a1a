"""Runs one job: `python -m pipeline.stages SETTINGS FILES LOG THREADS`.

SETTINGS and FILES are JSON objects, which together are the arguments of the stage's `run`.
A file named `a__b` is the field `b` of the argument `a`.
"""

import json
import logging
import sys
from importlib import import_module
from inspect import signature
from pathlib import Path

from pydantic import validate_call

from pipeline.errors import GistmillError
from pipeline.progress import log
from pipeline.stages.paths import LOGS


def main() -> int:
    settings, files, log_name, threads = sys.argv[1:]
    arguments = json.loads(settings)
    for name, path in json.loads(files).items():
        group, _, field = name.rpartition("__")
        (arguments.setdefault(group, {}) if group else arguments)[field] = path
    stage, log_file = arguments.pop("stage"), Path(log_name)
    for only_for_snakemake in ("revision", "depends_on", "fetched", "read"):
        arguments.pop(only_for_snakemake, None)

    job = log_file.with_suffix("").relative_to(LOGS).as_posix()
    for handler, layout in (
        (logging.StreamHandler(), f"[{job}] %(message)s"),
        (logging.FileHandler(log_file, encoding="utf-8"), "%(levelname)s: %(message)s"),
    ):
        handler.setFormatter(logging.Formatter(layout))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False

    try:
        run = import_module(f"pipeline.stages.{stage}").run
        if "threads" in signature(run).parameters:
            arguments["threads"] = threads
        validate_call(run)(**arguments)
    except (GistmillError, OSError) as error:
        log.error(error)
    except Exception:
        log.exception("this is a fault in gistmill")
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
