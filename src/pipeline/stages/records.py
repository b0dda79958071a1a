"""Stage: a large split's records as they are read, so that its shards need not each parse it."""

import json
from collections.abc import Iterator
from pathlib import Path

from pipeline import tables
from pipeline.config import Source, Split
from pipeline.datasets import FORMATS
from pipeline.datasets.records import Record, Section, Unusable
from pipeline.errors import GistmillError
from pipeline.progress import track


def run(*, source: Source, split: Split, records: Path) -> None:
    with tables.write(records, "records", {"source": source.plain(), "split": split}) as out:
        for record in track(read_source(source, split), "records"):
            out.add(json=json.dumps(vars(record) if isinstance(record, Record) else record))


def read_source(source: Source, split: Split) -> Iterator[Record | Unusable]:
    reader = FORMATS[source.format]
    path = Path(source.path)
    files = [path] if source.split else reader.locate(path).get(split)
    if not files:
        raise GistmillError(f"{source.path} has no {split} split. Expected: {reader.layout}")
    return reader.read(files, split, source)


def read_records(path: Path, span: range) -> Iterator[Record | Unusable]:
    for row in tables.read(path, span=span):
        if isinstance(fields := json.loads(row["json"]), list):
            yield Unusable(*fields)
        else:
            yield Record(**fields | {"sections": [Section(*own) for own in fields["sections"]]})
