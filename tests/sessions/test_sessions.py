from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tokenize import NLTKWordTokenizer

from pipeline.config import Sessions
from pipeline.sessions.cutting import Session, cut_sessions, nltk_words
from pipeline.sessions.targets import assign_targets

SENTENCES = ["Ferries cross the bay.", "Fares are low.", "Trains climb hills.", "Fares are high."]
SESSIONS = [Session(0, 0, 2, 9), Session(2, 2, 4, 8)]


def targets(reference, **view):
    return assign_targets(SENTENCES, SESSIONS, reference, Sessions(**view))


def test_words_are_counted_as_nltk_does():
    assert nltk_words("It isn't late, Dr. Lee.") == 8


@given(st.lists(st.integers(1, 30)), st.integers(1, 50), st.integers(0, 20))
def test_sessions_are_full_and_cover_each_sentence_once(lengths, size, buffer):
    sessions = cut_sessions(lengths, size, buffer)
    assert [at for s in sessions for at in range(s.start, s.end)] == list(range(len(lengths)))
    for buffer_start, start, end, words in sessions:
        assert words == sum(lengths[start:end])
        assert words <= size or end == start + 1
        assert end == len(lengths) or words + lengths[end] > size
        assert sum(lengths[buffer_start:start]) <= buffer
        assert buffer_start == 0 or sum(lengths[buffer_start - 1 : start]) > buffer


def test_nearest_gives_each_sentence_to_one_session():
    reference = ["Trains climb.", "Fares are low.", "Unrelated words.", "The ferries cross."]
    assert targets(reference) == [([1, 3], 0), ([0], 0)]
    assert targets(reference, target_words=5) == [([1], 1), ([0], 0)]


def test_recall_gives_a_sentence_to_every_session_that_has_its_words():
    reference = ["Ferries cross the bay quickly.", "The fares.", "Trains and zebras.", "The."]
    assert targets(reference, targets="recall") == [([0, 1], 0), ([1], 0)]
    assert targets(reference, targets="recall", min_recall=0.5)[1] == ([1, 2], 0)
    assert targets(reference, targets="recall", target_words=4)[0] == ([1], 1)


_CHUNKS = [
    *".,:;!?\"'`()[]«”’-$*",
    " ",
    " ",
    " ",
    "\n",
    "...",
    "''",
    "a",
    "7",
    "cannot",
    "n't",
    "'s",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from([*_CHUNKS, "wanna", "'tis", "U.S."]), max_size=14).map("".join))
def test_words_are_counted_as_nltk_counts_them(sentence):
    assert nltk_words(sentence) == len(NLTKWordTokenizer().tokenize(sentence))
