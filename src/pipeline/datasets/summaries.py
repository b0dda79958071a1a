"""Pairing a user's predictions with their references, for scoring."""

from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import NamedTuple

from pipeline import tables
from pipeline.datasets.rows import Field, one, read_rows, table_suffix
from pipeline.datasets.table import ID_NAMES, SUMMARY_NAMES, references_in
from pipeline.datasets.textfiles import as_text, read_lines
from pipeline.errors import GistmillError
from pipeline.progress import log
from pipeline.text.sentences import split_at_stops

# One table may hold both, so each side looks first for the name that only it can mean.
_PREDICTION_NAMES = (
    *("prediction", "predictions", "predicted_summary", "generated_summary", "generated"),
    *("candidate", "hypothesis", "summary"),
)
_PREDICTION = Field(_PREDICTION_NAMES, required=True)
_REFERENCE_NAMES = tuple(dict.fromkeys(("reference", "references", *SUMMARY_NAMES)))
_REFERENCE = Field(_REFERENCE_NAMES, required=True, several=True)


class Pair(NamedTuple):
    """Texts with one sentence a line."""

    id: str
    prediction: str
    references: list[str]


def pair_files(predictions: Path, references: Path) -> list[Pair]:
    if bool(table_suffix(predictions)) != bool(table_suffix(references)):
        raise GistmillError(
            f"{predictions} and {references} must both be tables with an id column, or both be "
            "text files with one summary a line"
        )
    return (_pair_tables if table_suffix(predictions) else _pair_lines)(predictions, references)


def read_predictions(path: Path, documents: Path) -> dict[str, str]:
    """By id. A file with no ids has one for each document, in order."""
    if table_suffix(path):
        rows = list(read_rows(path, {"id": Field(ID_NAMES), "summary": _PREDICTION}))
        if any("id" in cells for _, cells in rows):
            found = _summaries_by_id(path, _PREDICTION, as_given=True)
            return {id: "".join(texts) for id, texts in found.items()}
        texts = [as_text(one(cells, "summary"), origin) for origin, cells in rows]
    else:
        texts = list(map(str.strip, read_lines(path)))
    ids = [row["id"] for row in tables.read(documents, ["id"])]
    texts = texts if len(texts) == len(ids) else list(filter(None, texts))
    if len(texts) != len(ids) or tables.counts(documents)["dropped"]:
        raise GistmillError(
            f"{path} has {len(texts):,} predictions and no ids, and {documents} has {len(ids):,} "
            f"documents, after {tables.counts(documents)['dropped']:,} were dropped. Give a table "
            "with the columns id and summary."
        )
    return dict(zip(ids, texts, strict=True))


def pair_lists(predictions: object, references: object) -> list[Pair]:
    predicted, expected = listed(predictions, "predictions"), listed(references, "references")
    if len(predicted) != len(expected):
        raise GistmillError(f"{len(predicted):,} predictions, but {len(expected):,} references")
    pairs = []
    for index, (prediction, given) in enumerate(zip(predicted, expected, strict=True)):
        id = f"item {index}"
        if isinstance(given, str):
            texts = [split_at_stops(given)]
        else:
            texts = [_split(text, id) for text in listed(given, id)]
        if not any(texts):
            raise GistmillError(f"{id}: the reference is empty")
        pairs.append(Pair(id, _split(prediction, id), texts))
    return pairs


def _split(text: object, id: str) -> str:
    if not isinstance(text, str):
        raise GistmillError(f"{id}: expected text, found {type(text).__name__}")
    return split_at_stops(text)


def listed(given: object, name: str) -> list[object]:
    # Iterating over a dict or a DataFrame would score its keys, and a set has no order.
    is_table = hasattr(given, "columns")
    if is_table or isinstance(given, Mapping | Set | bytes) or not isinstance(given, Iterable):
        raise GistmillError(f"{name}: expected a list of texts, found {type(given).__name__}")
    return list(given)


def _pair_lines(predictions: Path, references: Path) -> list[Pair]:
    lines = [
        list(enumerate(map(str.strip, read_lines(path)), 1)) for path in (predictions, references)
    ]
    filled = [[(number, line) for number, line in side if line] for side in lines]
    ends = [side[-1][0] if side else 0 for side in filled]
    # A blank line is an empty prediction if the files line up with it, and else only spacing.
    if ends[0] == ends[1] or (
        len(filled[0]) != len(filled[1]) and ends[0] < ends[1] <= len(lines[0])
    ):
        paired = [side[: ends[1]] for side in lines]
    elif len(filled[0]) == len(filled[1]):
        paired = filled
    else:
        raise GistmillError(
            f"{predictions} has {len(filled[0]):,} summaries, but {references} has "
            f"{len(filled[1]):,}. Each needs one summary a line."
        )
    pairs = []
    for (_, prediction), (number, reference) in zip(*paired, strict=True):
        if reference:
            pairs.append(
                Pair(f"line {number}", split_at_stops(prediction), [split_at_stops(reference)])
            )
        elif prediction:
            raise GistmillError(f"{references}, line {number}: the reference is empty")
    return pairs


def _pair_tables(predictions: Path, references: Path) -> list[Pair]:
    predicted = _summaries_by_id(predictions, _PREDICTION)
    expected = _summaries_by_id(references, _REFERENCE)
    _require_none(
        predicted.keys() - expected.keys(), f"ids of {predictions} are not in {references}"
    )
    _require_none(
        expected.keys() - predicted.keys(), f"ids of {references} are not in {predictions}"
    )
    _require_none(
        (id for id in expected if not expected[id]), f"ids of {references} have no summary"
    )
    if predicted and predicted == expected:
        log.warning(
            f"every prediction is the same as its reference. If {predictions} holds both, name "
            "the predictions' column `prediction`."
        )
    return [Pair(f"id {id}", "".join(texts), expected[id]) for id, texts in predicted.items()]


def _summaries_by_id(path: Path, summary: Field, as_given: bool = False) -> dict[str, list[str]]:
    # gistmill's own artifacts are already split, so they score here as they do in the table.
    as_given = as_given or (table_suffix(path) == ".parquet" and bool(tables.describe(path)))
    found: dict[str, list[str]] = {}
    for origin, cells in read_rows(path, {"id": Field(ID_NAMES, True), "summary": summary}):
        id = as_text(one(cells, "id"), origin).strip()
        if summary.several:
            texts = references_in(cells, origin)
        elif id in found:
            raise GistmillError(f"{origin}: a second prediction for the id '{id}'")
        else:
            texts = [as_text(one(cells, "summary"), origin)]
        if id:
            found.setdefault(id, []).extend(texts if as_given else map(split_at_stops, texts))
        elif any(texts):
            raise GistmillError(f"{origin}: the id is empty")
    return found


def _require_none(ids: Iterable[str], problem: str) -> None:
    if found := sorted(ids):
        raise GistmillError(f"{len(found):,} {problem}, such as '{found[0]}'")
