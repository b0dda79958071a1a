import numpy as np
import pytest

from pipeline.evaluation.aggregation import bootstrap, slice_rows
from pipeline.tables import SCORE_COLUMNS


def test_the_interval_is_seeded_and_as_wide_as_theory_says():
    values = np.random.default_rng(1).normal(40, 10, size=(400, 1))
    ((low, high),) = bootstrap(values, seed=0)
    assert low < values.mean() < high
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
    assert bootstrap(values, 0).tolist() == [[low, high]] != bootstrap(values, 1).tolist()


def test_each_slice_has_the_plain_mean_of_its_documents():
    rows = [
        {
            "slices": slices,
            "words": base,
            **{name: base + at for at, name in enumerate(SCORE_COLUMNS)},
        }
        for slices, base in [(["unseen", "mixed"], 10), (["seen"], 20), (["seen"], 60)]
    ]
    table = {row["slice"]: row for row in slice_rows([rows], seed=0)}
    assert [
        (name, row["n"], row["mean_words"], row["rouge2_r"]) for name, row in table.items()
    ] == [
        ("all", 3, 30, 34),
        ("mixed", 1, 10, 14),
        ("seen", 2, 40, 44),
        ("unseen", 1, 10, 14),
    ]
    assert (table["seen"]["rougeL_f_low"], table["seen"]["rougeL_f_high"]) == (28, 68)


def test_several_seeds_give_the_mean_and_the_spread_of_their_means():
    def run(*values):
        scores = [{name: n * value for n, name in enumerate(SCORE_COLUMNS)} for value in values]
        return [{"slices": [], "words": 5, **row} for row in scores]

    (row,) = slice_rows([run(0, 2), run(4, 0), run(3, 3)], seed=0)
    assert (row["n"], row["seeds"], row["rouge1_f"]) == (2, 3, pytest.approx(4))
    assert (row["rouge1_f_sd"], row["rouge2_f_sd"]) == pytest.approx((2, 5))
