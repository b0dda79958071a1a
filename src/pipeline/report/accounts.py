"""What became of a split's records."""

from collections import Counter
from itertools import islice
from typing import Any

from pipeline import tables
from pipeline.report.inputs import SplitFiles

_DROPPED_SHOWN = 20


def of_split(name: str, files: SplitFiles) -> dict[str, Any]:
    doubts = (row["doubt"] for row in tables.read(files.documents, ["doubt"]))
    return {
        "name": name,
        "kept": tables.row_count(files.documents),
        "doubts": Counter(filter(None, doubts)),
        "dropped": Counter(row["reason"] for row in tables.read(files.dropped, ["reason"])),
        "first_dropped": list(islice(tables.read(files.dropped), _DROPPED_SHOWN)),
        "file": files.dropped,
        "seen": tables.counts(files.overlap)["seen"] if files.overlap else None,
    }
