"""BertSumAbs's decoding at the paper's size, against the same search uncached, in float32.

The decoder is untrained, so every summary is held to 60 pieces, and a near tie can go either way.
"""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import torch

from benchmarks.common import THREADS, Result, documents, timed
from pipeline.config import Model
from pipeline.models import bertsum_abs, hardware
from pipeline.models.bertsum.decoder import Decoder
from pipeline.models.bertsum.search import Search
from pipeline.models.task import Source

PIECES = 60


class Uncached:
    """Stands in for both the decoder and its cache, and reads everything again at each step."""

    def __init__(self, decoder: Decoder, encoded: torch.Tensor, mask: torch.Tensor) -> None:
        self._decoder, self._encoded, self.source_mask = decoder, encoded, mask
        self._ids, self.logits = torch.zeros(1, 0, dtype=torch.long), decoder.logits

    def __call__(self, last: torch.Tensor, _: object) -> torch.Tensor:
        self._ids = torch.cat([self._ids, last], 1)
        return self._decoder(self._ids, self._decoder.start(self._encoded, self.source_mask))[
            :, -1:
        ]

    def keep(self, _: torch.Tensor, beams: torch.Tensor) -> None:
        self._ids = self._ids[beams]


def run(data: Path) -> Iterator[Result]:
    hardware.set_up_torch(THREADS)
    torch.manual_seed(0)
    model = Model(architecture="bertsum-abs", pretrained="google-bert/bert-base-uncased")
    network = bertsum_abs.create(model).eval()
    decoding = network.decoding.model_copy(update={"min_pieces": PIECES, "max_pieces": PIECES})
    layout, limits = network.pieces, decoding.plain("beams", "no_repeat_ngram")
    search = Search(
        layout.start,
        layout.end,
        layout.continuations,
        min_pieces=PIECES,
        max_pieces=PIECES,
        **limits,
    )

    @torch.inference_mode()
    def plain(sources: list) -> list:
        found = []
        for ids, mask in (network.padded([source.ids]) for source in sources):
            both = Uncached(network.decoder, network.encoder(ids, mask), mask)
            found += search.run(both, both)
        return found

    def tuned(sources: list) -> list:
        with hardware.autocast(network.device):
            return network.search(sources, decoding)

    for count in (1, 10):
        rows = documents(data, "cnndm", "test", count)
        sources = [layout.source(Source(row["sentences"]), 512) for row in rows]
        (theirs, expected), (ours, found) = (timed(side, sources) for side in (plain, tuned))
        means = (fmean(own[0].log_probability for own in side) for side in (found, expected))
        check = "log-probability {:.1f}, the peer's {:.1f}".format(*means)
        work = f"BertSumAbs, {count} article{'s' * (count > 1)}"
        yield Result(work, "uncached float32", theirs, ours, 8, check)
