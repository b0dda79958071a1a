"""BertSumAbs: a pretrained encoder of whole documents, under a decoder trained from nothing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from pipeline.config import Bertsum, Decoding, Model
from pipeline.errors import GistmillError
from pipeline.models import hardware, weights
from pipeline.models.bertsum.decoder import Decoder
from pipeline.models.bertsum.encoder import DocumentEncoder, positions_of, with_positions
from pipeline.models.bertsum.layout import Layout
from pipeline.models.bertsum.search import Hypothesis, Search, best_of
from pipeline.models.checkpoints import opening, read_checkpoint
from pipeline.models.learner import Learner
from pipeline.models.pieces import SourcePieces, decoding_batches, require_room
from pipeline.models.task import Example, Summary, Task, without_unfinished
from pipeline.tables import batched

_ENCODER_FOLDER, _DECODER_FILE = "encoder", "decoder.safetensors"
_SOURCE_PIECES = 512
_POOL_DOCUMENTS = 128
_BATCH_PIECES = {"cpu": 4096, "cuda": 32768}


class BertSumAbs(Learner):
    pieces: Layout
    decoding = Decoding(beams=5, length_penalty=0.95, no_repeat_ngram=3)

    def __init__(self, bert: Any, tokenizer: Any, model: Model) -> None:
        super().__init__()
        settings = model.bertsum or Bertsum()
        words = bert.get_input_embeddings().weight
        if words.shape[1] % settings.heads:
            raise GistmillError(
                f"its width, {words.shape[1]}, is no multiple of bertsum.heads, {settings.heads}"
            )
        limit = (model.training and model.training.source_pieces) or _SOURCE_PIECES
        self.decoding = self.decoding.model_copy(update={"source_pieces": limit})
        self._tokenizer = tokenizer
        self.pieces = Layout(tokenizer, settings)
        self.encoder = DocumentEncoder(with_positions(bert, limit), self.pieces.cls)
        self.width = bert.config.hidden_size
        self.decoder = Decoder(words, self.pieces.vocabulary_size, self.width, settings)

    def logits(self, source: Tensor, mask: Tensor, target: Tensor, wanted: Tensor) -> Tensor:
        cache = self.decoder.start(self.encoder(source, mask), mask)
        return self.decoder.logits(self.decoder(target, cache)[wanted])

    def encoder_parameters(self) -> Iterable[nn.Parameter]:
        return list(self.encoder.parameters())

    def own_weights(self) -> nn.Module:
        """All but the pretrained model, which transformers saves in a way that it keeps reading."""
        return nn.ModuleDict({"decoder": self.decoder, "segments": self.encoder.segments})

    def save(self, folder: Path) -> None:
        self.encoder.bert.save_pretrained(folder / _ENCODER_FOLDER)
        self._tokenizer.save_pretrained(folder / _ENCODER_FOLDER)
        save_file(self.own_weights().state_dict(), folder / _DECODER_FILE)

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def search(self, sources: Sequence[SourcePieces], decoding: Decoding) -> list[list[Hypothesis]]:
        """Each source's hypotheses, in order."""
        layout, device = self.pieces, self.decoder.output_bias.device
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


def create(model: Model) -> BertSumAbs:
    with weights.loading(model) as folder:
        return BertSumAbs(*weights.open_encoder(folder), model)


def load(folder: Path) -> BertSumAbs:
    with opening(folder) as checkpoint:
        network = BertSumAbs(*weights.open_encoder(folder / _ENCODER_FOLDER), checkpoint.model)
        network.own_weights().load_state_dict(load_file(folder / _DECODER_FILE))
    network.eval()
    return network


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
    network, checkpoint = load(task.checkpoint).to(device), read_checkpoint(task.checkpoint)
    decoding = checkpoint.decoding_with(task.decoding)
    assert decoding.source_pieces and decoding.length_penalty is not None
    room = positions_of(network.encoder.bert)
    hint = "; train it with a larger training.source_pieces"
    require_room("decoding.source_pieces", decoding.source_pieces, room, hint)
    # A model that needed float32 to train may need it to decode.
    training = checkpoint.model.training
    precision = "float32" if training and training.precision == "float32" else "auto"
    for pool in batched(examples, _POOL_DOCUMENTS):
        sources = [
            network.pieces.source(source, decoding.source_pieces)
            for example in pool
            for source in example.sources()
        ]
        with hardware.autocast(device, precision):
            results = zip(sources, network.search(sources, decoding), strict=True)
        for example in pool:
            parts = list(islice(results, len(example.passages)))
            cut = sum(source.cut for source, _ in parts)
            yield [
                Summary(example.id, _text(network.pieces, parts, penalty), pieces_cut=cut)
                for penalty in length_penalties or [decoding.length_penalty]
            ]


def _text(
    layout: Layout, parts: list[tuple[SourcePieces, list[Hypothesis]]], length_penalty: float
) -> list[str]:
    sentences = []
    for _, hypotheses in parts:
        best = best_of(hypotheses, length_penalty)
        sentences += without_unfinished(layout.sentences(best.pieces), best.finished)
    return sentences
