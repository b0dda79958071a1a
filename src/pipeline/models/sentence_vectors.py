"""Sentence vectors from a frozen encoder: the mean of its last layer, markers included."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from pipeline.config import Model
from pipeline.models import hardware, weights
from pipeline.models.bertsum.encoder import positions_of
from pipeline.models.learner import padded
from pipeline.models.loaded import loaded
from pipeline.models.pieces import Seq2SeqPieces, like_lengths
from pipeline.models.task import Source

SENTENCE_PIECES = 256
POOL_DOCUMENTS = 8  # sentences are batched by length within pools of so many
_BATCH_PIECES = {"cpu": 1024, "cuda": 32768}


class Embedded(NamedTuple):
    vectors: NDArray[np.float32]
    sentences_cut: int


def encoder_for(model: Model, threads: int) -> "SentenceEncoder":
    with weights.loading(model) as folder:
        return loaded(SentenceEncoder, folder, threads)


class SentenceEncoder:
    def __init__(self, folder: Path, threads: int) -> None:
        hardware.set_up_torch(threads)
        network, tokenizer = weights.open_encoder(folder)
        self._network = network.to(device := hardware.best_device()).eval()
        self._pieces = Seq2SeqPieces(tokenizer.backend_tokenizer, pad=tokenizer.pad_token_id or 0)
        self._limit = min(SENTENCE_PIECES, positions_of(network) or SENTENCE_PIECES)
        # int8 is less exact than bfloat16, and has been checked on BERT's architecture alone.
        is_slow = device.type == "cpu" and not hardware.uses_bfloat16(device)
        suits_int8 = is_slow and network.config.model_type == "bert"
        self._int8 = _in_int8(folder, threads) if suits_int8 else None

    def embed_documents(
        self, pool: Sequence[Sequence[str]]
    ) -> tuple[list[NDArray[np.float16]], int]:
        vectors, cut = self.embed([text for sentences in pool for text in sentences])
        return np.split(vectors.astype(np.float16), np.cumsum(list(map(len, pool)))[:-1]), cut

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def embed(self, sentences: Sequence[str]) -> Embedded:
        device = self._network.device
        sources = [self._pieces.source(Source([text]), self._limit) for text in sentences]
        vectors = np.zeros((len(sources), self._network.config.hidden_size), np.float32)
        for batch in like_lengths([len(ids) for ids, _ in sources], _BATCH_PIECES[device.type]):
            rows = [sources[index].ids for index in batch]
            ids, mask = padded(rows, self._pieces.pad, device)
            if self._int8:
                states = torch.from_numpy(
                    np.array(self._int8.forward_batch(rows).last_hidden_state)
                )
                states[~mask] = 0
            else:
                with hardware.autocast(device):
                    states = self._network(input_ids=ids, attention_mask=mask).last_hidden_state
            sums = (states.float() * mask[..., None]).sum(1)
            vectors[batch] = (sums / mask.sum(1, keepdim=True).clamp(min=1)).cpu().numpy()
        return Embedded(vectors, sum(source.cut > 0 for source in sources))


def _in_int8(source: Path, threads: int) -> Any:
    import ctranslate2

    with TemporaryDirectory() as folder:
        converter = ctranslate2.converters.TransformersConverter(str(source))
        converter.convert(folder, quantization="int8", force=True)
        return ctranslate2.Encoder(folder, intra_threads=hardware.usable_threads(threads))
