"""The Parquet artifacts: their schemas, and streaming reads and writes."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from pipeline.errors import GistmillError
from pipeline.files import RESULTS, atomic

T = TypeVar("T")
Row = dict[str, Any]

FORMAT_VERSION = 1
BATCH_ROWS = 512

ROUGE_TYPES = ("rouge1", "rouge2", "rougeL", "rougeLsum")
SCORE_COLUMNS = tuple(f"{kind}_{measure}" for kind in ROUGE_TYPES for measure in "prf")

_TEXT, _INT, _FLOAT = pa.string(), pa.int32(), pa.float64()
_TEXTS, _INTS = pa.list_(_TEXT), pa.list_(_INT)

# docs/artifacts.md explains every column.
SCHEMAS = {
    "documents": {
        "id": _TEXT,
        "title": _TEXT,
        "sentences": _TEXTS,
        "sections": pa.list_(pa.struct({"heading": _TEXT, "start": _INT})),
        "references": _TEXTS,
        "query": _TEXT,
        "slice": _TEXT,
        "doubt": _TEXT,
    },
    "records": {"json": _TEXT},  # temporary
    "dropped": {"id": _TEXT, "reason": _TEXT, "detail": _TEXT, "origin": _TEXT},
    "links": {"id": _TEXT, "url": _TEXT, "status": _TEXT, "detail": _TEXT},
    "overlap": {"id": _TEXT, "nearest_id": _TEXT, "jaccard": _FLOAT, "seen": pa.bool_()},
    "queries": {"id": _TEXT, "query": _TEXT, "source": _TEXT},
    "sorted": {"id": _TEXT, "order": _INTS, "scores": pa.list_(pa.float32())},
    "sessions": {
        "id": _TEXT,
        "session": _INT,
        "buffer_start": _INT,
        "start": _INT,
        "end": _INT,
        "words": _INT,
    },
    "targets": {"id": _TEXT, "session": _INT, "target": _TEXT, "reference_sentences": _INTS},
    "labels": {"id": _TEXT, "labelled": _INTS, "source": _TEXT},
    "vectors": {"id": _TEXT, "sentence": _INT, "vector": pa.list_(pa.float16())},
    "predictions": {
        "id": _TEXT,
        "summary": _TEXT,
        "sources": _INTS,
        "pieces_cut": _INT,
        "places": _INTS,
    },
    "training": {
        "update": _INT,
        "epoch": _INT,
        "examples": _INT,
        "pieces": _INT,
        **dict.fromkeys(
            ("loss", "validation_loss", "rate", "encoder_rate", "gradient_norm", "seconds"), _FLOAT
        ),
        "validation_f1": _FLOAT,
        "validation_best_f1": _FLOAT,
    },
    "tuning": {
        "length_penalty": _FLOAT,
        "chosen": pa.bool_(),
        "mean_words": _FLOAT,
        **{f"{kind}_f": _FLOAT for kind in ROUGE_TYPES},
    },
    "survival": {"id": _TEXT, "oracle_sentences": _INT, "survived": _INT},
    "entailment": {"id": _TEXT, "entailed": pa.list_(pa.bool_())},
    "scores": {
        "id": _TEXT,
        "slices": _TEXTS,
        "words": _INT,
        **dict.fromkeys(SCORE_COLUMNS, _FLOAT),
        **dict.fromkeys(("sentences", "unsupported_sentences"), _INT),
        **dict.fromkeys(("trigrams", "repeated_trigrams", "bigrams", "novel_bigrams"), _INT),
        "entailed_sentences": _INT,
    },
}

_HEADER_KEY, _COUNTS_KEY = b"gistmill", b"gistmill.counts"


def batched(items: Iterable[T], size: int = BATCH_ROWS) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


class Writer:
    """Takes rows one at a time. `counts` is the stage's account of what it kept, dropped, cut."""

    def __init__(self, parquet: pq.ParquetWriter) -> None:
        self.counts: Counter[str] = Counter(rows=0)
        self._parquet = parquet
        self._pending: list[Row] = []

    def add(self, **row: Any) -> None:
        self.counts["rows"] += 1
        self._pending.append(row)
        if len(self._pending) == BATCH_ROWS:
            self.flush()

    def flush(self) -> None:
        if self._pending:
            self._parquet.write_table(pa.Table.from_pylist(self._pending, self._parquet.schema))
            self._pending = []

    def copy(self, batches: Iterable[pa.RecordBatch]) -> None:
        """Rows that are already counted. The file is the same however they are batched."""
        waiting = self._parquet.schema.empty_table()
        for batch in batches:
            waiting = pa.concat_tables([waiting, pa.table(batch).cast(waiting.schema)])
            if len(waiting) >= BATCH_ROWS:
                self._parquet.write_table(waiting[:BATCH_ROWS].combine_chunks())
                waiting = waiting[BATCH_ROWS:]
        if len(waiting):
            self._parquet.write_table(waiting.combine_chunks())


