"""The general table: a document a row."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.config import Columns, Source, Split
from pipeline.datasets import splitting
from pipeline.datasets.records import Record, Section
from pipeline.datasets.rows import Cells, Field, one, read_rows
from pipeline.datasets.textfiles import as_text, check_size
from pipeline.errors import GistmillError, OnFault, passing_to

ID_NAMES = ("id", "doc_id", "document_id", "article_id")
SUMMARY_NAMES = (
    "summary",
    "summaries",
    "highlights",
    "abstract",
    "reference",
    "references",
    "target",
)
_USUAL_FIELDS = {
    "id": Field(ID_NAMES),
    "title": Field(("title", "headline")),
    "text": Field(("text", "article", "document", "content", "body"), required=True),
    "summary": Field(SUMMARY_NAMES, several=True),
    "query": Field(("query", "question")),
}


def fields_for(columns: Columns) -> dict[str, Field]:
    fields = dict(_USUAL_FIELDS)
    for key, named in columns.plain().items():
        del fields[key]
        if named:
            for number, name in enumerate([named] if isinstance(named, str) else named):
                fields[f"{key}{number or ''}"] = Field((name,), required=True)
    return fields


def references_in(cells: Cells, origin: str) -> list[str]:
    """Every summary column's texts. A list is several references, or the lines of one."""
    references = []
    for key, columns in cells.items():
        for name, value in columns.items() if key.startswith("summary") else ():
            several = isinstance(value, list) and name not in ("highlights", "abstract")
            references += [as_text(item, origin) for item in (value if several else [value])]
    return [reference for reference in references if reference.strip()]


def read_records(
    files: list[Path], fields: dict[str, Field], on_fault: OnFault | None = None
) -> Iterator[tuple[Record, Cells]]:
    """A record for each row, with an empty id where the row has none."""
    for file in files:
        for origin, cells in read_rows(file, fields, on_fault):
            with passing_to(on_fault):
                id, title, text, query = (
                    as_text(one(cells, key), f"{origin}, {key}").strip()
                    for key in ("id", "title", "text", "query")
                )
                check_size(len(text), origin)
                references = references_in(cells, f"{origin}, summary")
                yield Record(id, origin, [Section("", text)], references, title, query), cells


def read(files: list[Path], split: Split, source: Source) -> Iterator[Record]:
    """Rows that share an id and a query are one document with several references."""
    fields = fields_for(source.columns)

    def records() -> Iterator[Record]:
        return (record for record, _ in read_records(files, fields))

    rows_with_id = Counter(record.id for record in records())
    repeated = {id for id, rows in rows_with_id.items() if id and rows > 1}
    references = _gather_references(records(), repeated) if repeated else {}
    shares = source.split
    splits = splitting.assign(records(), shares) if shares else {}
    queries: Counter[str] = Counter()
    for number, record in enumerate(records(), 1):
        if shares and splits.get(splitting.key_of(record, shares), "test") != split:
            continue
        if record.id in repeated:
            if (record.id, record.query) not in references:
                continue
            record.references = references.pop((record.id, record.query))
            queries[record.id] += 1
            record.id += f"#{queries[record.id]}" * (queries[record.id] > 1)
        record.id = record.id or f"{files[0].name.partition('.')[0] if shares else split}-{number}"
        yield record


def _gather_references(
    records: Iterable[Record], ids: set[str]
) -> dict[tuple[str, str], list[str]]:
    references: dict[tuple[str, str], list[str]] = {}
    first_seen: dict[str, tuple[str, bytes]] = {}
    for record in filter(lambda record: record.id in ids, records):
        content = hashlib.sha256(record.text.encode()).digest()
        origin, first_content = first_seen.setdefault(record.id, (record.origin, content))
        if content != first_content:
            raise GistmillError(
                f"{record.origin}: the id '{record.id}' is also that of {origin}, with another "
                "text. Make the ids distinct, or number the rows instead with "
                "`columns: {id: false}` in the config."
            )
        own = references.setdefault((record.id, record.query), [])
        own += [reference for reference in record.references if reference not in own]
    return references
