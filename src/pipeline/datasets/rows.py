"""Rows of CSV, TSV, JSON Lines and Parquet files, with columns found by name."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pipeline import tables
from pipeline.datasets.textfiles import (
    MAX_CHARACTERS,
    check_bytes,
    json_object,
    parse_json,
    read_lines,
    read_text,
    suffix_of,
)
from pipeline.errors import GistmillError, OnFault, passing_to

_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".parquet")
_LINES_SEARCHED_FOR_HEADER = 30
_NAME_IT = ". Name yours: `columns: {text: NAME}` in the config, or --column text=NAME."
_LIST_AS_TEXT = re.compile(r"""\[['"].*['"]\]""", re.DOTALL)


@dataclass(frozen=True)
class Field:
    """A wanted column: the first of `names` that the file has, in any letter case."""

    names: Sequence[str]
    required: bool = False
    several: bool = False  # numbered columns too: summary_1, summary_2


Fields = Mapping[str, Field]
# For each field that the file has: its columns' names in lower case, and their values.
Cells = dict[str, dict[str, Any]]


def table_suffix(path: Path) -> str | None:
    suffix = suffix_of(path)
    return suffix if suffix in _SUFFIXES else None


def read_rows(
    path: Path, fields: Fields, on_fault: OnFault | None = None
) -> Iterator[tuple[str, Cells]]:
    """Each row that is not blank, with its place in the file. `on_fault` takes malformed ones."""
    suffix = table_suffix(path)
    if suffix == ".parquet":
        return _parquet_rows(path, fields)
    if suffix in (".csv", ".tsv"):
        return _delimited_rows(path, fields, "\t" if suffix == ".tsv" else ",", on_fault)
    return _json_rows(path, fields, on_fault)


def one(cells: Cells, field: str) -> Any:
    return next(iter(cells.get(field, {}).values()), None)


def _normalised(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def _match(header: Sequence[str], fields: Fields) -> dict[str, list[int]]:
    """The positions of each field's columns, for the fields that have any."""
    columns = [_normalised(column) for column in header]
    found = {}
    for key, field in fields.items():
        for name in field.names:
            pattern = re.escape(_normalised(name)) + (r"(?:_?\d+)?" if field.several else "")
            if places := [at for at, column in enumerate(columns) if re.fullmatch(pattern, column)]:
                found[key] = places
                break
    return found


class _Columns:
    """Picks the wanted cells from rows that follow one header."""

    def __init__(self, header: Sequence[str], fields: Fields, origin: str) -> None:
        self._names = [_normalised(column) for column in header]
        self._places = _match(header, fields)
        self.used = sorted(set(chain.from_iterable(self._places.values())))
        for key, field in fields.items():
            if field.required and key not in self._places:
                raise GistmillError(
                    f"{origin}: no column named {' or '.join(field.names)}. "
                    f"Its columns: {', '.join(header)[:200] or 'none'}"
                    + (_NAME_IT if key == "text" else "")
                )
        for at in self.used:
            if self._names.count(self._names[at]) > 1:
                raise GistmillError(f"{origin}: two columns are named {header[at].strip()}")

    def pick(self, values: Sequence[Any] | Mapping[int, Any]) -> Cells:
        return {
            key: {self._names[at]: values[at] for at in places}
            for key, places in self._places.items()
        }


def _parquet_rows(path: Path, fields: Fields) -> Iterator[tuple[str, Cells]]:
    header = tables.column_names(path)
    columns = _Columns(header, fields, str(path))
    used = [header[at] for at in columns.used]
    check_bytes(tables.largest_mean_cell(path, used), f"{path}, a cell")
    for number, row in enumerate(tables.read(path, used), 1):
        if any(map(_is_filled, row.values())):
            yield (
                f"{path}, row {number}",
                columns.pick({at: row[header[at]] for at in columns.used}),
            )


def _json_rows(path: Path, fields: Fields, on_fault: OnFault | None) -> Iterator[tuple[str, Cells]]:
    # Any row may leave a key out, so a column is missing only if no row has it.
    optional = {key: replace(field, required=False) for key, field in fields.items()}
    header: list[str] = []
    all_keys: dict[str, str] = {}
    for origin, row in _json_objects(path, on_fault):
        if not any(map(_is_filled, row.values())):
            continue
        if list(row) != header:
            if all(isinstance(cell, dict) for cell in row.values()):
                raise GistmillError(
                    f'{origin}: expected an object a row, as orient="records" gives'
                )
            header = list(row)
            columns = _Columns(header, optional, origin)
            all_keys |= {_normalised(key): key for key in header}
        yield origin, columns.pick(list(row.values()))
    if all_keys:
        _Columns(list(all_keys.values()), fields, str(path))


def _is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None and cell == cell


def _json_objects(path: Path, on_fault: OnFault | None) -> Iterator[tuple[str, dict[str, Any]]]:
    lines = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())
    for position, (number, line) in enumerate(lines):
        if position == 0 and line.strip() == "{":  # one row, spread over lines
            yield str(path), json_object(parse_json(read_text(path), str(path)), str(path))
            return
        if position == 0 and line.lstrip().startswith("["):
            for item, value in enumerate(parse_json(read_text(path), str(path)), 1):
                with passing_to(on_fault):
                    yield (origin := f"{path}, item {item}"), json_object(value, origin)
            return
        origin = f"{path}, line {number}"
        with passing_to(on_fault):
            yield origin, json_object(parse_json(line, origin), origin)


def _delimited_rows(
    path: Path, fields: Fields, usual: str, on_fault: OnFault | None
) -> Iterator[tuple[str, Cells]]:
    csv.field_size_limit(MAX_CHARACTERS)
    above, separator, header = _find_header(read_lines(path), fields, usual)
    columns = _Columns(header, fields, str(path))

    def parse(quotes: str | None) -> Any:
        lines = islice(read_lines(path), above + 1, None)
        return csv.reader(
            lines,
            delimiter=separator,
            quotechar=quotes,
            skipinitialspace=True,
            strict=True,
            quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        )

    reader = parse('"')
    if separator == "\t":
        # Spreadsheets quote the cells of a TSV; scripts do not, and their text may open with ".
        try:
            ran_on = any("\t" in cell and "\n" in cell for row in parse('"') for cell in row)
        except csv.Error:
            ran_on = True
        if ran_on:
            reader = parse(None)

    while True:
        origin = f"{path}, line {above + 2 + reader.line_num}"
        try:
            row = next(reader, None)
        except csv.Error as error:
            raise GistmillError(
                f'{origin}: {error}. A quoted cell must be closed, and a " inside it doubled.'
            ) from None
        if row is None:
            return
        if row == header or not any(cell.strip() for cell in row):
            continue
        with passing_to(on_fault):
            _check_cells(row, header, columns.used, separator, origin)
            yield origin, columns.pick(row)


def _check_cells(
    row: list[str], header: list[str], used: list[int], separator: str, origin: str
) -> None:
    if len(row) <= used[-1] or any(cell.strip() for cell in row[len(header) :]):
        raise GistmillError(
            f"{origin}: {len(row)} cells, but the header has {len(header)}. "
            f"A cell that holds {separator!r} or a line break must be in quotes."
        )
    if any(_LIST_AS_TEXT.fullmatch(row[at]) for at in used):
        raise GistmillError(
            f"{origin}: a cell is a list written as text. Save the table as JSON Lines or "
            "Parquet, or give each reference a column: summary_1, summary_2."
        )


def _find_header(lines: Iterable[str], fields: Fields, usual: str) -> tuple[int, str, list[str]]:
    """The line and separator that name the most wanted columns; titles may stand above it."""
    candidates = []
    for above, line in enumerate(islice(lines, _LINES_SEARCHED_FOR_HEADER)):
        for separator in dict.fromkeys(usual + ",;\t|"):
            with suppress(csv.Error):
                if header := next(csv.reader([line], delimiter=separator, skipinitialspace=True)):
                    candidates.append((above, separator, header))
    return max(candidates, key=lambda found: len(_match(found[2], fields)), default=(0, usual, []))
