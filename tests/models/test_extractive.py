import numpy as np
import pytest

from pipeline.config import Length, Model
from pipeline.models import ARCHITECTURES, textrank
from pipeline.models.task import Example, Task

SENTENCES = [
    "Stocks fell.",
    "The cat chased a kitten.",
    "Dogs and cats are pets.",
    "A puppy is a dog.",
]


def sources(architecture, text=SENTENCES, order=None, references=(), **length):
    example = Example("a", text, [order or range(len(text))], references)
    task = Task(Model(architecture=architecture), Length(**length or {"sentences": 3}))
    (summary,) = ARCHITECTURES[architecture].summarize([example], task)
    assert summary.sentences == [text[index] for index in summary.sources]
    return summary.sources


def test_lead_follows_the_view():
    assert sources("lead") == [0, 1, 2]
    assert sources("lead", order=[3, 1, 0, 2]) == [3, 1, 0]


@pytest.mark.parametrize(
    ("words", "expected"), [(1, [0]), (4, [0]), (5, [0, 1]), (99, [0, 1, 2, 3])]
)
def test_a_word_budget_ends_at_the_nearest_sentence_end(words, expected):
    assert sources("lead", words=words) == expected


def test_the_oracle_keeps_document_order_and_stops_when_nothing_helps():
    assert sources("oracle", references=["A puppy is a dog. Stocks fell."]) == [0, 3]


def test_textrank_drops_the_outlier_and_repeats_nothing(lexicon):
    assert sources("textrank") == [1, 2, 3]
    assert sources("textrank", [SENTENCES[2]] * 3 + SENTENCES[:2]) == [0, 3, 4]


def test_textrank_solves_its_equation(lexicon):
    directions = lexicon.directions(SENTENCES)
    edges = (directions @ directions.T).clip(0) * (1 - np.eye(4))
    exact = np.linalg.solve(np.eye(4) - 0.85 * edges / edges.sum(axis=0), np.full(4, 0.15))
    np.testing.assert_allclose(textrank.textrank(SENTENCES, lexicon), exact, atol=1e-4)


@pytest.mark.parametrize("text", [["Cat."], ["?", "你好", "zzqqzzx"]])
def test_textrank_takes_graphs_without_edges(lexicon, text):
    assert sources("textrank", text) == list(range(len(text)))


def test_textrank_reads_all_of_a_long_document(lexicon, monkeypatch):
    monkeypatch.setattr(textrank, "_GRAPH_SENTENCES", 4)
    first, second = textrank.textrank(SENTENCES * 2, lexicon).reshape(2, 4)
    np.testing.assert_allclose(first, second)
