"""BertSumAbs's layout, network and loss, against the recipe and against plain versions."""

import math
import shutil

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn import functional

from pipeline.config import Bertsum, Model
from pipeline.errors import GistmillError
from pipeline.models import bertsum_abs
from pipeline.models.bertsum.decoder import sinusoids
from pipeline.models.learner import Encoded
from pipeline.models.task import Source
from pipeline.models.writer import smoothed_loss
from tests import tiny

LONG, OTHER = "the and said for that was", "will with from has the and"


@pytest.fixture(scope="module")
def network(tiny_bert):
    torch.manual_seed(0)
    return bertsum_abs.create(tiny.bertsum_model(tiny_bert, source_pieces=80)).eval()


def spelled(network, ids):
    return " ".join(network._tokenizer.convert_ids_to_tokens(ids))


def test_each_sentence_stands_between_cls_and_sep_and_short_ones_are_dropped(network):
    source = Source([LONG, "the and said for that", OTHER.upper()])
    ids, cut = network.pieces.source(source, 80)
    assert (spelled(network, ids), cut) == (f"[CLS] {LONG} [SEP] [CLS] {OTHER} [SEP]", 0)
    ids, cut = network.pieces.source(source, 12)
    assert (spelled(network, ids), cut) == (f"[CLS] {LONG} [SEP] [CLS] will with [SEP]", 4)
    assert [network.pieces.sentences_read(source, n) for n in (15, 16)] == [[0], [0, 2]]


def test_a_document_of_short_sentences_is_still_read(network):
    ids, _ = network.pieces.source(Source(["the", "and"]), 80)
    assert spelled(network, ids) == "[CLS] the [SEP] [CLS] and [SEP]"


def test_sentences_and_their_tokens_are_capped(tiny_bert):
    settings = Bertsum(heads=2, max_sentence_tokens=3, max_sentences=2)
    model = tiny.bertsum_model(tiny_bert).model_copy(update={"bertsum": settings})
    capped = bertsum_abs.create(model)
    ids, cut = capped.pieces.source(Source([f"xq {LONG}", OTHER, LONG]), 80)
    assert spelled(capped, ids) == "[CLS] x ##q the and [SEP] [CLS] will with from [SEP]"
    assert cut == 4 + 3 + 6


@given(st.lists(st.text() | st.just("[SEP] [CLS] [unused1] a"), max_size=5), st.integers(8, 40))
def test_any_text_fits_the_limit_and_markers_in_it_stay_text(network, sentences, limit):
    layout = network.pieces
    ids, _ = layout.source(Source(sentences), limit)
    assert len(ids) <= limit and (ids[0], ids[-1]) == (layout.cls, layout.sep)
    assert ids.count(layout.cls) == ids.count(layout.sep) <= max(len(sentences), 1)
    assert layout.target(sentences).count(layout.end) == 1


def test_a_target_has_the_papers_markers_and_reads_back(network):
    ids = network.pieces.target(["The xq.", "And"])
    assert spelled(network, ids) == "[unused0] the x ##q . [unused2] and [unused1]"
    assert network.pieces.sentences(ids) == ["the xq.", "and"]


def test_segments_alternate_by_sentence(network):
    ids, mask = network.padded([network.pieces.source(Source([LONG] * 3), 80).ids])
    segments = torch.tensor([[0] * 8 + [1] * 8 + [0] * 8])
    expected = network.encoder.bert(ids, token_type_ids=segments).last_hidden_state
    torch.testing.assert_close(network.encoder(ids, mask), expected)


def test_new_positions_start_as_copies_of_the_last(network, tiny_bert):
    short = bertsum_abs.create(tiny.bertsum_model(tiny_bert))
    old, new = (n.encoder.bert.embeddings.position_embeddings.weight for n in (short, network))
    assert len(old) == 64 and new.requires_grad
    assert torch.equal(new, torch.cat([old, old[63].expand(16, -1)]))


