"""Training examples as pieces in a file. Only their lengths stay in memory."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.models.learner import Encoded
from pipeline.models.pieces import Pieces
from pipeline.models.task import Pair
from pipeline.progress import track

_PIECE = np.dtype(np.int32)


class Filter(NamedTuple):
    """Examples that fall short of these are skipped."""

    sentences: int = 1
    target_pieces: int = 1


@dataclass
class Examples:
    path: Path
    stored: NDArray[np.int64]  # [example, source / target], in pieces
    digest: str
    counts: Counter[str]
    target_limit: int = 2**31

    def __post_init__(self) -> None:
        sizes = self.stored.sum(axis=1)
        self._starts = np.cumsum(sizes) - sizes

    def __len__(self) -> int:
        return len(self.stored)

    @property
    def lengths(self) -> NDArray[np.int64]:
        """Like `stored`, but after targets are cut."""
        return np.minimum(self.stored, [2**31, self.target_limit])

    def read(self, indices: Iterable[int]) -> list[Encoded]:
        examples = []
        with self.path.open("rb") as file:
            for index in indices:
                file.seek(self._starts[index] * _PIECE.itemsize)
                source, target = (np.fromfile(file, _PIECE, n).tolist() for n in self.stored[index])
                del target[self.target_limit - 1 : -1]  # the end piece stays
                examples.append(Encoded(source, target))
        return examples


def encode(
    pairs: Iterable[Pair], pieces: Pieces, source_limit: int, least: Filter, path: Path
) -> Examples:
    lengths, digest = array("q"), hashlib.sha256()
    counts = Counter({"examples": 0, "sources cut": 0, "source pieces cut": 0})
    with path.open("wb") as file:
        for pair in track(pairs, "examples encoded"):
            target = pieces.target(pair.target)
            if len(target) - pieces.target_markers < least.target_pieces:
                counts["skipped: short target" if pair.target else "skipped: no target"] += 1
            elif len(pair.source.sentences) < least.sentences:
                counts["skipped: few sentences"] += 1
            else:
                source, cut = pieces.source(pair.source, source_limit)
                counts.update({"examples": 1, "sources cut": cut > 0, "source pieces cut": cut})
                lengths.extend([len(source), len(target)])
                content = np.array(source + target, _PIECE).tobytes()
                file.write(content)
                digest.update(content)
    digest.update(lengths)
    return Examples(path, np.array(lengths).reshape(-1, 2), digest.hexdigest(), counts)
