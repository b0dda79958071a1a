"""Beam search for sequence-to-sequence models, in length-sorted batches."""

import json
from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from pipeline.config import Decoding
from pipeline.models.engines import Engine, Waiter, open_engine
from pipeline.models.pieces import Seq2SeqPieces, decoding_batches, fitted, require_room
from pipeline.models.pretrained import SETTINGS_FILE, TOKENIZER_FILE
from pipeline.models.task import Source

# Source pieces in a batch. On a processor each worker has one, at about 200 kB a piece.
_BATCH_PIECES = {"cpu": 2560, "cuda": 32768}


class Beam(NamedTuple):
    text: str
    finished: bool  # False if the length limit stopped it


class Generated(NamedTuple):
    beams: list[Beam]  # best first
    pieces_cut: int


class Converted(NamedTuple):
    settings: dict[str, Any]
    pieces: Seq2SeqPieces
    engine: Engine


def open_converted(folder: Path, threads: int) -> Converted:
    settings = json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    engine = open_engine(
        folder if settings["converted"] else None,
        Path(settings["original"]),
        tokenizer=tokenizer,
        forced=settings["forced_pieces"],
        threads=threads,
    )
    return Converted(settings, Seq2SeqPieces(tokenizer, settings["source_prefix"]), engine)


class Generator:
    def __init__(self, model: Converted, overrides: Decoding) -> None:
        settings, self._pieces, self._engine = model
        self._decoding = decoding = settings["decoding"] | overrides.plain()
        decoding["min_pieces"] = min(decoding["min_pieces"], decoding["max_pieces"])
        self.source_pieces: int = decoding["source_pieces"]
        if positions := settings["positions"]:
            room = positions - len(self._engine.forced) - 2
            require_room("decoding.source_pieces", self.source_pieces, positions)
            require_room("decoding.max_pieces", decoding["max_pieces"], room)

    def start(
        self, sources: Sequence[Source], are_sessions: bool = False
    ) -> Callable[[], list[list[Generated]]]:
        """Queue the sources. The function returned waits for what each one's parts give."""
        limits = self._decoding
        splits = limits.get("overflow", "split" if are_sessions else "cut") == "split"
        parts = [fitted(self._pieces, source, self.source_pieces, splits) for source in sources]
        encoded = list(chain.from_iterable(parts))
        running: dict[int, Waiter] = {}
        size = _BATCH_PIECES[self._engine.device]
        if self._engine.device == "cpu":  # two batches, if there are two sources, for two workers
            lengths = [len(part.ids) for part in encoded]
            size = min(size, max(lengths, default=0) * -(-len(lengths) // 2))
        for batch, least in decoding_batches(encoded, size, limits["min_pieces"]):
            own = limits | {"min_pieces": least}
            waiters = self._engine.start([encoded[index].ids for index in batch], own)
            running.update(zip(batch, waiters, strict=True))

        def wait() -> list[list[Generated]]:
            made = (self._decode(running[at](), part.cut) for at, part in enumerate(encoded))
            return [list(islice(made, len(own))) for own in parts]

        return wait

    def _decode(self, beams: list[list[int]], cut: int) -> Generated:
        decode, most = self._pieces.tokenizer.decode, self._decoding["max_pieces"]
        return Generated([Beam(decode(ids), len(ids) < most) for ids in beams], cut)
