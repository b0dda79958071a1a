"""`focused-extract` and `long`."""

import random
from dataclasses import replace

import numpy as np
import pytest

from pipeline.config import Length, Model
from pipeline.models import ARCHITECTURES
from pipeline.models.coverage import network
from pipeline.models.coverage.reading import read
from pipeline.models.coverage.selection import Weights, best_first, candidates_of
from pipeline.models.coverage.wording import wording_of
from pipeline.models.support import sources_of
from pipeline.models.task import Example, Task
from pipeline.training.coverage import fit
from tests import pdfs


def example(sentences, query=None, **more):
    return Example(
        "0", sentences, [range(len(sentences))], query=query, is_asked=bool(query), **more
    )


def summary(name, given, words):
    task = Task(Model(architecture=name), Length(words=words))
    return next(ARCHITECTURES[name].summarize([given], task)).sentences


def filler(count, seed=0):
    return [pdfs.prose(seed + number, 1) for number in range(count)]


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        (
            "Rivers carry sand (Stone et al., 2019) to the sea [3, 4].",
            "Rivers carry sand to the sea.",
        ),
        ("Sales rose by a tenth (up from a twentieth in 2023) this year.", None),
        (
            "Rivers [Stone et al., 2019] carry fine white sand (e.g. [3]).",
            "Rivers carry fine white sand.",
        ),
        ("The first item of the list is x[0] in this code.", None),
    ],
)
def test_only_citations_are_taken_out_of_a_sentence(sentence, shown):
    wording = wording_of([sentence, *filler(3)])
    assert (wording.texts[0], wording.fit[0]) == (shown or sentence, True)


@pytest.mark.parametrize(
    "sentence",
    [
        "In section 3.2 we describe the reward that is used.",
        "We train the model with the method of [12].",
        "We then apply the above loss to every single layer.",
        '"The invitation was sent to the leader last week.',
        "F is the feature map of the whole input image.",
        "WATCH: The keeper speaks about the night that the storm came.",
        "Student goes eight for eight in college admissions .",
    ],
)
def test_a_sentence_that_points_elsewhere_is_unfit(sentence):
    assert wording_of([sentence, *filler(3)]).fit == [False, True, True, True]


def test_speech_is_shown_under_its_speaker_without_fillers():
    turns = ["Ann Lee: Yes.", "Bob: Right."] * 5
    said = "Um, so w we we should, uh, be better and sel sell the the red 5 mm one to the ER."
    wording = wording_of([*turns, said])
    assert wording.texts[-1] == "Bob: We should be better and sell the red 5 mm one to the ER."
    assert wording.fit == [False] * 10 + [True]


def test_a_sentence_that_leans_back_brings_the_one_before_it():
    pair = [
        "The council hired a keeper for the old tower.",
        "She was paid 412 euros for the lantern.",
    ]
    found = summary(
        "focused-extract", example([*filler(30), *pair, *filler(30, 30)], "lantern euros"), 20
    )
    assert found == pair


@pytest.mark.parametrize("words", [10, 30])
@pytest.mark.parametrize(
    "answer", ["It does not remove bacteria from a river or well.", "no bacteria filter"]
)
def test_the_one_sentence_with_the_querys_words_is_never_lost(answer, words):
    document = example([*filler(30), answer, *filler(30, 30)], "Does it stop bacteria?")
    assert answer in summary("focused-extract", document, words)


def test_mail_is_no_transcript_and_tokenised_text_has_no_teasers():
    mail = ["From: Ann Lee", "Subject: The tower", "The contract for the tower is signed."] * 5
    assert wording_of(mail).speakers is None
    assert all(
        wording_of(
            [f"The council approved budget {n} on Monday ." for n in (1, 2)]
            + ["It was in the paper, they said ."]
        ).fit
    )


def test_a_written_sentence_rests_on_those_with_its_rarer_words():
    document = [
        "Others are taken to the pitch.",
        "On Monday the striker Gomis was collapsing near the far goal, to the shock of the crowd.",
        "He is now in hospital, where the doctors say that he will stay for a day or two.",
        *["Fans are taken to the match on the bus."] * 5,
    ]
    assert sources_of(["Gomis is taken to hospital after collapsing."], None, document) == [[1, 2]]


def test_long_leans_towards_a_query():
    topic = [f"The lantern of tower {n} was also mended with brass by the keeper." for n in (1, 2)]
    document = example([*filler(200), *topic, *filler(50, 200)])
    asked = replace(document, query="How was the lantern mended?", is_asked=True)
    plain, leaning = (set(summary("long", own, 100)) & set(topic) for own in (document, asked))
    assert leaning and not plain


def test_fitting_learns_where_summaries_come_from():
    def story(seed):
        choose = random.Random(seed)
        words = (" ".join(f"word{choose.randrange(5000)}" for _ in range(7)) for _ in range(12))
        sentences = [f"The {own} is here." for own in words]
        return example(sentences, references=[sentences[-1]])

    parameters = fit([map(story, range(150))], seed=0)
    unseen = read(story(999))
    words, _ = outlooks = network.outlooks(parameters, unseen.text, unseen.features)
    shipped = candidates_of(unseen, Weights("focused", 1, 0, 3, 0))
    assert next(best_first(shipped._replace(outlooks=outlooks))) == 11 != next(best_first(shipped))
    once, twice = (network.chance(words, np.full(len(words), times)) for times in (1, 2))
    assert (twice <= once).all()


def test_the_shipped_parameters_are_small():
    assert 0 < sum(path.stat().st_size for path in network.FITTED.iterdir()) < 2e6
