"""The Python API."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.errors import GistmillError
from pipeline.progress import log

if TYPE_CHECKING:
    from pipeline.datasets.summaries import Pair
    from pipeline.summarizing.results import Summary

File = str | os.PathLike[str]

_SCORED_TOGETHER = 4096  # pairs, whose words are each stemmed once


class RougeScores(dict[str, dict[str, float]]):
    """Maps rouge1, rouge2, rougeL and rougeLsum to mean precision, recall and f1, from 0 to 100."""

    n: int
    signature: str


class Summaries(list["Summary"]):
    """One for each document that could be read, in order. `failures` names each that could not."""

    failures: list[str]

    def __str__(self) -> str:
        return "\n\n".join(map(str, self))


def summarize(
    files: File | Iterable[File] = (),
    query: str | None = None,
    words: int | None = None,
    system: str | None = None,
    *,
    text: str | Iterable[str] = (),
    checkpoint: File | None = None,
    columns: Mapping[str, str] | None = None,
    config: File | None = None,
) -> Summaries:
    """Summarize files, folders and tables, as `gistmill summarize` does, or each `text`.

    A bare string in `files` is a path. If no document can be summarized, or an option is wrong,
    this raises GistmillError.
    """
    from pipeline.config_reading import parse_columns
    from pipeline.datasets.summaries import listed
    from pipeline.inputs import Found, read_path, read_texts
    from pipeline.summarizing import Choice, summarize_all

    def found() -> Iterator[Found]:
        for file in [files] if isinstance(files, str | os.PathLike) else files:
            if not isinstance(file, str | os.PathLike):
                raise GistmillError(f"files: expected a path, found {type(file).__name__}")
            if isinstance(file, str) and " " in file and not os.path.exists(file):  # noqa: PTH110
                yield GistmillError(f"{file[:80]!r}: no such file. For a text, write text=...")
            else:
                yield from read_path(Path(file).expanduser(), names)
        yield from read_texts([text] if isinstance(text, str) else listed(text, "text"))

    names, failures = parse_columns(columns or {}), list[GistmillError]()
    choice = Choice(system, *(Path(path) if path else None for path in (checkpoint, config)))
    summaries = Summaries(summarize_all(found(), choice, query, words, failures.append))
    summaries.failures = list(map(str, failures))
    if not summaries:
        raise failures[0] if failures else GistmillError("give files, or text, to summarize")
    for failure in failures:
        log.warning(failure)
    return summaries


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
    for batch in batched(pairs, _SCORED_TOGETHER):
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
