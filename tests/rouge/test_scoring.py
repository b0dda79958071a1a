import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score import rouge_scorer, tokenizers

from pipeline.errors import GistmillError
from pipeline.rouge.scoring import MAX_SUMMARY_TOKENS, score_pairs
from pipeline.rouge.tokens import tokenize
from pipeline.tables import ROUGE_TYPES

SCORER = rouge_scorer.RougeScorer(ROUGE_TYPES, use_stemmer=True)
WORDS = [
    "a",
    "b",
    "the",
    "The",
    "run",
    "runs",
    "running",
    "dying",
    "3.5",
    "café",
    "İ",
    "\n",
    "\n",
    "!",
]


def texts(least=0, most=30):
    return st.lists(st.sampled_from(WORDS), min_size=least, max_size=most).map(" ".join)


def expected(prediction, references):
    best = SCORER.score_multi(references, prediction)
    return np.array([best[kind] for kind in ROUGE_TYPES])


def actual(prediction, references, protocol="standard"):
    return score_pairs(["x"], [prediction], [references], protocol).values[0]


@given(
    st.lists(st.tuples(texts(), st.lists(texts(), min_size=1, max_size=3)), min_size=1, max_size=5)
)
def test_a_batch_with_several_references_equals_rouge_score(pairs):
    predictions, references = zip(*pairs, strict=True)
    scores = score_pairs(predictions, predictions, references).values
    np.testing.assert_allclose(scores, [expected(*pair) for pair in pairs], rtol=0, atol=1e-9)


@given(st.integers(0, 2**32), st.sampled_from([2, 6, 60]), st.sampled_from([0, 0.01, 0.1]))
def test_texts_longer_than_a_machine_word_equal_rouge_score(seed, vocabulary, line_breaks):
    random = np.random.default_rng(seed)
    prediction, reference = (
        "".join(
            f"w{word}" + ("\n" if random.random() < line_breaks else " ")
            for word in random.integers(vocabulary, size=random.integers(60, 200))
        )
        for _ in range(2)
    )
    np.testing.assert_allclose(
        actual(prediction, [reference]), expected(prediction, [reference]), rtol=0, atol=1e-9
    )


@given(st.lists(st.text() | texts(), min_size=1, max_size=4))
def test_any_text_has_the_tokens_that_rouge_score_finds(batch):
    ids, starts, _ = found = tokenize(batch)
    for at, text in enumerate(batch):
        tokens = [found.vocabulary[id] for id in ids[starts[at] : starts[at + 1]]]
        assert tokens == tokenizers.DefaultTokenizer(use_stemmer=True).tokenize(text)


def test_precision_and_recall_are_not_swapped():
    precision, recall, _ = actual("red fox", ["the quick red fox"])[0]
    assert (precision, recall) == (1, 0.5)


def test_the_longsumm_protocol_cuts_both_texts_to_600_tokens():
    prediction = [f"w{n % 97}" + "\n" * (n % 20 == 0) for n in range(700)]
    reference = [f"w{n % 89}" + "\n" * (n % 35 == 0) for n in range(650)]
    np.testing.assert_allclose(
        actual("-".join(prediction), [" ".join(reference)], "longsumm"),
        expected(" ".join(prediction[:600]), [" ".join(reference[:600])]),
        atol=1e-9,
    )


def test_text_without_tokens_is_reported_but_an_empty_prediction_is_not():
    scores = score_pairs(["a", "b", "c"], ["", "x", "Привет"], [["x"], ["x", "你好"], ["Привет"]])
    assert scores.unscorable == ["b", "c"]


def test_an_oversized_summary_is_refused_by_name():
    with pytest.raises(GistmillError, match=r"second: .* over the limit"):
        score_pairs(["first", "second"], ["a", "a"], [["a"], ["a " * (MAX_SUMMARY_TOKENS + 1)]])
