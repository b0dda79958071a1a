import json

import pytest
import torch
import transformers

from pipeline.config import Decoding, Model
from pipeline.errors import GistmillError
from pipeline.models import ARCHITECTURES, fine_tuned, hardware, weights
from pipeline.models.generation import Generator, open_converted
from pipeline.models.learner import Encoded
from pipeline.models.pretrained import SETTINGS_FILE, convert
from pipeline.models.task import Example, Pair, Source, Task
from pipeline.training.runs import Job, train
from tests import tiny

KINDS = ["bart", "t5", "flan-t5", "pegasus", "bigbird_pegasus"]
ANSWERS = {"1": "was with", "2": "from that will", "3": "has for"}


def model_of(folder, **training):
    training = {"precision": "float32"} | training
    return Model(architecture="fine-tuned", pretrained=str(folder), training=training)


@pytest.fixture(scope="module", params=[*KINDS, "big_bird"])
def trained(request, tmp_path_factory):
    """A model whose summary depends on the query alone."""
    folder = tmp_path_factory.mktemp(request.param)
    is_encoder = request.param not in KINDS
    (tiny.encoder if is_encoder else tiny.seq2seq)(request.param, folder)
    model = model_of(folder, updates=400, rate=0.005, warmup=10, clip_norm=1)
    model = model.model_copy(update={"from_encoder": is_encoder})
    pairs = [
        Pair(Source(pair.target, query), [answer])
        for pair in tiny.copying_pairs(20, seed=0)
        for query, answer in ANSWERS.items()
    ]
    train(Job(model, 0, folder / "work"), pairs, [], folder / "trained")
    return request.param, model, folder / "trained"


@pytest.mark.parametrize("bfloat16", [False, True])
def test_each_architecture_learns_to_answer_its_query(trained, bfloat16, monkeypatch):
    monkeypatch.setattr(hardware, "uses_bfloat16", lambda *_: bfloat16)
    _, model, checkpoint = trained
    examples = [Example(query, ["for the was"], [[0]], query=query) for query in ANSWERS]
    made = ARCHITECTURES["fine-tuned"].summarize(examples, Task(model, checkpoint=checkpoint))
    assert {summary.id: " ".join(summary.sentences) for summary in made} == ANSWERS


def test_decoding_is_fast_where_it_can_be_and_equals_generate(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(hardware, "uses_bfloat16", lambda *_: False)
    kind, _, checkpoint = trained
    convert(checkpoint, tmp_path, "float32")
    settings = json.loads((tmp_path / SETTINGS_FILE).read_text())
    assert settings["converted"] != kind.startswith("big")

    # Kept from ending, the model is unsure of itself, and any difference in its scores shows.
    decoding = Decoding(beams=1, min_pieces=9, max_pieces=9, no_repeat_ngram=2)
    sources = [Source(["for the was and"] * 3, query) for query in ANSWERS]
    found = Generator(open_converted(tmp_path, 1), decoding).start(sources)()
    tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint)
    plain = transformers.AutoModelForSeq2SeqLM.from_pretrained(checkpoint)
    length = 9 + len(settings["forced_pieces"])
    limits = {"min_new_tokens": length, "max_new_tokens": length, "forced_eos_token_id": None}
    for source, (result,) in zip(sources, found, strict=True):
        text = f"Query: {source.query} Text: {' '.join(source.sentences)}"
        inputs = tokenizer(text, return_tensors="pt", return_token_type_ids=False)
        ids = plain.generate(**inputs, **limits, no_repeat_ngram_size=2)[0]
        assert result.beams[0].text == tokenizer.decode(ids, skip_special_tokens=True)


@pytest.mark.parametrize("kind", KINDS)
def test_the_loss_is_that_of_transformers(kind, tmp_path):
    learner = fine_tuned.create(model_of(tiny.seq2seq(kind, tmp_path))).eval()
    texts = ["the and said", "was"]
    batch = [
        Encoded(learner.pieces.source(Source([text]), 30).ids, learner.pieces.target([text]))
        for text in texts
    ]
    inputs = learner._tokenizer(texts, padding=True, return_tensors="pt")
    ids, mask = inputs["input_ids"], inputs["attention_mask"]
    expected = learner.network(ids, mask, labels=ids.masked_fill(mask == 0, -100)).loss
    torch.testing.assert_close(learner(batch, 0.0) / mask.sum(), expected)


def test_bigbird_goes_back_to_sparse_attention_after_a_short_batch(tmp_path):
    learner = fine_tuned.create(model_of(tiny.seq2seq("bigbird_pegasus", tmp_path))).eval()
    long, short = ([Encoded(list(range(5, 5 + n)), [1, 7, 2])] for n in (100, 5))
    first, _, again = (learner(batch, 0.0) for batch in (long, short, long))
    assert first == again


def test_a_decoder_made_from_bigbird_computes_what_bigbirds_own_does(tmp_path):
    own = {"is_decoder": True, "attention_type": "original_full"}
    tiny.encoder("big_bird", tmp_path)
    transformers.BigBirdForPreTraining.from_pretrained(tmp_path).save_pretrained(tmp_path)
    bigbird = transformers.BigBirdForCausalLM.from_pretrained(tmp_path, **own)
    network, _ = weights.open_encoder_as_seq2seq(tmp_path)
    ids = torch.arange(8, 30)[None]
    torch.testing.assert_close(network.decoder(ids).logits, bigbird(ids).logits)
    assert network.encoder.attention_type == "block_sparse"


def test_the_query_outlasts_the_cut_and_whole_sentences_are_counted(tiny_bart):
    pieces = fine_tuned.create(model_of(tiny_bart)).pieces
    source = Source(["the and said"] * 9, "was")
    ids, cut = pieces.source(source, 24)
    text = pieces.tokenizer.decode(ids)
    assert text.startswith("Query: was Text: the") and len(ids) == 24 and cut > 0
    assert pieces.sentences_read(source, 24) == list(range(text.count("said"))) != []


def test_limits_past_the_position_table_are_refused(tiny_bart, tmp_path):
    for key in ("source_pieces", "target_pieces"):
        job = Job(model_of(tiny_bart, **{key: 500}), 0, tmp_path)
        with pytest.raises(GistmillError, match=rf"training.{key} is 500, but .* allows 128"):
            train(job, tiny.copying_pairs(3, 0), [], tmp_path / "out")
