import numpy as np
import pytest

from pipeline.errors import GistmillError
from pipeline.text.cleaning import clean
from pipeline.text.lexicon import model_identity
from pipeline.text.words import content_words, count_words


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("the cafÃ© isnâ€™t open", "the café isn’t open"),
        ("eﬃcient\x00 co\u00adoperation", "efficient cooperation"),
        ("fish &amp; chips", "fish & chips"),
        ("x² < y & “½”\nnext", "x² < y & “½”\nnext"),
    ],
)
def test_cleaning(raw, cleaned):
    assert clean(raw) == cleaned


def test_punctuation_is_no_word():
    assert count_words("`` the well-known u.s. team , 3.5 . ''") == 5


def test_content_words():
    assert content_words("The town's U.S. 3rd fleet won't re-arm, x") == [
        "town",
        "u.s.",
        "fleet",
        "arm",
    ]


def test_terms_are_distinct_noun_lemmas_and_whole_words(lexicon):
    text = "Parties, a party and art; the children's data, news from Paris, walked"
    assert lexicon.terms(text) == ["party", "art", "child", "data", "news", "paris", "walked"]


def test_directions(lexicon):
    cat, kitten, tariff, nothing = lexicon.directions(["cat", "kittens", "tariff", "the zzqqzzx"])
    assert cat @ kitten > cat @ tariff + 0.3
    assert np.linalg.norm(cat) == pytest.approx(1)
    assert not nothing.any()


def test_a_missing_spacy_model_is_named():
    with pytest.raises(GistmillError, match="spacy_model: 'en_no_such_model'"):
        model_identity("en_no_such_model")
