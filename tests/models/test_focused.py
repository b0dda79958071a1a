"""What `focused` and `focused-tuned` make of a model's drafts, and when they ask for one."""

from dataclasses import replace

import pytest

from pipeline.config import Length, Model
from pipeline.models import ARCHITECTURES
from pipeline.models.coverage.drafts import Trust, summary_from
from pipeline.models.coverage.reading import read
from pipeline.models.coverage.selection import candidates_of
from pipeline.models.drafting import _sentences, shown
from pipeline.models.focused_extract import weights_for
from pipeline.models.generation import Beam
from pipeline.models.task import Task
from tests.models.test_coverage import example, filler

NEWS = [
    "The council of Arden has hired a keeper, Mia Stone, for the old tower by the harbour.",
    "She will be paid 412 euros a month to look after the restored lantern.",
    "The harbour had been dark at night since a storm broke the glass last winter.",
    *filler(30),
]
HIRED, PAID = "Arden has hired Mia Stone as keeper of the tower.", "She will be paid 412 euros."
TRUST = Trust(is_tuned=False, gain=9)


def chosen(drafts, words=40, query=None, **trust):
    reading = read(example(NEWS, query))
    own = candidates_of(reading, weights_for(reading))
    task = Task(Model(architecture="focused"), Length(words=words))
    return summary_from(drafts, reading, own, TRUST._replace(**trust), task).sentences


def test_a_draft_keeps_its_order_and_the_document_makes_up_the_length():
    storm = "A storm broke the glass last winter."
    found = chosen([[storm, HIRED, PAID]])
    assert found[:3] == [storm, HIRED, PAID] and found[3:] and set(found[3:]) <= set(NEWS[3:])


@pytest.mark.parametrize(
    "invented",
    [
        "The keeper will be paid 512 euros.",
        "The council of Arden has hired Mia Smith.",
        "The lantern is haunted, fishermen whisper.",
        "The council has hired a keeper for the",
        "The keeper will be paid $412 a month.",
        "The council of ArDen has hired a keeper.",
        '"The council has hired a keeper.',
        "The council has hired a keeper for the ...",
        "Avlon: The council has hired a keeper.",
    ],
)
def test_an_invented_or_broken_sentence_is_never_taken(invented):
    assert invented not in chosen([[invented]], words=200)


def test_a_tuned_model_may_use_words_of_its_own():
    own = "The lantern is haunted, fishermen whisper."
    named = "Jones will be paid 412 euros."
    assert {own, named} & set(chosen([[own, named]], is_tuned=True)) == {own}


def test_the_answer_comes_before_a_draft_that_did_not_know_the_question():
    asked = {"drafts": [[HIRED]], "words": 30, "query": "What broke the glass?"}
    assert chosen(**asked)[:2] == chosen(**asked, is_tuned=True)[1::-1] == [NEWS[2], HIRED]


def test_a_tuned_models_best_sound_beam_is_a_summary_of_one_sentence():
    beams = [["Mia Smith is hired"], ["a keeper will light the harbour again"], [HIRED]]
    assert chosen(beams, words=8, is_tuned=True, gain=0) == beams[1]


def test_the_opening_sentence_follows_nothing():
    assert (
        chosen([["Mia Smith is hired.", "Arden also hired a keeper."]])[0]
        == "Arden hired a keeper."
    )


def test_one_point_is_made_once():
    again = "Mia Stone has been hired as keeper of the old tower in Arden."
    assert sum("Mia Stone" in text for text in chosen([[HIRED], [again]], words=200)) == 1


def test_a_sentence_that_leans_on_an_invented_one_goes_with_it():
    assert PAID not in chosen([["Arden has hired Mia Smith.", PAID]])


def test_a_quotation_that_ends_a_sentence_gets_its_full_stop():
    text = 'The "old" tower was "very dark" The keeper calls it "home"'
    expected = ['The "old" tower was "very dark."', 'The keeper calls it "home."']
    assert _sentences(Beam(text, True), NEWS) == expected
    goes_on = 'The keeper told "Today" Monday that it was dark.'
    assert _sentences(Beam(goes_on, True), ["She told “Today” Monday so."]) == [goes_on]


def test_a_model_is_shown_the_answer_however_late_it_stands():
    document = example([*filler(400), NEWS[2]], "When did the storm break the glass?")
    (source,) = shown(document, 100)
    assert source.sentences[-1] == NEWS[2] and source.query == document.query
    assert len(" ".join(source.sentences).split()) < 100


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (example(NEWS), 200),
        (example(NEWS), 20),
        (example(NEWS[:4]), 40),
        (example([f"{'AB'[at % 2]}nn: {text}" for at, text in enumerate(NEWS)]), 50),
        (replace(example(NEWS), sections=[0, 9], headings=["Abstract", "Method"]), 50),
        (example([f"Der Turm Nummer {n} steht seit Jahren leer." for n in range(40)]), 50),
    ],
    ids=["a long summary", "one sentence", "a short text", "speech", "a paper", "German"],
)
def test_what_the_model_was_not_made_for_gets_an_extract_and_no_download(document, words):
    task = Task(Model(architecture="focused", pretrained="no/such/model"), Length(words=words))
    found, expected = (
        list(ARCHITECTURES[name].summarize([document], task))
        for name in ("focused", "focused-extract")
    )
    assert found == expected
