"""Beam search with a key-value cache, and blocking of repeated word n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import torch

from pipeline.models.bertsum.decoder import Cache, Decoder

# Candidates beyond twice the beams, to stand in for those that blocking removes.
_SPARE_CANDIDATES = 16
_LOOP_PIECES = 3

Word = tuple[int, ...]


class Hypothesis(NamedTuple):
    pieces: tuple[int, ...] = ()
    words: tuple[Word, ...] = ()
    log_probability: float = 0.0
    finished: bool = False

    def score(self, length_penalty: float) -> float:
        """As Wu et al. (2016) have it. The end piece counts in the length."""
        length = len(self.pieces) + self.finished
        return float(self.log_probability / ((5 + length) / 6) ** length_penalty)


def best_of(hypotheses: Sequence[Hypothesis], length_penalty: float) -> Hypothesis:
    return max(hypotheses, key=lambda hypothesis: hypothesis.score(length_penalty))


@dataclass(frozen=True)
class Search:
    start: int
    end: int
    continuations: frozenset[int]  # the pieces that go on with a word
    beams: int
    no_repeat_ngram: int
    min_pieces: int
    max_pieces: int

    def run(self, decoder: Decoder, cache: Cache) -> list[list[Hypothesis]]:
        """Each document's hypotheses, for `best_of` to choose from.

        Live beams all have one length, so the length penalty has no say in the search itself.
        """
        device = cache.source_mask.device
        ended: list[list[Hypothesis]] = [[] for _ in cache.source_mask]
        live = {document: [Hypothesis()] for document in range(len(ended))}
        for length in range(self.max_pieces + 1):
            rows = [beam for beams in live.values() for beam in beams]
            last = torch.tensor([beam.pieces[-1:] or (self.start,) for beam in rows], device=device)
            scores = decoder.logits(decoder(last, cache)[:, 0]).float().log_softmax(-1)
            if length < min(self.min_pieces, self.max_pieces):
                scores[:, self.end] = -inf
            scores += torch.tensor([[beam.log_probability] for beam in rows], device=device)
            size, scores = scores.shape[1], scores.view(len(live), -1)
            top = scores.topk(min(2 * self.beams + _SPARE_CANDIDATES, size))

            going, documents, parents = {}, [], []
            ranked = zip(live.items(), top.values.tolist(), top.indices.tolist(), strict=True)
            for number, ((document, beams), values, indices) in enumerate(ranked):
                candidates = [(*divmod(at, size), p) for at, p in zip(indices, values, strict=True)]
                if grown := self._advance(beams, candidates, ended[document]):
                    going[document] = [beam for _, beam in grown]
                    documents.append(number)
                    parents += [number * len(beams) + parent for parent, _ in grown]
            if not (live := going):
                break
            cache.keep(torch.tensor(documents, device=device), torch.tensor(parents, device=device))
        return ended

    def _advance(
        self,
        beams: list[Hypothesis],
        candidates: list[tuple[int, int, float]],
        ended: list[Hypothesis],
    ) -> list[tuple[int, Hypothesis]]:
        """The next beams with their parents, or none if the search is over. Adds to `ended`."""
        grown: list[tuple[int, Hypothesis]] = []
        for parent, piece, log_probability in candidates:
            if len(grown) == self.beams or not log_probability > -inf:
                break
            beam = beams[parent]
            if piece == self.end:
                ended.append(beam._replace(log_probability=log_probability, finished=True))
                if not grown:  # the top beam has ended
                    return []
            elif words := self._words_after(beam.words, piece):
                grown.append((parent, Hypothesis((*beam.pieces, piece), words, log_probability)))
        if not grown or len(beams[0].pieces) == self.max_pieces:
            ended.append(beams[0])
            return []
        filler = (0, grown[0][1]._replace(log_probability=-inf))
        return grown + [filler] * (self.beams - len(grown))

    def _words_after(self, words: tuple[Word, ...], piece: int) -> tuple[Word, ...] | None:
        """None if the piece makes a repeat: of words or, which words would miss, within one."""
        if words and piece in self.continuations:
            words = (*words[:-1], (*words[-1], piece))
        else:
            words = (*words, (piece,))
        n = self.no_repeat_ngram
        return None if n and (_repeats(words, n) or _repeats(words[-1], _LOOP_PIECES)) else words


def _repeats(items: tuple[object, ...], n: int) -> bool:
    """Whether the last n items also stand earlier."""
    last = items[-n:]
    return last[0] in items[:-n] and any(items[at : at + n] == last for at in range(len(items) - n))
