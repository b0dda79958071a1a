"""Beam search for sequence-to-sequence models, in length-sorted batches."""

import json
from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer

from pipeline.config import Decoding
from pipeline.models.engines import Waiter, open_engine
from pipeline.models.pieces import Seq2SeqPieces, decoding_batches, fitted, require_room
from pipeline.models.pretrained import SETTINGS_FILE, TOKENIZER_FILE
from pipeline.models.task import Source

# Source pieces in a batch. On a processor, larger batches measured slower.
_BATCH_PIECES = {"cpu": 2048, "cuda": 16384}


class Generated(NamedTuple):
    text: str
    finished: bool  # False if the length limit stopped it
    pieces_cut: int


class Generator:
    def __init__(self, folder: Path, overrides: Decoding, threads: int) -> None:
        settings = json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))
        forced: list[str] = settings["forced_pieces"]
        self._decoding = decoding = settings["decoding"] | overrides.plain()
        decoding["min_pieces"] = min(decoding["min_pieces"], decoding["max_pieces"])
        if positions := settings["positions"]:
            require_room("decoding.source_pieces", decoding["source_pieces"], positions)
            require_room("decoding.max_pieces", decoding["max_pieces"], positions - len(forced) - 2)
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._pieces = Seq2SeqPieces(tokenizer, settings["source_prefix"])
        self._engine = open_engine(
            folder if settings["converted"] else None,
            Path(settings["original"]),
            tokenizer=tokenizer,
            forced=forced,
            decoding=decoding,
            threads=threads,
        )
        self.on_gpu = self._engine.device == "cuda"

    def start(
        self, sources: Sequence[Source], are_sessions: bool = False
    ) -> Callable[[], list[list[Generated]]]:
        """Queue the sources. The function returned waits for what each one's parts give."""
        limits = self._decoding
        splits = limits.get("overflow", "split" if are_sessions else "cut") == "split"
        parts = [
            fitted(self._pieces, source, limits["source_pieces"], splits) for source in sources
        ]
        encoded = list(chain.from_iterable(parts))
        running: dict[int, Waiter] = {}
        size = _BATCH_PIECES[self._engine.device]
        for batch, least in decoding_batches(encoded, size, limits["min_pieces"]):
            waiters = self._engine.start([encoded[index].ids for index in batch], least)
            running.update(zip(batch, waiters, strict=True))

        def wait() -> list[list[Generated]]:
            made = (self._decode(running[at](), part.cut) for at, part in enumerate(encoded))
            return [list(islice(made, len(own))) for own in parts]

        return wait

    def _decode(self, ids: list[int], cut: int) -> Generated:
        text = self._pieces.tokenizer.decode(ids)
        return Generated(text, len(ids) < self._decoding["max_pieces"], cut)
