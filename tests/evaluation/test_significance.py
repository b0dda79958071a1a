from itertools import product

import numpy as np
import pytest

from pipeline.evaluation.significance import paired_p_values


def test_p_values_are_those_of_trying_every_swap():
    differences = np.random.default_rng(0).normal([0, 0.7, 3, 0], [1, 1, 1, 0], size=(9, 4))
    sums = np.array(list(product([-1, 1], repeat=9))) @ differences
    exact = (np.abs(sums) >= np.abs(differences.sum(axis=0)) - 1e-9).mean(axis=0)
    assert paired_p_values(differences, seed=0) == pytest.approx(exact, abs=0.02)
