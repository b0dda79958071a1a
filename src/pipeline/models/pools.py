"""Which documents a neural model reads together.

It batches by length within a pool. In low precision a batch's other members can tip a close choice
of word, so pools follow from the documents alone: not from the number of cores, nor of shards.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain
from typing import TypeVar

from pipeline.models.task import Example
from pipeline.tables import batched

T = TypeVar("T")

_POOL_PASSAGES = 16
_BLOCK_POOLS = 8


def pools(examples: Iterable[Example]) -> Iterator[list[Example]]:
    return _filled(examples, lambda example: len(example.passages))


def blocks(examples: Iterable[Example]) -> Iterator[list[Example]]:
    """Several pools as one. A shard holds whole blocks."""
    return (list(chain.from_iterable(own)) for own in batched(pools(examples), _BLOCK_POOLS))


def block_starts(passage_counts: Iterable[int]) -> list[int]:
    pool_starts = [0, *accumulate(map(len, _filled(passage_counts, int)))][:-1]
    return pool_starts[::_BLOCK_POOLS]


def _filled(items: Iterable[T], passages: Callable[[T], int]) -> Iterator[list[T]]:
    pool, size = [], 0
    for item in items:
        pool.append(item)
        size += passages(item)
        if size >= _POOL_PASSAGES:
            yield pool
            pool, size = [], 0
    if pool:
        yield pool
