from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from pipeline.config import Length
from pipeline.models.fitting import fit


@given(st.lists(st.integers(1, 40), min_size=1, max_size=8), st.integers(1, 120))
def test_the_length_is_met_whenever_some_choice_meets_it(sizes, words):
    def is_near(chosen):
        return 85 * words <= 100 * sum(sizes[at] for at in chosen) <= 115 * words

    indices = range(len(sizes))
    chosen = fit(["word " * size for size in sizes], indices, Length(words=words))
    choices = (own for count in indices for own in combinations(indices, count + 1))
    assert chosen and is_near(chosen) == any(map(is_near, choices))


def test_the_best_sentence_stays_and_a_worse_one_fills_the_gap():
    assert fit(["a " * size for size in (30, 35, 19, 20)], range(4), Length(words=50)) == [0, 2]
