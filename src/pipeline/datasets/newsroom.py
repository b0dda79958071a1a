"""Newsroom: a table whose summaries are binned by how much of the article they copy."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, get_args

from pipeline.config import DensityBin, Source, Split
from pipeline.datasets.records import Record, Unusable
from pipeline.datasets.rows import Cells, Field, one
from pipeline.datasets.table import fields_for, read_records
from pipeline.datasets.textfiles import as_text
from pipeline.errors import GistmillError, unknown
from pipeline.text.sentences import split_sentences

_DENSITY_FIELDS = {"density": Field(("density",)), "density_bin": Field(("density_bin",))}


def read(files: list[Path], split: Split, source: Source) -> Iterator[Record | Unusable]:
    bins = source.density_bins or (["abstractive", "mixed"] if source.paper_filter else None)
    rows = read_records(files, fields_for(source.columns) | _DENSITY_FIELDS)
    for number, (record, cells) in enumerate(rows, 1):
        record.id = record.id or f"{split}-{number}"
        if record.references:
            record.slice = _bin_of(record, cells)
        if bins and record.slice not in bins:
            yield Unusable(record.id, "filtered", f"its bin is {record.slice}", record.origin)
        elif source.paper_filter and len(split_sentences(record.references[0])) < 2:
            yield Unusable(record.id, "filtered", "a one-sentence summary", record.origin)
        else:
            yield record


def density(summary: Sequence[str], text: Sequence[str]) -> float:
    """The mean length of the copied run that a summary token lies in (Grusky et al., 2018)."""
    places: dict[str, list[int]] = {token: [] for token in summary}
    for place, token in enumerate(text):
        if token in places:
            places[token].append(place)
    squares = at = 0
    while at < len(summary):
        run, starts = 0, places[summary[at]]
        while starts:
            run += 1
            wanted = summary[at + run] if at + run < len(summary) else None
            starts = [s for s in starts if s + run < len(text) and text[s + run] == wanted]
        squares += run * run
        at += max(run, 1)
    return squares / max(len(summary), 1)


def density_bin(value: float) -> DensityBin:
    return "abstractive" if value <= 1.5 else "mixed" if value <= 8.1875 else "extractive"


def _bin_of(record: Record, cells: Cells) -> str:
    if given_bin := as_text(one(cells, "density_bin"), record.origin).strip().lower():
        if given_bin not in get_args(DensityBin):
            problem = unknown("density_bin", given_bin, get_args(DensityBin))
            raise GistmillError(f"{record.origin}: {problem}")
        return given_bin
    if given := as_text(one(cells, "density"), record.origin).strip():
        try:
            value = float(given)
        except ValueError:
            raise GistmillError(f"{record.origin}: the density '{given}' is no number") from None
        if not math.isnan(value):
            return density_bin(value)
    return density_bin(density(_tokens(record.references[0]), _tokens(record.text)))


def _tokens(text: str) -> list[str]:
    return [token.lower_ for token in _tokenizer()(text)]


@cache
def _tokenizer() -> Any:
    # The official files carry their bins, so only other copies pay for this import.
    import spacy

    return spacy.blank("en").tokenizer
