"""The part of the plan that says which jobs are split, and into how many shards.

Work that is large or neural runs in shards, which a cluster takes. The stage's own rule, which
stays on the submitting host, joins them or, where there are none, does the small work itself.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from pipeline.config import Split
from pipeline.errors import named
from pipeline.stages import paths
from pipeline.stages.jobs import REVISIONS, Job, make_job
from pipeline.stages.plan import Plan

_SHARD_MEGABYTES = 64
_OVERLAP_MEGABYTES = 320  # each of its shards reads the whole training split
_MOST_SHARDS = 16  # unless the config asks for more
_MEGABYTES_A_DOCUMENT = {False: 0.004, True: 0.05}  # by whether it is a paper


class Sharded(NamedTuple):
    """A rule that runs one shard of a job."""

    rule: str
    job: Callable[..., Job]
    whole_outputs: dict[str, str]
    is_neural: bool = False

    @property
    def outputs(self) -> dict[str, str]:
        folder = "results/shards/neural/" if self.is_neural else "results/shards/"
        return {
            name: path.replace("results/", folder, 1).replace(".parquet", "/{shard}.parquet")
            for name, path in self.whole_outputs.items()
        }

    @property
    def log(self) -> str:
        first = next(iter(self.outputs.values()))
        return first.replace("results", paths.LOGS, 1).replace(".parquet", ".log")


class ShardPlan:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        documents = {"documents": paths.DOCUMENTS, "dropped": paths.DROPPED}
        predictions = {"predictions": paths.PREDICTIONS}
        self.rules = [
            Sharded("documents_shard", plan.documents, documents),
            Sharded("overlap_shard", plan.overlap, {"overlap": paths.OVERLAP}),
            Sharded("make_queries_shard", plan.queries, {"queries": paths.QUERIES}),
            Sharded("sort_shard", plan.sorting, {"orders": paths.SORTED}),
            Sharded("cut_sessions_shard", plan.sessions, {"sessions": paths.SESSIONS}),
            Sharded("assign_targets_shard", plan.targets, {"targets": paths.TARGETS}),
            Sharded("label_shard", plan.labels, {"labels": paths.LABELS}),
            Sharded("embed_shard", plan.models.vectors, {"vectors": paths.VECTORS}, True),
            Sharded("predict_shard", plan.models.predictions, predictions),
            Sharded("predict_neural_shard", plan.models.predictions, predictions, True),
            Sharded("entail_shard", plan.models.entailment, {"entailment": paths.ENTAILMENT}, True),
            Sharded("score_shard", plan.scores, {"scores": paths.SCORES}),
        ]

    def whole(self, job: Callable[..., Job], **wildcards: Any) -> Job:
        """Any rule's job, with its shards among its inputs if it has some."""
        own = job(**wildcards)
        rules = [rule for rule in self.rules if rule.job == job]
        if len(rules) > 1:
            is_neural = self._plan.models.architecture(wildcards["system"]).is_neural
            rules = [rule for rule in rules if rule.is_neural == is_neural]
        if not rules or not (count := self._count(rules[0], own, **wildcards)):
            return own
        shards = [f"{number}-of-{count}" for number in range(1, count + 1)]
        parts = {
            f"parts__{name}": [path.format(**wildcards, shard=shard) for shard in shards]
            for name, path in rules[0].outputs.items()
        }
        return Job(own.inputs | parts, own.settings)

    def part(self, job: Callable[..., Job], shard: str, **wildcards: Any) -> Job:
        own, (number, count) = job(**wildcards), map(int, shard.split("-of-"))
        reads_records = job == self._plan.documents and count > 1
        records = {"records": paths.RECORDS.format(**wildcards)} if reads_records else {}
        return Job(own.inputs | records, own.settings | {"shard": [number, count]})

    def records(self, dataset: str, split: Split) -> Job:
        own = self._plan.documents(dataset, split)
        # The readers are part of the documents stage, and go by its revision.
        depends_on = [own.settings["depends_on"], REVISIONS["documents"]]
        source = own.settings["source"]
        return make_job("records", own.inputs, depends_on, source=source, split=split)

    def megabytes(self, dataset: str, split: Split) -> float:
        """About how much text the split's documents have."""
        files = named("data set", dataset, self._plan.files)
        limit = files.dataset.limit.of(split) or math.inf
        return min(files.megabytes(split), limit * _MEGABYTES_A_DOCUMENT[files.format.papers])

    def _count(self, rule: Sharded, job: Job, dataset: str, split: Split, **_: str) -> int:
        """0 for a job that is small enough to stay on the submitting host."""
        config, megabytes = self._plan.config, self.megabytes(dataset, split)
        count = config.datasets[dataset].shards or config.shards
        size = _OVERLAP_MEGABYTES if job.settings["stage"] == "overlap" else _SHARD_MEGABYTES
        count = count or min(math.ceil(megabytes / size), _MOST_SHARDS)
        if job.settings["stage"] == "overlap":
            megabytes = max(megabytes, self.megabytes(dataset, "train"))
        if count <= 1 and megabytes <= _SHARD_MEGABYTES and not rule.is_neural:
            return 0
        # No shard could know how many usable records those before it found.
        return 1 if job.settings.get("limit") else max(count, 1)
