import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.evaluation import overlap
from pipeline.evaluation.overlap import find_nearest

TEXTS = st.lists(
    st.lists(st.sampled_from("abcdefgh?"), max_size=8).map(" ".join), min_size=1, max_size=8
)


def jaccard(first, second):
    first, second = ({*text.split()} - {"?"} for text in (first, second))
    return len(first & second) / max(len(first | second), 1)


@given(TEXTS, TEXTS)
def test_a_small_split_is_searched_exactly(texts, training):
    nearest = find_nearest(texts, lambda: training)
    for text, row, found in zip(texts, *nearest, strict=True):
        scores = [jaccard(text, other) for other in training]
        assert found == pytest.approx(max(scores))
        assert row == (scores.index(max(scores)) if max(scores) else -1)


def test_reworded_copies_are_found_with_few_comparisons(monkeypatch):
    monkeypatch.setattr(overlap, "COMPARISONS", 30)
    random = np.random.default_rng(0)
    training = [[f"w{word}" for word in random.zipf(1.3, 80)] for _ in range(3000)]
    copied = list(range(0, 3000, 5))
    texts = [" ".join([*training[row][:65], "new", f"word{row}"]) for row in copied]
    assert find_nearest(texts, lambda: map(" ".join, training)).rows.tolist() == copied
