import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline import tables
from pipeline.datasets.paper_cleaning import PaperCleaner
from pipeline.text.broken_words import mend_words
from pipeline.text.debris import is_debris
from pipeline.text.prose import fit_for_summary, stands_alone
from tests.helpers import make_documents, rows_of, write_jsonl


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("Our code is at https://a.org/b?c=1.", "Our code is at [url]."),
        ("It is online (see www.a.org/b), as before.", "It is online (see [url]), as before."),
        ("• The rate 𝜂 is ≤ 5† in all of our runs.", "The rate η is ≤ 5 in all of our runs."),
        (
            "It holds when the size \u0338= 10⁻³ at 20 ℃ in a run.",
            "It holds when the size ≠ 10⁻³ at 20 ℃ in a run.",
        ),
        ("It is all at https://a.org/x_(y).", "It is all at [url]."),
        ("我们提出了一种新的方法。", "我们提出了一种新的方法。"),
        ("यह हिन्दी में लिखा है।", "यह हिन्दी में लिखा है।"),
        ("Müller lowers it by −2% in every run.", "Müller lowers it by -2% in every run."),
        (
            "We test the ar X\niv :1\n70 4.\n04 36\n8v 2\n[ cs\n.C L\n] 2\n5 A\npr 2\n01 7\nidea.",
            "We test the idea.",
        ),
    ],
)
def test_urls_and_special_characters(raw, cleaned):
    assert PaperCleaner()([raw]) == [[cleaned]]


@pytest.mark.parametrize(
    ("text", "elsewhere", "mended"),
    [
        ("a repre-\nsentation", "", "a representation"),
        ("we fine-\ntune", "fine-tune", "we fine-tune"),
        ("a data-\nset", "data, set, dataset", "a dataset"),
        ("content-\nbased", "based on content", "content-based"),
        ("state-of-the-\nart", "", "state-of-the-art"),
        ("self-\nsupervised", "", "self-supervised"),
        ("every one", "everyone", "every one"),
        ("ResNet-\n50", "", "ResNet-50"),
        ("on- and off-screen", "", "on- and off-screen"),
        ("a repre- sentation", "representation", "a representation"),
        ("a repre sentation", "representation", "a representation"),
        ("our data base", "database, data", "our data base"),
        ("the prob-\n4In fact", "", "the prob-\n\n4In fact"),
    ],
)
def test_broken_words(text, elsewhere, mended):
    assert mend_words([text, elsewhere]) == [mended, elsewhere]


@given(st.lists(st.text("abAB1- \n.é", max_size=60), max_size=3))
def test_mending_moves_only_hyphens_and_spaces(texts):
    def letters(parts):
        return ["".join(part.replace("-", "").split()) for part in parts]

    assert letters(mend_words(texts)) == letters(texts)


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("Our model reaches 28.4 BLEU on WMT 2014, up from 26.1.", "whole"),
        ("This idea follows earlier work (Lee et al., 2015; Ito and Roy, 2016) [3, 4].", "whole"),
        ("We tried batches of 1, 2, 4, 8, 16, 32, and then chose the best of them all.", "whole"),
        ("In March the virus spread, and it peaked on April 3, 2020.", "whole"),
        ("J. Smith and K. Jones showed that the effect is real.", "whole"),
        (
            "Model Acc Ours 91.2 88.1 Baseline 85.0 80.2 and LSTM with attention in the test.",
            "debris",
        ),
        ("t-SNE shows that the classes come apart.", "whole"),
        ("where the label is drawn from the posterior.", "fragment"),
        ("The objective that we train on is therefore", "fragment"),
        ("Figure 3: Accuracy of the models on the test set.", "fragment"),
        ("The next section describes how the leases work.", "fragment"),
        ("We plot the number of questions in Fig. 3.", "fragment"),
        ("Is it the big one in the middle?", "fragment"),
        ("Training Details We train the network for a week.", "fragment"),
        ("A Learning Approach for Adaptive Query Processing.", "fragment"),
        ("Let x denote the features of an instance.", "fragment"),
        ("Copyright 2010 by the authors of this paper.", "fragment"),
        ("L(θ) = ∑ i log p(yi | xi) + λ ‖θ‖2 (4)", "debris"),
        ("Baseline 71.2 68.0 55.1 90.3 12.5 33.0 is lower than all of the others here.", "debris"),
        ("Model Size Accuracy Time", "debris"),
        ("[12] A. Lee and B. Roy.", "debris"),
        ("In Proceedings of the Meeting on Rivers, pages 12–19, 2003.", "debris"),
    ],
)
def test_prose_is_told_from_debris(sentence, kind):
    assert (is_debris(sentence), stands_alone(sentence)) == (kind == "debris", kind == "whole")


def test_lower_case_text_is_not_judged_by_its_capitals():
    assert fit_for_summary(["the first one is here .", "so is the second"]) == [True, True]


def test_the_stage_counts_debris_keeps_rare_words_and_can_filter_them(tmp_path):
    text = "We train a Zorblax model on text.\n\nx = 2 + 3 (1)"
    write_jsonl(tmp_path / "test.jsonl", [{"text": text}, {"text": "x = 2 + 3"}])
    (tmp_path / "words").write_text("we\ntrain\nModel\non\ntext\n")

    def sentences(**options):
        path, _ = make_documents("table", tmp_path, tmp_path / "out", **options)
        return [row["sentences"] for row in rows_of(path)], tables.counts(path)

    assert len(sentences()[0][0]) == 2
    kept, counts = sentences(clean_as_papers=True)
    assert kept == [["We train a Zorblax model on text."], ["x = 2 + 3"]]
    assert counts["debris sentences"] == 2
    kept, counts = sentences(clean_as_papers=True, word_list=str(tmp_path / "words"))
    assert (kept[0], counts["unlisted words"]) == (["We train a model on text."], 1)
