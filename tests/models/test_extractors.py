"""DGCNN and BERTSUM-ext, on a task whose answer is one word."""

import json
import random

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from pipeline.config import Hardware, Length, Model, Picking
from pipeline.models import ARCHITECTURES, dgcnn, hardware
from pipeline.models.picking import pick
from pipeline.models.sentence_vectors import SentenceEncoder, encoder_for
from pipeline.models.task import Example, Pair, Source, Task
from pipeline.stages import vectors
from pipeline.text.lexicon import unit
from pipeline.training.runs import Job, train
from tests import tiny
from tests.helpers import SAMPLE, STORED, make_documents, rows_of

PLAIN = Picking(repeat_discount=0, length_discount=0)
SIZES = {
    "dgcnn": {"dgcnn": {"width": 16}},
    "bertsum-ext": {"bertsum": {"layers": 2, "heads": 2, "feed_forward": 32, "dropout": 0.0}},
}


def model_of(kind, encoder, **training):
    usual = {"updates": 150, "rate": 0.005, "label_smoothing": 0, "precision": "float32"}
    usual |= {"source_pieces": 48} if kind == "bertsum-ext" else {}
    return Model(
        architecture=kind, pretrained=str(encoder), training=usual | training, **SIZES[kind]
    )


@pytest.fixture(scope="module")
def document(tiny_bert):
    encoder = encoder_for(model_of("dgcnn", tiny_bert), 1)

    def make(seed, size=10, wanted=None, sections=(0, 3)):
        choose = random.Random(seed)
        wanted = wanted or sorted(choose.sample(range(size), 2))
        sentences = [" ".join(choose.sample(tiny.WORDS, 6)) for _ in range(size)]
        for index in wanted:
            sentences[index] = f"7 7 {sentences[index]} 7 7"
        found = encoder.embed(sentences).vectors.astype(np.float16)
        return Example(
            str(seed), sentences, [range(size)], sections=sections, vectors=found
        ), wanted

    return make


def test_vectors_in_int8_are_nearly_the_same(tiny_bert, monkeypatch):
    texts = ["The man said so.", "It was for that and from that, and it has to be."]
    vectors = []
    for has_bfloat16 in (True, False):
        monkeypatch.setattr(hardware, "uses_bfloat16", lambda *_, has=has_bfloat16: has)
        vectors.append(unit(SentenceEncoder(tiny_bert, 1).embed(texts).vectors))
    cosines = vectors[0] @ vectors[1].T
    assert (np.diag(cosines) > 0.99).all() and cosines[0, 1] < 0.99


def pairs(document, seeds):
    return [Pair(example.whole(), labelled=wanted) for example, wanted in map(document, seeds)]


@pytest.fixture(scope="module", params=SIZES)
def trained(request, tmp_path_factory, tiny_bert, document):
    folder, model = tmp_path_factory.mktemp("extractor"), model_of(request.param, tiny_bert)
    given = pairs(document, range(80)), pairs(document, range(80, 90))
    train(Job(model, 0, folder / "work"), *given, folder / "model")
    return ARCHITECTURES[request.param], Task(
        model, Length(sentences=2), checkpoint=folder / "model"
    )


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"size": 900, "wanted": [870], "sections": ()},
        {"size": 1, "wanted": [0], "sections": [0]},
    ],
    ids=["usual", "long, with no sections", "one sentence"],
)
def test_an_extractor_finds_what_it_learnt_wherever_it_stands(trained, document, shape):
    architecture, task = trained
    examples, wanted = zip(*(document(seed, **shape) for seed in (100, 101)), strict=True)
    for summary, own in zip(architecture.summarize(examples, task), wanted, strict=True):
        assert set(own) <= set(summary.sources) and len(summary.sources) <= 2


def test_the_recorded_f1_is_that_of_the_kept_checkpoint(trained, document):
    architecture, task = trained
    held_out = pairs(document, range(80, 90))
    scores = architecture.code.load(task.checkpoint).eval().scores([p.source for p in held_out])
    picked = [set(np.flatnonzero(own >= 0.5)) for own in scores]
    hits = sum(len(own & set(pair.labelled)) for own, pair in zip(picked, held_out, strict=True))
    history = pd.read_parquet(task.checkpoint / "training.parquet")
    kept = history.loc[history.validation_loss.idxmin()]
    assert kept.validation_f1 == pytest.approx(2 * hits / (sum(map(len, picked)) + 20))
    assert kept.validation_best_f1 >= kept.validation_f1 > 0.9


@pytest.mark.parametrize("kind", SIZES)
def test_checkpoints_of_version_1_score_as_they_did(kind):
    network = ARCHITECTURES[kind].code.load(STORED / kind).eval()
    vectors = np.sin(np.arange(64)).reshape(4, 16).astype(np.float16)
    (scores,) = network.scores([Source(SENTENCES, sections=[0, 2], vectors=vectors)])
    expected = json.loads((STORED / kind / "scores.json").read_text())
    np.testing.assert_allclose(scores, np.array(expected, float), atol=1e-3)


