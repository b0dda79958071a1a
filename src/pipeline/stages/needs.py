"""The memory and time that a job asks of a cluster. docs/cluster.md says why."""

import math
from typing import NamedTuple

from pipeline.config import Config, Split
from pipeline.stages.experiments import scale_of, split_seed
from pipeline.stages.shard_plan import Sharded, ShardPlan

_MOST_MINUTES = 24 * 60  # a usual limit of partitions; training that runs out of time resumes


class Needs(NamedTuple):
    mem_mb: int
    runtime: int  # minutes

    def on(self, attempt: int) -> "Needs":
        return Needs(self.mem_mb * attempt, min(self.runtime * attempt, _MOST_MINUTES))


# Of the host, for each device.
_TRAINING = {"demo": Needs(4000, 15), "small": Needs(10000, 120), "full": Needs(16000, 12 * 60)}
TUNING = Needs(4000, 120)
FITTING = Needs(6000, 30)
SURVIVAL = Needs(8000, 30)

# To start, and then for each megabyte of text: PDFs take longest.
_LIGHT, _LIGHT_MINUTES = Needs(2000, 10), 0.2
_NEURAL, _NEURAL_MINUTES = Needs(8000, 60), 5


def training_needs(config: Config, dataset: str, model: str) -> Needs:
    needs = _TRAINING[scale_of(config, dataset, split_seed(model)[0])]
    return needs._replace(mem_mb=needs.mem_mb * config.hardware.devices)


def records_needs(shards: ShardPlan, dataset: str, split: Split) -> Needs:
    return _for_text(shards.megabytes(dataset, split) / 10)


def shard_needs(
    shards: ShardPlan, rule: Sharded, dataset: str, split: Split, shard: str, **_: str
) -> Needs:
    megabytes = shards.megabytes(dataset, split) / int(shard.rpartition("-")[2])
    if rule.rule == "overlap_shard":
        megabytes += shards.megabytes(dataset, "train") / 50
    return _for_text(megabytes, rule.is_neural)


def _for_text(megabytes: float, is_neural: bool = False) -> Needs:
    least, rate = (_NEURAL, _NEURAL_MINUTES) if is_neural else (_LIGHT, _LIGHT_MINUTES)
    return least._replace(runtime=least.runtime + math.ceil(rate * megabytes))
