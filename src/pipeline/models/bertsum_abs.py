"""BertSumAbs: a pretrained encoder of whole documents, under a decoder trained from nothing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import torch
from torch import Tensor, nn

from pipeline.config import Decoding, Model
from pipeline.models import hardware
from pipeline.models.bertsum.base import BertSum
from pipeline.models.bertsum.decoder import Decoder
from pipeline.models.bertsum.encoder import positions_of
from pipeline.models.bertsum.layout import Layout
from pipeline.models.bertsum.search import Hypothesis, Search, best_of
from pipeline.models.checkpoints import read_checkpoint
from pipeline.models.loaded import loaded
from pipeline.models.pieces import SourcePieces, decoding_batches, fitted, require_room
from pipeline.models.pools import blocks
from pipeline.models.task import Example, Summary, Task, without_unfinished, written
from pipeline.models.writer import Writer
from pipeline.text.spelling import Spelling

_BATCH_PIECES = {"cpu": 4096, "cuda": 32768}


class BertSumAbs(BertSum, Writer):
    pieces: Layout
    decoding = Decoding(beams=5, length_penalty=0.95, no_repeat_ngram=3)
    top_file = "decoder.safetensors"

    def __init__(self, bert: Any, tokenizer: Any, model: Model) -> None:
        super().__init__(bert, tokenizer, model)
        words = self.encoder.bert.get_input_embeddings().weight
        self.require_heads_divide(words.shape[1])
        self.pieces = self.layout
        self.decoder = Decoder(words, self.pieces.vocabulary_size, self.width, self.settings)

    def top(self) -> dict[str, nn.Module]:
        return {"decoder": self.decoder}

    def logits(self, source: Tensor, mask: Tensor, target: Tensor, wanted: Tensor) -> Tensor:
        cache = self.decoder.start(self.encoder(source, mask), mask)
        return self.decoder.logits(self.decoder(target, cache)[wanted])

    # In inference mode, autocast would cast every weight again at every step.
    @torch.no_grad()  # type: ignore[untyped-decorator]
    def search(self, sources: Sequence[SourcePieces], decoding: Decoding) -> list[list[Hypothesis]]:
        """Each source's hypotheses, in order."""
        layout, device = self.pieces, self.device
        limits = decoding.plain("beams", "no_repeat_ngram", "max_pieces")
        found: dict[int, list[Hypothesis]] = {}
        batches = decoding_batches(sources, _BATCH_PIECES[device.type], decoding.min_pieces or 0)
        for batch, least in batches:
            ids, mask = self.padded([sources[index].ids for index in batch])
            cache = self.decoder.start(self.encoder(ids, mask), mask)
            search = Search(
                layout.start, layout.end, layout.continuations, min_pieces=least, **limits
            )
            found.update(zip(batch, search.run(self.decoder, cache), strict=True))
        return [found[index] for index in range(len(sources))]


create, load = BertSumAbs.create, BertSumAbs.load


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    for (summary,) in summarize_each(examples, task):
        yield summary


def summarize_each(
    examples: Iterable[Example], task: Task, length_penalties: Sequence[float] = ()
) -> Iterator[list[Summary]]:
    """Each example's summary under each length penalty, all from one search."""
    assert task.checkpoint
    hardware.set_up_torch(task.threads)
    device = hardware.best_device()
    network, checkpoint = loaded(load, task.checkpoint).to(device), read_checkpoint(task.checkpoint)
    decoding = checkpoint.decoding_with(task.decoding)
    assert decoding.source_pieces and decoding.length_penalty is not None
    room = positions_of(network.encoder.bert)
    hint = "; train it with a larger training.source_pieces"
    require_room("decoding.source_pieces", decoding.source_pieces, room, hint)
    # A model that needed float32 to train may need it to decode.
    training = checkpoint.model.training
    precision = "float32" if training and training.precision == "float32" else "auto"
    layout, splits = network.pieces, decoding.overflow == "split"
    for pool in blocks(examples):
        sources = [
            [fitted(layout, source, decoding.source_pieces, splits) for source in example.sources()]
            for example in pool
        ]
        with hardware.autocast(device, precision):
            results = iter(
                network.search([part for own in chain(*sources) for part in own], decoding)
            )
        for example, passages in zip(pool, sources, strict=True):
            found = [list(islice(results, len(parts))) for parts in passages]
            cut = sum(part.cut for part in chain(*passages))
            spelling = Spelling(example.sentences) if layout.is_uncased else str
            yield [
                written(
                    example,
                    [list(map(spelling, _text(layout, own, penalty))) for own in found],
                    cut,
                )
                for penalty in length_penalties or [decoding.length_penalty]
            ]


def _text(layout: Layout, parts: list[list[Hypothesis]], length_penalty: float) -> Iterator[str]:
    for hypotheses in parts:
        best = best_of(hypotheses, length_penalty)
        yield from without_unfinished(layout.sentences(best.pieces), best.finished)
