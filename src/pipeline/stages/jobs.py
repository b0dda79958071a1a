"""What the plan hands to a rule."""

from typing import Any, NamedTuple

from pipeline.config import Split
from pipeline.stages import paths

# Snakemake does not see changes in imported code. Raise a stage's revision when its output changes.
REVISIONS = {
    "download": 1,
    "fetch": 1,
    "papers": 1,
    "records": 1,
    "documents": 3,
    "overlap": 1,
    "queries": 1,
    "sorting": 1,
    "sessions": 1,
    "targets": 1,
    "labels": 1,
    "vectors": 2,
    "training": 1,
    "sharing": 1,
    "fitting": 1,
    "tuning": 1,
    "survival": 1,
    "predictions": 5,
    "submission": 1,
    "entailment": 1,
    "scores": 3,
    "table": 2,
    "report": 1,
}


class Job(NamedTuple):
    """Both become arguments of the stage's `run`. A change in `settings` reruns the job."""

    inputs: dict[str, Any]
    settings: dict[str, Any]


def make_job(stage: str, inputs: dict[str, Any], depends_on: object = None, **settings: Any) -> Job:
    """`depends_on` identifies what the job reads from outside its inputs."""
    return Job(
        inputs, {"stage": stage, "revision": REVISIONS[stage], "depends_on": depends_on, **settings}
    )


def documents_input(dataset: str, split: Split) -> dict[str, str]:
    return {"documents": paths.DOCUMENTS.format(dataset=dataset, split=split)}


def train_input(dataset: str) -> dict[str, str]:
    return {"train": paths.DOCUMENTS.format(dataset=dataset, split="train")}