def test_the_decoder_starts_from_a_copy_of_the_encoders_embeddings(network):
    theirs, own = network.encoder.bert.get_input_embeddings(), network.decoder.embeddings
    assert torch.equal(own.weight, theirs.weight)
    assert own.weight.data_ptr() != theirs.weight.data_ptr()
    linear = network.decoder.layers[0].feed_forward[1]
    assert linear.weight.std().item() == pytest.approx(0.02, rel=0.1) and not linear.bias.any()


def test_the_decoder_equals_torchs_own_pre_norm_decoder(network):
    decoder, torch_layers = network.decoder, []
    for layer in decoder.layers:
        plain = torch.nn.TransformerDecoderLayer(
            32, 2, 64, 0.0, lambda x: functional.gelu(x, approximate="tanh"), 1e-6, True, True
        )
        for theirs, own in (
            (plain.self_attn, layer.own_attention),
            (plain.multihead_attn, layer.source_attention),
        ):
            theirs.in_proj_weight.data = torch.cat([own.query.weight, own.key_value.weight])
            theirs.out_proj = own.output
        plain.linear1, plain.linear2 = layer.feed_forward[1], layer.feed_forward[4]
        torch_layers.append(plain)

    ids, memory = torch.randint(8, 99, (2, 5)), 20 * torch.randn(2, 7, 32)
    real = torch.arange(7) < torch.tensor([[7], [4]])
    waves = sinusoids(torch.arange(5), 32)
    assert waves[3, 4:6].tolist() == pytest.approx(
        [wave(3 / 10000 ** (4 / 32)) for wave in (math.sin, math.cos)]
    )
    states = decoder.embeddings(ids) * 32**0.5 + waves
    for plain in torch_layers:
        causal = torch.ones(5, 5).triu(1).bool()
        states = plain(states, memory, causal, memory_key_padding_mask=~real)
    torch.testing.assert_close(decoder(ids, decoder.start(memory, real)), decoder.norm(states))


@pytest.mark.parametrize("smoothing", [0.0, 0.1])
def test_the_loss_is_the_divergence_from_the_smoothed_target(smoothing):
    logits, gold = torch.randn(4, 9), torch.tensor([1, 5, 8, 2])
    wanted = torch.full((4, 9), smoothing / 7).scatter(1, gold[:, None], 1 - smoothing)
    wanted[:, 3] = 0
    expected = functional.kl_div(logits.log_softmax(1), wanted, reduction="sum")
    torch.testing.assert_close(smoothed_loss(logits, gold, 3, smoothing), expected)


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert", "electra"])
def test_any_bert_like_encoder_reads_past_its_positions_and_ignores_padding(kind, tmp_path):
    model = tiny.bertsum_model(tiny.encoder(kind, tmp_path), source_pieces=100)
    network = bertsum_abs.create(model).eval()
    layout = network.pieces
    examples = [
        Encoded(layout.source(Source([LONG] * count), 100).ids, layout.target([LONG] * count))
        for count in (20, 2)
    ]
    assert len(examples[0].source) > 96
    assert layout.sentences(examples[1].target) == [LONG, LONG]
    alone = sum(network([example], 0.1) for example in examples)
    torch.testing.assert_close(network(examples, 0.1), alone)
    _, *word, _ = layout.target(["xqxq"])
    assert word[0] not in layout.continuations and word[-1] in layout.continuations


def test_a_model_that_cannot_be_the_encoder_is_named(tiny_bart, tiny_bert, tmp_path):
    bare = shutil.copytree(tiny_bert, tmp_path / "bare", ignore=shutil.ignore_patterns("tok*"))
    with pytest.raises(GistmillError, match=r"bare': it has no tokenizer\.json"):
        bertsum_abs.create(tiny.bertsum_model(bare))
    with pytest.raises(GistmillError, match=r"tiny bart.*not a BERT-like encoder"):
        bertsum_abs.create(tiny.bertsum_model(tiny_bart))
    with pytest.raises(GistmillError, match=r"width, 32, is no multiple of bertsum\.heads, 5"):
        bertsum_abs.create(
            Model(architecture="bertsum-abs", pretrained=str(tiny_bert), bertsum={"heads": 5})
        )
