"""ROUGE of predictions against references."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.errors import GistmillError
from pipeline.progress import log
from pipeline.rouge.kernels import best_scores
from pipeline.rouge.protocols import token_cut
from pipeline.rouge.tokens import Offsets, tokenize_lines

# The longest common subsequence takes memory for the product of two lengths.
MAX_SUMMARY_TOKENS = 50_000


class Scores(NamedTuple):
    values: NDArray[np.float64]  # [pair, type in ROUGE_TYPES, precision / recall / F1], 0 to 1
    unscorable: list[str]  # ids of pairs with a text that is not blank, yet has no token


def score_pairs(
    ids: Sequence[str],
    predictions: Sequence[str],
    references: Sequence[Sequence[str]],
    protocol: str = "standard",
) -> Scores:
    """Score texts that have one sentence a line. `ids` name the pairs in messages."""
    cut = token_cut(protocol)
    texts = [
        text
        for prediction, its_references in zip(predictions, references, strict=True)
        for text in (prediction, *its_references)
    ]
    groups = _starts([1 + len(its_references) for its_references in references])
    text_starts = _starts([text.count("\n") + 1 for text in texts])
    tokens = tokenize_lines("\n".join([*texts, ""]))

    lengths = np.diff(tokens.starts[text_starts])
    if cut is None and lengths.max(initial=0) > MAX_SUMMARY_TOKENS:
        pair = int(np.searchsorted(groups, lengths.argmax(), side="right")) - 1
        raise GistmillError(
            f"{ids[pair]}: a summary of {lengths.max():,} tokens is over the limit of "
            f"{MAX_SUMMARY_TOKENS:,}"
        )
    tokenless = [text for text in np.flatnonzero(lengths == 0) if texts[text].strip()]
    unscorable = [ids[pair] for pair in np.unique(np.searchsorted(groups, tokenless, "right") - 1)]
    values = best_scores(tokens.ids, tokens.starts, text_starts, groups, cut or MAX_SUMMARY_TOKENS)
    return Scores(values, unscorable)


def warn_unscorable(ids: Sequence[str]) -> None:
    if ids:
        log.warning(
            f"{len(ids):,} pairs (the first: {ids[0]}) have a text with no a-z and no digit. "
            "ROUGE cannot read such a text, and scores it 0."
        )


def _starts(sizes: list[int]) -> Offsets:
    return np.cumsum([0, *sizes], dtype=np.int64)
