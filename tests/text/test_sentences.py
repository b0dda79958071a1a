import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.text.sentences import (
    MAX_SENTENCE_WORDS,
    one_sentence_a_line,
    split_at_stops,
    split_sentences,
    tidy_lines,
)


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Lee met Sen. Ray at St. Mary's. | They spoke.",
        "The U.S. Army left at 5 p.m. on Monday. | It was late.",
        "She moved to the U.S. | The rest stayed.",
        "Rates rose 3.5% to $1.25 billion. | 2014 was worse.",
        "See Fig. 2, Eq. (3) and Fig. S1 for No. 5. | He said no. | Then he left.",
        "As Liu et al. (2017) and Wu et al. [3] show, e.g. BERT works. | We agree.",
        "This is known.[3] | That is new. [4, 5] | So is this.2 | Last.",
        "It fails. | [7] propose a fix.",
        "J. K. Smith of Acme Inc. said so. | Take vitamin C. | It helps.",
        '"Is it over?" she asked. | "Why?" Smith said. | "It is." | Nobody moved.',
        "Well... maybe not. | Wait . . . what? | Yes!",
        "1. Mix the flour. | 2. Bake it.",
        "It sold well. | iPhones did too.",
        "Both men were held . | The pair denied it .",
        "the u.s. and mr. lee met . | `` is it over ? '' | it rose 3.5 % [ ... ] in 2009 .",
        "it rained all day. | we met dr. lee in the u.s. office. | then we left.",
        "we moved to .net last year. | it went well. | see photo . | costs fell.",
        "I went home. | then it rained. | we stayed in. | it was fine.",
        "SEE PHOTO . | THE RIVER ROSE. | IT FELL AGAIN.",
        "THE DAM BROKE. | MR. LEE RAN.",
        "no stop at all",
    ],
)
def test_sentence_ends(marked):
    assert split_sentences(marked.replace(" | ", " ")) == marked.split(" | ")


def test_line_breaks_end_headings_and_bullets_but_not_wrapped_lines():
    text = (
        "Results\nThe harbour board announced on Friday that the new ferry from\r\n"
        "Easthaven will run daily. Fares\nare fixed.\n\nno stop here\n- one\n- two"
    )
    assert split_sentences(text) == [
        "Results",
        "The harbour board announced on Friday that the new ferry from Easthaven will run daily.",
        "Fares are fixed.",
        "no stop here",
        "- one",
        "- two",
    ]


def test_a_speaker_starts_a_new_sentence():
    turns = ["Speaker 1: we should ship the release on friday if tests pass", "Chair: Agreed"]
    assert split_sentences("\n".join(turns)) == turns


def test_chinese_stops_need_no_space():
    assert split_sentences("下雨了。我们走吧！") == ["下雨了。", "我们走吧！"]


def test_unpunctuated_text_is_cut_into_pieces():
    pieces = split_sentences("word " * 1000)
    assert len(pieces) > 1
    assert max(len(piece.split()) for piece in pieces) <= MAX_SENTENCE_WORDS


@given(st.text() | st.text(".!?…\"')] \n[1aA。"))
def test_only_white_space_changes(text):
    sentences = split_sentences(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == " ".join(sentence.split()) for sentence in sentences)


@pytest.mark.parametrize("split", [one_sentence_a_line, split_at_stops])
def test_a_summary_keeps_its_own_lines(split):
    assert split("One. Two? Three") == "One.\nTwo?\nThree"
    assert split("One.\tTwo\n") == "One.\nTwo"
    assert tidy_lines(split("One. Two .\r\n\r\nthree\u00a0four")) == ["One. Two .", "three four"]
