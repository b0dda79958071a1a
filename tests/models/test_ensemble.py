import pytest

from pipeline.config import Ensemble, Length, Model, Picking
from pipeline.models import ARCHITECTURES, fine_tuned
from pipeline.models.task import Example, Summary, Task

pytestmark = pytest.mark.usefixtures("lexicon")

WRITTEN = {
    "The paper studies how rivers carry sand to the sea.": 0,
    "Floods move the most sand along the river bed in spring.": 10,
    "Pianists rehearse sonatas with violinists nightly.": 10,
}
EXTRACTED = {
    "Water erodes the banks of a stream near its delta.": 3,
    "Floods move the most sand along the river bed in spring, as our gauges show.": 9,
    "Mud settles where the lake meets a slow creek.": 10,
}
(W0, W1, W2), (E0, E1, E2) = WRITTEN, EXTRACTED
OFF = {"self_drop": False, "reorder": False, "recall": False, "extracted_bonus": 0}


def merged(written=WRITTEN, extracted=EXTRACTED, words=600, **steps):
    drafts = [Summary("", list(own), places=list(own.values())) for own in (written, extracted)]
    example = Example("", ["word " * 2000], [], drafts=drafts)
    task = Task(
        Model(architecture="ensemble"), Length(words=words), ensemble=Ensemble(**OFF | steps)
    )
    return next(ARCHITECTURES["ensemble"].summarize([example], task)).sentences


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ({}, [W0, W1, W2, E0, E1, E2]),
        ({"self_drop": True}, [W0, W2, E0, E1, E2]),
        ({"reorder": True}, [W0, E0, E1, W1, W2, E2]),
        ({"recall": 0.9}, [W0, W1, E0, E1, E2]),
        ({"self_drop": 0.8, "reorder": True, "recall": 0.9}, [W0, E0, E1, E2]),
    ],
)
def test_each_step_alone_and_all_together(steps, expected):
    assert merged(**steps) == expected


def test_recall_keeps_to_the_length_and_the_bonus_favours_the_extractor():
    assert merged(recall=0.1, extracted_bonus=5, words=35) == [E0, E1, E2]
    assert len(merged(recall=99)) == 1


def test_a_sentence_is_not_kept_without_the_one_that_it_leans_on():
    leaning = "However, this has not been measured in winter."
    extracted = {W1.replace(" in spring", ""): 11, leaning: 12}
    assert leaning in merged(extracted=extracted, reorder=True)
    assert leaning not in merged(extracted=extracted, reorder=True, self_drop=0.8)


@pytest.mark.parametrize(("subject", "kept"), [("We", True), ("Lee and Roy", False)])
def test_the_authors_are_not_credited_with_the_work_of_others(subject, kept):
    claim = "The authors propose a gauge that measures the sand in rivers."
    paper = [claim.replace("The authors", subject), "We thank the farmers."]
    example = Example("", paper, [], drafts=[Summary("", [claim]), Summary("", [E0])])
    task = Task(Model(architecture="ensemble"), ensemble=Ensemble(**OFF))
    assert (claim in next(ARCHITECTURES["ensemble"].summarize([example], task)).sentences) == kept


def test_either_part_may_be_empty_or_have_no_places():
    everything = {"self_drop": 0.8, "reorder": True, "recall": 0.9}
    assert merged({}, {}, **everything) == []
    assert merged({}, {E0: 0}, **everything) == [E0]
    example = Example("", ["word"], [], drafts=[Summary("", [W0]), Summary("", [E0], places=[0])])
    task = Task(Model(architecture="ensemble"), ensemble=Ensemble())
    assert next(ARCHITECTURES["ensemble"].summarize([example], task)).sentences == [W0, E0]


def test_the_abstractor_leaves_out_repeats_and_debris_unless_told_not_to(monkeypatch):
    written = [W0, W0.replace("sea", "Sea"), "x = 2 y + 1 (4)", "The results are in Table 2.", W1]
    made = Summary("", written, places=[0, 0, 0, 7, 7])
    monkeypatch.setattr(fine_tuned, "summarize", lambda *_: [made])
    clean, raw = (
        next(ARCHITECTURES["sbas-abstract"].summarize([], Task(None, picking=picking)))
        for picking in (Picking(), Picking(readable=False))
    )
    assert (clean.sentences, clean.places, raw) == ([W0, W1], [0, 7], made)
