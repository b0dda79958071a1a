"""One table as three splits, by seed. Rows with the same text stay together."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from pipeline.config import Shares, Split
from pipeline.datasets.records import Record
from pipeline.datasets.rows import table_suffix
from pipeline.errors import GistmillError
from pipeline.files import files_under

# With fewer summarized documents than this, there is nothing to learn from, and all are tested.
LEAST_DOCUMENTS = 10


def only_table(path: Path) -> Path | None:
    files = [path] if path.is_file() else files_under(path)
    found = [file for file in files if table_suffix(file) and path in (file, file.parent)]
    if len(found) > 1:
        raise GistmillError(
            f"{path} has {len(found)} tables, and none is named after a split. Name them train.*, "
            f"validation.* and test.*, or give the path of one, such as {found[0]}."
        )
    return found[0] if found else None


def splits_of(records: Iterable[Record], shares: Shares) -> list[Split]:
    """Those that `assign` will fill. It reads no further than it must."""
    summarized = set()
    for record in filter(_is_pair, records):
        summarized.add(key_of(record, shares))
        if len(summarized) == LEAST_DOCUMENTS:
            return [split for split, share in shares.by_split().items() if share]
    return ["test"]


def assign(records: Iterable[Record], shares: Shares) -> dict[bytes, Split]:
    """The split of each document that has a summary. The others can only be tested."""
    keys = sorted({key_of(record, shares) for record in filter(_is_pair, records)})
    if len(keys) < LEAST_DOCUMENTS:
        return {}
    wanted = {split: share for split, share in shares.by_split().items() if share}
    sizes = {split: max(round(share * len(keys)), 1) for split, share in wanted.items()}
    sizes[max(sizes, key=sizes.__getitem__)] += len(keys) - sum(sizes.values())
    splits = (split for split, size in sizes.items() for _ in range(size))
    return dict(zip(keys, splits, strict=True))


def _is_pair(record: Record) -> bool:
    return bool(record.references and record.text)


def key_of(record: Record, shares: Shares) -> bytes:
    text = " ".join(record.text.lower().split())
    return hashlib.blake2b(f"{shares.seed}\0{text}".encode(), digest_size=12).digest()
