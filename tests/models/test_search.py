"""The cached, batched beam search, against plain searches that run the whole model at each step."""

from math import inf

import pytest
import torch

from pipeline.config import Decoding
from pipeline.models import bertsum_abs
from pipeline.models.bertsum.search import Hypothesis, best_of
from pipeline.training.runs import Job, train
from tests import tiny


@pytest.fixture(scope="module")
def network(tiny_bert, tmp_path_factory):
    """Half-way to copying: its output depends on its source, but it is still unsure."""
    folder = tmp_path_factory.mktemp("half trained")
    model = tiny.bertsum_model(tiny_bert, updates=200, warmup=30, batch={"examples": 24})
    train(Job(model, 0, folder), tiny.copying_pairs(600, seed=0), [], folder / "model")
    return bertsum_abs.load(folder / "model").requires_grad_(False)


@pytest.fixture(scope="module")
def sources(network):
    return [network.pieces.source(pair.source, 32) for pair in tiny.copying_pairs(24, seed=1)]


def search(network, sources, penalty=0.95, **changes):
    settings = {"beams": 5, "no_repeat_ngram": 0, "min_pieces": 2, "max_pieces": 12} | changes
    return [best_of(found, penalty) for found in network.search(sources, Decoding(**settings))]


def next_scores(network, source, pieces):
    ids, mask = network.padded([source.ids])
    target = torch.tensor([[network.pieces.start, *pieces]])
    scores = network.logits(ids, mask, target, target >= 0)[-1].log_softmax(0)
    if len(pieces) < 2:
        scores[network.pieces.end] = -inf
    return scores


def greedy(network, source):
    pieces = ()
    while len(pieces) < 12:
        piece = int(next_scores(network, source, pieces).argmax())
        if piece == network.pieces.end:
            break
        pieces += (piece,)
    return pieces


def uncached_beam_search(network, source, penalty):
    """As the recipe states it, with the length penalty applied at every step."""
    live, ended = [(0.0, ())], []
    for length in range(1, 14):
        candidates = [
            ((total + score) / ((5 + length) / 6) ** penalty, total + score, pieces, piece)
            for total, pieces in live
            for piece, score in enumerate(next_scores(network, source, pieces).tolist())
        ]
        candidates.sort(reverse=True)
        earlier, live = live, []
        for score, total, pieces, piece in candidates:
            if len(live) < 5 and piece == network.pieces.end:
                ended.append((score, pieces))
            elif len(live) < 5:
                live.append((total, (*pieces, piece)))
        if candidates[0][3] == network.pieces.end:
            return max(ended)[1]
    total, pieces = earlier[0]
    return max([*ended, (total / (17 / 6) ** penalty, pieces)])[1]


def test_beam_1_equals_greedy(network, sources):
    expected = [greedy(network, source) for source in sources]
    assert len(set(expected)) > 5
    assert [best.pieces for best in search(network, sources, beams=1)] == expected
    assert [best.pieces for best in search(network, sources)] != expected


def test_cached_equals_uncached_under_each_length_penalty(network, sources):
    found = {}
    for penalty in (0.0, 0.95, 3.0):
        found[penalty] = [best.pieces for best in search(network, sources, penalty)]
        assert found[penalty] == [uncached_beam_search(network, s, penalty) for s in sources]
    assert found[0.0] != found[3.0]


def test_batched_equals_single(network, sources):
    together = search(network, sources, no_repeat_ngram=3)
    alone = [search(network, [source], no_repeat_ngram=3)[0] for source in sources]
    assert len({len(best.pieces) for best in together}) > 2
    assert [best.pieces for best in together] == [best.pieces for best in alone]
    assert [best.log_probability for best in together] == pytest.approx(
        [best.log_probability for best in alone], rel=1e-4
    )


def test_lengths_are_kept_to_and_a_cut_summary_says_so(network, sources):
    long_enough = [source._replace(cut=9) for source in sources]
    found = search(network, long_enough, min_pieces=3, max_pieces=4)
    assert {len(best.pieces) for best in found} == {3, 4}
    assert {len(best.pieces) for best in found if not best.finished} == {4}


@pytest.mark.parametrize("beams", [1, 5])
@pytest.mark.parametrize("favourites", [["the", "and"], ["x", "##q"], ["##a"]])
def test_blocking_stops_loops_of_words_and_within_a_word(network, sources, favourites, beams):
    def repeats(no_repeat_ngram):
        settings = {"min_pieces": 30, "max_pieces": 30, "no_repeat_ngram": no_repeat_ngram}
        (best,) = search(network, [sources[0]._replace(cut=99)], beams=beams, **settings)
        assert len(best.pieces) == 30
        words = " ".join(network.pieces.sentences(best.pieces)).split()
        runs = [list(zip(part, part[1:], part[2:], strict=False)) for part in (words, *best.words)]
        return sum(len(run) - len(set(run)) for run in runs)

    ids = network._tokenizer.convert_tokens_to_ids(favourites)
    network.decoder.output_bias[ids] += 40
    try:
        assert repeats(0) > 0 == repeats(3)
    finally:
        network.decoder.output_bias[ids] -= 40


def test_the_length_penalty_is_wus():
    ended = Hypothesis((7,) * 6, log_probability=-3.0, finished=True)
    assert ended.score(0.6) == pytest.approx(-3 / 2**0.6)
