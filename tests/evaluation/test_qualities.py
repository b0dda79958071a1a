import pytest

from pipeline.evaluation.qualities import qualities_of, query_pairs

SOURCE = ["Zoë Hart sold 1,200 cars in Leeds.", "Prices rose by 3.5%."]


@pytest.mark.parametrize(
    ("summary", "unsupported"),
    [
        ("Dealer Zoe Hart sold 1200 cars, and I saw it.", 0),
        ("Hart sold cars in York.", 1),
        ("Prices rose by 5.3%.\nHart sold 200 cars.\nPrices rose by 3.5%.", 2),
    ],
)
def test_a_name_or_number_that_the_source_lacks_is_unsupported(summary, unsupported):
    assert qualities_of(summary, SOURCE)["unsupported_sentences"] == unsupported


def test_repeats_and_novel_pairs_are_counted():
    found = qualities_of("Hart sold cars.\nHart sold cars in Leeds.", SOURCE)
    assert (found["repeated_trigrams"], found["trigrams"]) == (1, 4)
    assert (found["novel_bigrams"], found["bigrams"]) == (2, 6)


def test_a_pair_is_followed_only_if_both_summaries_are_nearer_their_own_reference():
    answers = {
        "cars?": ("cars", "cars"),
        "prices?": ("prices", "prices"),
        "Leeds?": ("cars", "Leeds"),
    }
    answers["Summarize it."] = ("all", "all")
    rows = [
        {"sentences": SOURCE, "query": query, "summary": summary, "references": [reference]}
        for query, (summary, reference) in answers.items()
    ]
    assert query_pairs([*rows, rows[0] | {"sentences": ["Other."]}], "standard") == (3, 1)
