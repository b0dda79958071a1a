"""Beam search with CTranslate2: int8 weights, length-sorted batches, a worker on each core."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
from tokenizers import Tokenizer

from pipeline.config import Decoding
from pipeline.errors import GistmillError
from pipeline.models.pretrained import SETTINGS_FILE, TOKENIZER_FILE
from pipeline.progress import log

# Source pieces in a batch. On a processor, larger batches measured slower.
_BATCH_PIECES = {"cpu": 2048, "cuda": 16384}


class Generated(NamedTuple):
    text: str
    finished: bool  # False if the length limit stopped it
    pieces_cut: int


class Generator:
    def __init__(self, folder: Path, overrides: Decoding, threads: int) -> None:
        settings = json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))
        self._prefix: str = settings["source_prefix"]
        self._forced: list[str] = settings["forced_pieces"]
        self._decoding: dict[str, Any] = settings["decoding"] | overrides.plain()
        self._decoding["min_pieces"] = min(
            self._decoding["min_pieces"], self._decoding["max_pieces"]
        )
        if positions := settings["positions"]:
            room = {"source_pieces": positions, "max_pieces": positions - len(self._forced) - 2}
            for key, most in room.items():
                if self._decoding[key] > most:
                    raise GistmillError(
                        f"decoding.{key} is {self._decoding[key]}, but this model's position "
                        f"table allows {most}"
                    )
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # a "</s>" in a document is only text
        self._translator = _open(folder, threads)

    def start(self, texts: Sequence[str]) -> Callable[[], list[Generated]]:
        """Queue the texts, and return a function that waits for their results, in order."""
        sources, cut = zip(*map(self._encode, texts), strict=True)
        running: dict[int, Any] = {}
        for batch, min_pieces in self._batches(sources):
            results = self._translator.translate_batch(
                [sources[index] for index in batch],
                [self._forced] * len(batch) if self._forced else None,
                asynchronous=True,
                beam_size=self._decoding["beams"],
                length_penalty=self._decoding["length_penalty"],
                no_repeat_ngram_size=self._decoding["no_repeat_ngram"],
                min_decoding_length=len(self._forced) + min_pieces,
                max_decoding_length=len(self._forced) + self._decoding["max_pieces"],
                max_input_length=0,
            )
            running.update(zip(batch, results, strict=True))
        return lambda: [self._decode(running[at].result(), cut[at]) for at in range(len(texts))]

    def _encode(self, text: str) -> tuple[list[str], int]:
        encoding = self._tokenizer.encode(self._prefix + text, add_special_tokens=False)
        room = self._decoding["source_pieces"] - self._tokenizer.num_special_tokens_to_add(False)
        cut = max(len(encoding) - room, 0)
        encoding.truncate(room)
        ids = self._tokenizer.post_process(encoding).ids
        return [str(self._tokenizer.id_to_token(id)) for id in ids], cut

    def _batches(self, sources: Sequence[list[str]]) -> Iterator[tuple[list[int], int]]:
        """Indices of sources of like length, longest first, with their summaries' least length."""

        def min_pieces(index: int) -> int:
            # Made to outrun a short source, a model invents things.
            least: int = self._decoding["min_pieces"]
            return least if len(sources[index]) >= 2 * least else 0

        waiting = sorted(range(len(sources)), key=lambda index: -len(sources[index]))
        while waiting:
            size = max(_BATCH_PIECES[self._translator.device] // len(sources[waiting[0]]), 1)
            least = min_pieces(waiting[0])
            batch = [index for index in waiting[:size] if min_pieces(index) == least]
            yield batch, least
            del waiting[: len(batch)]

    def _decode(self, result: Any, cut: int) -> Generated:
        pieces = result.hypotheses[0][len(self._forced) :]
        ids = [id for id in map(self._tokenizer.token_to_id, pieces) if id is not None]
        return Generated(
            self._tokenizer.decode(ids), len(pieces) < self._decoding["max_pieces"], cut
        )


def _open(folder: Path, threads: int) -> Any:
    if ctranslate2.get_cuda_device_count():
        try:
            translator = ctranslate2.Translator(
                str(folder), "cuda", compute_type="auto", max_queued_batches=-1
            )
            translator.translate_batch([["a"]], max_decoding_length=1)  # loads CUDA's libraries
            return translator
        except RuntimeError as error:
            log.warning(f"the GPU cannot be used ({error}); running on the processor")
    if hasattr(os, "sched_getaffinity"):  # --cores can promise more than the machine has
        threads = min(threads, len(os.sched_getaffinity(0)))
    # One thread a worker: results then do not depend on the number of cores.
    return ctranslate2.Translator(
        str(folder), "cpu", inter_threads=threads, intra_threads=1, max_queued_batches=-1
    )
