"""The Python API."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.errors import GistmillError

if TYPE_CHECKING:
    from pipeline.datasets.summaries import Pair

File = str | os.PathLike[str]


class RougeScores(dict[str, dict[str, float]]):
    """Maps rouge1, rouge2, rougeL and rougeLsum to mean precision, recall and f1, from 0 to 100."""

    n: int
    signature: str


def score(
    predictions: File | Iterable[str],
    references: File | Iterable[str | Sequence[str]],
    protocol: str = "standard",
) -> RougeScores:
    """ROUGE of two files, as `gistmill score` takes them, or of two lists of summaries.

    A bare string is a path. An item of `references` may be a list of references, of which the
    best match counts. Bad input raises GistmillError.
    """
    # Imported here, so that `import pipeline` costs nothing.
    import numpy as np

    from pipeline.rouge.protocols import signature
    from pipeline.rouge.scoring import score_pairs, warn_unscorable
    from pipeline.tables import ROUGE_TYPES, batched

    described = signature(protocol)
    pairs = _pairs(predictions, references)
    if not pairs:
        raise GistmillError("there are no summaries to score")
    totals = np.zeros((len(ROUGE_TYPES), 3))
    unscorable = []
    for batch in batched(pairs):
        ids, its_predictions, its_references = zip(*batch, strict=True)
        scores = score_pairs(ids, its_predictions, its_references, protocol)
        totals += scores.values.sum(axis=0)
        unscorable += scores.unscorable
    warn_unscorable(unscorable)

    means = (100 * totals / len(pairs)).tolist()
    result = RougeScores(
        (kind, dict(zip(("precision", "recall", "f1"), values, strict=True)))
        for kind, values in zip(ROUGE_TYPES, means, strict=True)
    )
    result.n, result.signature = len(pairs), described
    return result


def _pairs(
    predictions: File | Iterable[str], references: File | Iterable[str | Sequence[str]]
) -> list["Pair"]:
    from pipeline.datasets.summaries import pair_files, pair_lists

    if isinstance(predictions, str | os.PathLike) and isinstance(references, str | os.PathLike):
        return pair_files(Path(predictions), Path(references))
    if isinstance(predictions, str | os.PathLike) or isinstance(references, str | os.PathLike):
        raise GistmillError("give two files or two lists of summaries, not one of each")
    return pair_lists(predictions, references)
