"""Whether two systems' scores on the same documents differ by more than chance."""

import numpy as np
from numpy.typing import NDArray

TRIALS = 5000
_CELLS_AT_ONCE = 2**22


def paired_p_values(differences: NDArray[np.float64], seed: int) -> NDArray[np.float64]:
    """Two-sided approximate randomisation, for each column of [document, measure]."""
    random, count = np.random.default_rng(seed), len(differences)
    observed = np.abs(differences.sum(axis=0)) - 1e-9
    as_large = np.zeros(differences.shape[1])
    step = max(_CELLS_AT_ONCE // count, 1)
    for done in range(0, TRIALS, step):
        swapped = random.integers(2, size=(min(step, TRIALS - done), count), dtype=np.int8)
        as_large += (np.abs((2.0 * swapped - 1) @ differences) >= observed).sum(axis=0)
    return (as_large + 1) / (TRIALS + 1)
