from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import plain
from pipeline.rouge.selection import greedy_oracle, nearest_sentences, without_near_copies

TEXT = st.lists(st.sampled_from(["a", "b", "c", "cats", "cat", "?"]), max_size=7).map(" ".join)


@settings(max_examples=400)
@given(
    st.lists(TEXT, max_size=7),
    st.lists(st.tuples(TEXT, TEXT).map(" ".join), min_size=1, max_size=2),
)
def test_the_oracle_chooses_as_a_plain_loop_on_rouge_score_does(sentences, references):
    assert list(greedy_oracle(sentences, references)) == plain.oracle(sentences, references)


def test_the_oracle_ignores_what_the_protocol_cuts_off():
    sentences = ["one two", "three four five"]
    assert list(greedy_oracle(sentences, ["one two three four five"])) == [1, 0]
    assert list(greedy_oracle(sentences, ["one two three four five"], cut=2)) == [0]


@given(st.lists(TEXT, max_size=4), st.lists(TEXT, min_size=1, max_size=6))
def test_nearest_sentences_equal_a_plain_loop(wanted, sentences):
    assert nearest_sentences(wanted, sentences) == plain.nearest(wanted, sentences)


@given(st.lists(TEXT, max_size=6), st.sampled_from([0, 0.5, 1, 1.5]))
def test_near_copies_are_dropped_as_by_a_plain_loop(texts, threshold):
    order = range(len(texts))[::-1]
    assert without_near_copies(texts, order, threshold) == plain.self_drop(texts, order, threshold)
