import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.config import Batch, Training
from pipeline.training.batching import plan_updates
from pipeline.training.optimizers import rate_at

LENGTHS = st.lists(st.tuples(st.integers(1, 90), st.integers(2, 30)), min_size=1, max_size=60)
LIMITS = st.builds(Batch, **dict.fromkeys(Batch.model_fields, st.none() | st.integers(1, 300)))


@given(LENGTHS, LIMITS)
def test_an_epoch_has_each_example_once_in_batches_within_the_limits(lengths, limits):
    lengths = np.array(lengths)
    updates = list(plan_updates(lengths, Training(epochs=2, batch=limits), seed=0))
    for epoch in (1, 2):
        seen = [index for update in updates if update.epoch == epoch for index in update.examples]
        assert sorted(seen) == list(range(len(lengths)))
    for update in updates:
        size, (source, target) = len(update.examples), lengths[update.examples].max(axis=0)
        sizes = {"pieces": size * (source + target), "target_pieces": size * target}
        sizes["examples"] = size
        assert size == 1 or all(sizes[key] <= most for key, most in limits.plain().items())


def test_batches_are_of_like_length_and_shuffled_by_seed_and_epoch():
    lengths = np.random.default_rng(0).integers([10, 5], [500, 8], size=(2000, 2))
    training = Training(epochs=2, batch=Batch(pieces=2000))
    updates = list(plan_updates(lengths, training, seed=0))
    padded = sum(len(u.examples) * lengths[u.examples].max(axis=0).sum() for u in updates)
    assert padded < 1.05 * 2 * lengths.sum()
    first, second = ([u.examples for u in updates if u.epoch == n] for n in (1, 2))
    longest = [lengths[batch, 0].max() for batch in first]
    assert first != second and abs(np.corrcoef(longest, range(len(first)))[0, 1]) < 0.3
    assert list(plan_updates(lengths, training, 0)) == updates
    assert list(plan_updates(lengths, training, 1)) != updates


def test_an_update_is_as_many_batches_as_accumulate_says():
    training = Training(updates=3, batch=Batch(target_pieces=140, examples=6), accumulate=5)
    for target, size in ((60, 10), (12, 30)):
        updates = plan_updates(np.full((500, 2), target), training, seed=0)
        assert [len(update.examples) for update in updates] == [size] * 3


@pytest.mark.parametrize(
    ("update", "rate", "warmup", "expected"),
    [
        (1, 0.002, 20_000, 7.0711e-10),
        (20_000, 0.002, 20_000, 1.41421e-5),
        (5_000, 0.1, 10_000, 5e-4),
        (10_000, 0.1, 10_000, 1e-3),
        (160_000, 0.1, 10_000, 2.5e-4),
    ],
)
def test_the_papers_schedule(update, rate, warmup, expected):
    assert rate_at(update, "noam", rate, warmup, 200_000) == pytest.approx(expected, rel=1e-4)


def test_the_other_schedules():
    assert [rate_at(n, "linear", 4, 2, 6) for n in range(1, 7)] == [2, 4, 4, 3, 2, 1]
    assert [rate_at(n, "constant", 4, 2, 6) for n in range(1, 7)] == [2, 4, 4, 4, 4, 4]
    assert [rate_at(n, "linear", 4, 500, 4) for n in range(1, 5)] == [2, 4, 4, 2]
