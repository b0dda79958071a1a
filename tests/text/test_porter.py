import re
from itertools import product

from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer

from pipeline.rouge.tokens import tokenize
from pipeline.text import porter
from pipeline.text.lexicon import lexicon_folder

NLTK = PorterStemmer().stem
ENDINGS = sorted({*re.findall("[a-z]+", str(porter._STEPS).replace("|", "")), "ies", "ied", "eed"})
ENDINGS += ["ed", "ing", "y", "at", "bl", "iz", "ion", "ll", "zz", "w", "x"]


def test_english_words_have_nltks_stems_compiled_and_not(lexicon):
    words = (lexicon_folder(None) / "words").read_text(encoding="utf-8").split()[::4]
    words += [
        "".join(parts) for parts in product(["", "t", "ay", "hop", "tenor"], ENDINGS, ENDINGS)
    ]
    stems = dict(zip(words, map(NLTK, words), strict=True))
    assert len(stems) > 80_000
    assert {word: porter.stem(word) for word in stems} == stems

    plain = [word for word in stems if re.fullmatch("[a-z0-9]{4,}", word)]
    tokens = tokenize(plain)
    assert list(map(tokens.vocabulary.__getitem__, tokens.ids)) == list(map(stems.get, plain))


@given(st.lists(st.sampled_from(ENDINGS) | st.text("aeybstlé7", max_size=3), max_size=4))
def test_any_letters_have_nltks_stem(parts):
    assert porter.stem("".join(parts)) == NLTK("".join(parts))
