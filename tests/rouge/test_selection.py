from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score import rouge_scorer

from pipeline.rouge.selection import greedy_oracle, nearest_sentences

SCORER = rouge_scorer.RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
TEXT = st.lists(st.sampled_from(["a", "b", "c", "cats", "cat", "?"]), max_size=7).map(" ".join)


def similarity(text, reference):
    return sum(score.fmeasure for score in SCORER.score(reference, text).values())


def plain_oracle(sentences, references):
    chosen, reached = [], 0
    while others := [at for at in range(len(sentences)) if at not in chosen]:
        summaries = {at: " ".join(sentences[i] for i in sorted([*chosen, at])) for at in others}
        scores = {at: max(similarity(summaries[at], ref) for ref in references) for at in others}
        best = max(scores, key=scores.get)
        if scores[best] <= reached:
            break
        chosen.append(best)
        reached = scores[best]
    return chosen


@settings(max_examples=400)
@given(
    st.lists(TEXT, max_size=7),
    st.lists(st.tuples(TEXT, TEXT).map(" ".join), min_size=1, max_size=2),
)
def test_the_oracle_chooses_as_a_plain_loop_on_rouge_score_does(sentences, references):
    assert list(greedy_oracle(sentences, references)) == plain_oracle(sentences, references)


def test_the_oracle_ignores_what_the_protocol_cuts_off():
    sentences = ["one two", "three four five"]
    assert list(greedy_oracle(sentences, ["one two three four five"])) == [1, 0]
    assert list(greedy_oracle(sentences, ["one two three four five"], cut=2)) == [0]


@given(st.lists(TEXT, max_size=4), st.lists(TEXT, min_size=1, max_size=6))
def test_nearest_sentences_equal_a_plain_loop(wanted, sentences):
    scores = [[similarity(sentence, text) for sentence in sentences] for text in wanted]
    assert nearest_sentences(wanted, sentences) == [
        (row.index(max(row)), max(row)) for row in scores
    ]