@contextmanager
def write(path: Path, kind: str, settings: Mapping[str, Any]) -> Iterator[Writer]:
    """Write an artifact that carries its format version, its settings and its counts."""
    header = {"kind": kind, "format_version": FORMAT_VERSION, "settings": settings}
    schema = pa.schema(SCHEMAS[kind], metadata={_HEADER_KEY: json.dumps(header)})
    with (
        atomic(path) as temporary,
        pq.ParquetWriter(
            temporary, schema, compression="zstd", write_page_checksum=True
        ) as parquet,
    ):
        writer = Writer(parquet)
        yield writer
        writer.flush()
        parquet.add_key_value_metadata({_COUNTS_KEY: json.dumps(writer.counts, sort_keys=True)})


def describe(path: Path) -> dict[str, Any] | None:
    """An artifact's kind, format_version, settings and counts; None for others' Parquet files."""
    with _reading(path):
        stored = pq.read_metadata(path).metadata or {}
    if _HEADER_KEY not in stored:
        return None
    header: dict[str, Any] = json.loads(stored[_HEADER_KEY])
    if header["format_version"] > FORMAT_VERSION:
        raise GistmillError(
            f"{path} has format version {header['format_version']}, and this gistmill reads up to "
            f"{FORMAT_VERSION}. Upgrade gistmill."
        )
    return {**header, "counts": json.loads(stored.get(_COUNTS_KEY, "{}"))}


def is_damaged(path: Path) -> bool:
    """Whether it was cut short."""
    try:
        pq.read_metadata(path)
    except pa.ArrowInvalid:
        return True
    return False


def counts(path: Path) -> dict[str, int]:
    return dict((describe(path) or {}).get("counts", {}))


def row_count(path: Path) -> int:
    with _reading(path):
        return int(pq.read_metadata(path).num_rows)


def largest_mean_cell(path: Path, columns: Collection[str]) -> int:
    """In unpacked bytes, over the groups of rows. No cell is read."""
    with _reading(path):
        stored = pq.read_metadata(path)
    groups = filter(
        lambda group: group.num_rows, map(stored.row_group, range(stored.num_row_groups))
    )
    sizes = (
        column.total_uncompressed_size // group.num_rows
        for group in groups
        for column in map(group.column, range(group.num_columns))
        if column.path_in_schema.partition(".")[0] in columns
    )
    return int(max(sizes, default=0))


def column_names(path: Path) -> list[str]:
    with _reading(path):
        return list(pq.read_schema(path).names)


def read(
    path: Path, columns: Sequence[str] | None = None, span: range | None = None
) -> Iterator[Row]:
    """Stream the rows of a Parquet file; other columns and rows than these are never loaded."""
    for batch in read_batches(path, columns, span):
        yield from batch.to_pylist()


def read_batches(
    path: Path, columns: Sequence[str] | None = None, span: range | None = None
) -> Iterator[pa.RecordBatch]:
    describe(path)
    options = {"pre_buffer": False, "buffer_size": 2**20, "page_checksum_verification": True}
    with _reading(path), pq.ParquetFile(path, **options) as parquet:
        span, at = range(parquet.metadata.num_rows) if span is None else span, 0
        for group in range(parquet.num_row_groups):
            if at + (rows := parquet.metadata.row_group(group).num_rows) <= span.start:
                at += rows
                continue
            for batch in parquet.iter_batches(BATCH_ROWS, [group], columns, use_threads=False):
                if at >= span.stop:
                    return
                if len(wanted := batch[max(span.start - at, 0) : span.stop - at]):
                    yield wanted
                at += len(batch)


def within(documents: Iterable[T], span: range | None) -> Iterable[T]:
    """For a table with several rows a document, after they have been grouped."""
    return documents if span is None else islice(documents, span.start, span.stop)


def join(*streams: Iterable[Row]) -> Iterator[Row]:
    """Merge artifacts of one split, which all hold the same documents in the same order."""
    iterators = [iter(stream) for stream in streams]
    while any(rows := [next(iterator, {}) for iterator in iterators]):
        if len({row.get("id") for row in rows}) > 1:
            raise GistmillError(
                "this job's inputs do not hold the same documents, so one is stale or was edited. "
                "Rerun with --forceall."
            )
        yield {column: value for row in rows for column, value in row.items()}


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        advice = ". Delete it and run again." if path.is_relative_to(RESULTS) else ""
        raise GistmillError(f"{path}: cannot be read as Parquet ({error}){advice}") from error
