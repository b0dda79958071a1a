"""Training examples encoded in a file. Only their lengths stay in memory."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.models.learner import Encoded, Learner
from pipeline.models.task import Pair
from pipeline.progress import track

_PIECE = np.dtype(np.int32)


@dataclass
class Examples:
    path: Path
    source_place: np.dtype[Any]
    stored: NDArray[np.int64]  # [example, source / target], in places
    digest: str
    counts: Counter[str]
    target_limit: int = 2**31

    def __post_init__(self) -> None:
        sizes = self.stored @ [self.source_place.itemsize, _PIECE.itemsize]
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
                file.seek(self._starts[index])
                source = np.fromfile(file, self.source_place, self.stored[index, 0])
                target = np.fromfile(file, _PIECE, self.stored[index, 1]).tolist()
                del target[self.target_limit - 1 : -1]  # the end piece stays
                examples.append(Encoded(source, target))
        return examples


def encode(pairs: Iterable[Pair], learner: Learner, min_sentences: int, path: Path) -> Examples:
    lengths, digest = array("q"), hashlib.sha256()
    counts = Counter(examples=0)
    with path.open("wb") as file:
        for pair in track(pairs, "examples encoded"):
            if len(pair.source.sentences) < min_sentences:
                counts["skipped: few sentences"] += 1
                continue
            for source, target in learner.encode(pair, counts):
                counts["examples"] += 1
                lengths.extend([len(source), len(target)])
                for part, kind in ((source, learner.source_place.base), (target, _PIECE)):
                    content = np.asarray(part, kind).tobytes()
                    file.write(content)
                    digest.update(content)
    digest.update(lengths)
    stored = np.array(lengths).reshape(-1, 2)
    return Examples(path, learner.source_place, stored, digest.hexdigest(), counts)
