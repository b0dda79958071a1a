"""What every rule shares. A rule's inputs and settings come from its method of the plan."""

import json
import sys
import time
from functools import cache, partial
from pathlib import Path

from snakemake.io import IOFile
from snakemake.settings.types import DeploymentMethod

from pipeline.config import ALL_SPLITS, NAME_PATTERN
from pipeline.errors import GistmillError
from pipeline.stages import freshness, launch, needs, paths
from pipeline.stages.cards import visible_cards
from pipeline.stages.failures import causes_since
from pipeline.stages.plan import Plan
from pipeline.stages.report_plan import report_job
from pipeline.stages.shard_plan import ShardPlan
from pipeline.stages.submitted import as_submitted, prepare_submission
from pipeline.stages.wanted import Wanted


def or_stop(function, *arguments, **named):
    """Snakemake would bury the message of an exception raised here in a traceback."""
    try:
        return function(*arguments, **named)
    except GistmillError as error:
        sys.exit(f"gistmill: {error}")


STARTED = time.time()
plan = or_stop(Plan, as_submitted(config, workflow))
shards, wanted = ShardPlan(plan), Wanted(plan)

CARDS = len(visible_cards())
CPU_ENV = "../envs/cpu.yaml"
# The executor is not known yet, but only a cluster's run has a number of nodes.
ON_CLUSTER = workflow.resource_settings.nodes is not None or workflow.remote_exec
GPU_ENV = "../envs/gpu.yaml" if CARDS or ON_CLUSTER else CPU_ENV
# The cores are shared out, so that each of a machine's GPUs can have a job.
SHARES_CORES = CARDS > 1 and not ON_CLUSTER
NEURAL_THREADS = max((workflow.resource_settings.cores or 1) // CARDS, 1) if SHARES_CORES else 16

IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
# -P keeps the folder's own modules from hiding others. With exec, Snakemake is the job's parent.
LAUNCH = ["python" if IN_CONDA else sys.executable, "-P", launch.__file__]
RUN_STAGE = "exec {params.places:q} {params.settings:q} {log:q}"

# `gpu` is only a counter. With this cap, the neural jobs of one machine take turns.
workflow.global_resources.setdefault("gpu", max(CARDS, plan.config.hardware.devices))


resource_scopes:
    gpu="local",


def inputs_of(job, **fixed):
    def inputs(wildcards):
        distrust_results()
        found = or_stop(shards.whole, job, **wildcards, **fixed).inputs
        # Fetching a model again changes nothing: the settings say which it is.
        is_model = str(found.get("fetched")).startswith(paths.FETCHED)
        return found | ({"fetched": ancient(found["fetched"])} if is_model else {})

    return unpack(inputs)


def settings_of(job, **fixed):
    return lambda wildcards: json.dumps(or_stop(job, **wildcards, **fixed).settings)


def places(wildcards, input, output, threads, resources):
    """Where and how a job runs. Snakemake reruns nothing for a parameter with these arguments."""
    where = {
        "inputs": dict(input.items()),
        "outputs": dict(output.items()),
        "threads": threads,
        "hardware": plan.config.hardware.plain(),
        "cards": 0 if workflow.remote_exec else resources.get("gpu", 0),  # Slurm hands out its own
    }
    return [*LAUNCH, json.dumps(where)]


def needing(needs_of):
    """A rule's memory and time, which grow with each attempt."""
    return {
        "mem_mb": lambda wildcards, attempt: or_stop(needs_of, **wildcards).on(attempt).mem_mb,
        "runtime": lambda wildcards, attempt: or_stop(needs_of, **wildcards).on(attempt).runtime,
    }


def record_of(path):
    return workflow.persistence.metadata(IOFile(path))


@cache
def distrust_results():
    """Called from an input function, the one hook between making the graph and reading it."""
    if workflow.is_main_process:
        freshness.forget_lost_downloads()
        workflow.dag.forcefiles.update(freshness.untrusted(record_of))


wildcard_constraints:
    dataset=NAME_PATTERN,
    source=NAME_PATTERN,
    view=NAME_PATTERN,
    model=rf"{NAME_PATTERN}(@\d+)?",
    system=rf"{NAME_PATTERN}(@\d+)?",
    split="|".join(ALL_SPLITS),
    shard=r"\d+-of-\d+",


onstart:
    if workflow.non_local_exec:
        or_stop(prepare_submission, config, workflow)
    rebuilt = [str(path) for job in workflow.dag.needrun_jobs() for path in job.output]
    freshness.remove_stale_tables(rebuilt, record_of)


onsuccess:
    if any(paths.REPORT in job.output for job in workflow.dag.jobs):
        print(f"Open {paths.REPORT}, or print the scores with `gistmill table`.", file=sys.stderr)


onerror:
    for cause in causes_since(STARTED):
        print(cause, file=sys.stderr)