def test_padding_does_not_change_a_score(trained, document):
    architecture, task = trained
    network = architecture.code.load(task.checkpoint).eval()
    short, long = (document(0, size)[0].whole() for size in (4, 60))
    np.testing.assert_allclose(network.scores([short])[0], network.scores([short, long])[0], 1e-3)


def test_two_workers_validate_as_one_does(tmp_path, tiny_bert, document):
    def history(devices):
        model = model_of("bertsum-ext", tiny_bert, updates=3)
        job = Job(model, 0, tmp_path / f"work{devices}", hardware=Hardware(devices=devices))
        train(job, pairs(document, range(8)), pairs(document, [9]), tmp_path / str(devices))
        return pd.read_parquet(tmp_path / f"{devices}/training.parquet").filter(like="validation")

    pd.testing.assert_frame_equal(history(1), history(2), rtol=1e-3)


def test_bertsum_ext_reads_each_section_apart(tiny_bert, document):
    network = ARCHITECTURES["bertsum-ext"].code.create(model_of("bertsum-ext", tiny_bert))
    windows = list(network.windows(document(0, 12, [11], sections=(0, 2, 10))[0].whole()))
    assert [window.sentences for window in windows] == [
        [0, 1],
        [2, 3, 4, 5, 6, 7],
        [8, 9],
        [10, 11],
    ]
    assert [window.places[0, 1] for window in windows] == [0, 0, 6, 0]


def test_a_new_block_changes_nothing_and_then_reaches_as_far_as_its_dilation():
    block, states, mask = dgcnn.Block(4, 3), torch.randn(1, 11, 4), torch.ones(1, 11, dtype=bool)
    torch.testing.assert_close(block(states, mask), states)
    block.share.data.fill_(1)
    changed = states.clone()
    changed[0, 5] += 1
    moved = (block(changed, mask) != block(states, mask)).any(-1)[0]
    assert moved.nonzero().flatten().tolist() == [2, 5, 8]


def test_with_the_papers_limit_later_sentences_are_never_picked(tiny_bert, document):
    model = model_of("dgcnn", tiny_bert).model_dump() | {
        "dgcnn": {"max_sentences": 4, "cues": False}
    }
    task = Task(Model(**model), Length(sentences=9))
    (summary,) = dgcnn.create(task.model).summarize([document(0)[0]], task)
    assert summary.sources == [0, 1, 2, 3]


def test_stored_vectors_are_the_mean_of_the_last_layer(tmp_path, tiny_bert):
    documents, _ = make_documents("debatepedia", SAMPLE / "debatepedia", tmp_path)
    vectors.run(model=model_of("dgcnn", tiny_bert), documents=documents, vectors=tmp_path / "v")
    stored = list(vectors.read_vectors(tmp_path / "v"))
    rows = rows_of(documents)
    assert [(r["id"], len(r["vectors"])) for r in stored] == [
        (r["id"], len(r["sentences"])) for r in rows
    ]
    assert len(pd.read_parquet(tmp_path / "v")["vector"][0]) == 32
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_bert)
    inputs = tokenizer(
        rows[-1]["sentences"][-1], return_tensors="pt", truncation=True, max_length=64
    )
    states = transformers.AutoModel.from_pretrained(tiny_bert)(**inputs).last_hidden_state
    np.testing.assert_allclose(stored[-1]["vectors"][-1], states[0].mean(0).detach(), atol=0.02)


SENTENCES = [
    "The river carries fine sand toward the delta.",
    "Fine sand is what the river carries there.",
    "and birds gather on it",
    "Farmers measure the water with simple gauges.",
]


@pytest.mark.parametrize(
    ("picking", "expected"),
    [
        (PLAIN, [0, 1]),
        (PLAIN.model_copy(update={"readable": False}), [0, 2]),
        (PLAIN.model_copy(update={"block_trigrams": True}), [0, 3]),
        (Picking(), [0, 3]),
    ],
)
def test_picking(picking, expected):
    scores = np.array([0.9, 0.7, 0.8, 0.6])
    assert (
        pick(Example("", SENTENCES, []), scores, Length(sentences=2), picking).sources == expected
    )


@pytest.mark.parametrize(("before", "expected"), [(0.1, [0, 1]), (0.85, [1, 2])])
def test_a_sentence_that_leans_back_comes_only_after_the_one_before_it(before, expected):
    sentences = [SENTENCES[0], SENTENCES[3], "However, these are often out of order."]
    scores = np.array([0.8, before, 0.9])
    assert pick(Example("", sentences, []), scores, Length(sentences=2), PLAIN).sources == expected


@given(
    st.lists(
        st.tuples(st.sampled_from([*SENTENCES, "?", "This is so in all."]), st.floats(0, 1)),
        min_size=1,
    )
)
def test_a_summary_is_never_empty_nor_repeats_nor_is_a_whole_short_document(scored):
    sentences, scores = zip(*scored, strict=True)
    summary = pick(Example("", sentences, []), np.array(scores), Length(words=600), Picking())
    assert 0 < len(summary.sentences) == len(set(summary.sentences))
    assert len(" ".join(summary.sentences).split()) <= len(" ".join(sentences).split()) / 2 + 8
