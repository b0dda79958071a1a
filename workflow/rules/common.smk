"""What every rule shares. A rule's inputs and settings come from its method of the plan."""

import json
import sys
import time
from pathlib import Path

from pipeline.config import ALL_SPLITS, NAME_PATTERN
from pipeline.errors import GistmillError
from pipeline.stages import paths
from pipeline.stages.failures import causes_since
from pipeline.stages.plan import Plan

STARTED = time.time()
PYTHON = sys.executable
# -P keeps a pipeline.py in the working folder from hiding the package.
RUN_STAGE = (
    "{PYTHON:q} -P -m pipeline.stages {params.settings:q} {params.files:q} {log:q} {threads}"
)


def or_stop(function, *arguments, **named):
    """Snakemake would bury the message of an exception raised here in a traceback."""
    try:
        return function(*arguments, **named)
    except GistmillError as error:
        sys.exit(f"gistmill: {error}")


plan = or_stop(Plan, config)


def inputs_of(job, **fixed):
    return unpack(lambda wildcards: or_stop(job, **wildcards, **fixed).inputs)


def settings_of(job, **fixed):
    return lambda wildcards: json.dumps(or_stop(job, **wildcards, **fixed).settings)


def files(wildcards, input, output):
    """Takes input and output, so Snakemake does not count it as a setting that can change."""
    return json.dumps(dict([*input.items(), *output.items()]))


wildcard_constraints:
    dataset=NAME_PATTERN,
    source=NAME_PATTERN,
    view=NAME_PATTERN,
    model=rf"{NAME_PATTERN}(@\d+)?",
    system=rf"{NAME_PATTERN}(@\d+)?",
    split="|".join(ALL_SPLITS),


onstart:
    # Otherwise a run that fails early would leave the old table looking current.
    for job in workflow.dag.needrun_jobs():
        if job.output.get("table"):
            Path(job.output.table).unlink(missing_ok=True)


onerror:
    for cause in causes_since(STARTED):
        print(cause, file=sys.stderr)
