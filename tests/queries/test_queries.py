import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.queries.generation import document_query, reference_query
from pipeline.queries.ranking import RANKERS, by_cosine, by_coverage
from pipeline.text.lexicon import Lexicon

TOY = Lexicon(
    lemmas={"cats": "cat"},
    rows={"cat": 1, "dog": 2, "tax": 3, "pet": 4},
    vectors=np.array([[0, 0], [9, 0], [1, 0.2], [0, 1], [1, 0.1]], dtype=np.float32),
)


def test_the_reference_query_has_the_words_nearest_the_document():
    sentences = ["The cats slept.", "A dog barked."]
    reference = "Tax on unknowns for the cat, the cat and any pet"
    assert reference_query(sentences, reference, TOY, words=3) == "pet cat tax"
    assert reference_query(sentences, "the of", TOY, words=3) == ""


def test_the_document_query_prefers_frequent_then_early_words():
    assert (
        document_query(["Tax rose.", "Cats ran.", "A cat sat.", "Dog."], TOY, words=2) == "cat tax"
    )


def test_the_cosine_ranker_sorts_stably():
    ranking = by_cosine(["Tax.", "Nothing known.", "Cats.", "A dog.", "The cat."], "cat", TOY)
    assert ranking.order == [2, 4, 3, 0, 1]
    assert ranking.scores == pytest.approx([1, 1, 0.9806, 0, 0], abs=1e-4)


def test_the_coverage_ranker_turns_to_words_not_yet_covered():
    sentences = ["Hello.", "Cat and dog.", "Cat and dog again.", "Filler.", "Tax."]
    assert by_coverage(sentences, "cat dog tax", TOY).order == [1, 4, 2, 0, 3]
    assert by_coverage(sentences, "zebra", TOY).order == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("query", ["2024", "5g", "US", "resigning"])
def test_the_coverage_ranker_matches_numbers_acronyms_and_other_word_forms(query):
    assert by_coverage(["Tell us.", "A US 5G chief resigned in 2024."], query, TOY).order == [1, 0]


@pytest.mark.parametrize("ranker", RANKERS)
@given(
    st.lists(st.sampled_from(["cat", "dog tax", "", "?", "pet cat"]), min_size=1),
    st.sampled_from(["", "cat", "tax dog pet"]),
)
def test_every_sentence_is_ranked_once(ranker, sentences, query):
    order, scores = RANKERS[ranker](sentences, query, TOY)
    assert sorted(order) == list(range(len(sentences)))
    assert len(scores) == len(order) and np.isfinite(scores).all()
