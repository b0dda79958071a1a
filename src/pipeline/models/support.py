"""The sentences of a document that each sentence of a summary rests on."""

from collections.abc import Sequence
from itertools import islice

_MOST_SOURCES = 3


def sources_of(
    summary: Sequence[str], extracted: Sequence[int] | None, document: Sequence[str]
) -> list[list[int]]:
    """An extracted sentence's own index; for a written one, those that together match it best."""
    if extracted is not None:
        return [[index] for index in extracted]
    from pipeline.rouge.selection import greedy_oracle  # numba is slow to import

    own = {text: index for index, text in reversed(list(enumerate(document)))}
    return [
        [own[text]] if text in own else list(islice(greedy_oracle(document, [text]), _MOST_SOURCES))
        for text in summary
    ]
