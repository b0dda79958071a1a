"""Which examples make up each update. It follows from the seed and the lengths alone."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.config import Batch, Training
from pipeline.tables import batched

_POOL_BATCHES = 300

Lengths = NDArray[np.int64]  # [example, source / target]


class Update(NamedTuple):
    epoch: int
    examples: list[int]


def plan_updates(lengths: Lengths, training: Training, seed: int) -> Iterator[Update]:
    updates = (
        Update(epoch, list(chain.from_iterable(batches)))
        for epoch in islice(count(1), training.epochs)
        for batches in batched(_epoch(lengths, training.batch, [seed, epoch]), training.accumulate)
    )
    return islice(updates, training.updates)


def _epoch(lengths: Lengths, limits: Batch, seed: list[int]) -> Iterator[list[int]]:
    """Shuffled batches of like length, from pools that are each a random part of the data."""
    random = np.random.default_rng(seed)
    shuffled = random.permutation(len(lengths)).tolist()
    for pool in batched(_fill(lengths, shuffled, limits), _POOL_BATCHES):
        batches = by_length(lengths, list(chain.from_iterable(pool)), limits)
        yield from (batches[index] for index in random.permutation(len(batches)))


def by_length(lengths: Lengths, examples: list[int], limits: Batch) -> list[list[int]]:
    sources, targets = lengths[examples].T
    order = np.lexsort((sources, targets) if limits.target_pieces else (targets, sources))
    return list(_fill(lengths, [examples[index] for index in order], limits))


def _fill(lengths: Lengths, examples: Iterable[int], limits: Batch) -> Iterator[list[int]]:
    """Consecutive examples, as many as the limits allow, and at least one."""
    batch: list[int] = []
    source = target = 0
    for index in examples:
        own_source, own_target = lengths[index].tolist()
        source, target, size = max(source, own_source), max(target, own_target), len(batch) + 1
        if batch and (
            size * (source + target) > (limits.pieces or inf)
            or size * target > (limits.target_pieces or inf)
            or size > (limits.examples or inf)
        ):
            yield batch
            batch, source, target = [], own_source, own_target
        batch.append(index)
    if batch:
        yield batch
