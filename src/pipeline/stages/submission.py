"""Stage: predictions as a submission to the LongSumm shared task."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from pipeline import tables
from pipeline.errors import GistmillError
from pipeline.files import atomic, write_json


def run(*, predictions: Path, dropped: Path, submission: Path, archive: Path) -> None:
    rows = tables.read(predictions, ["id", "summary"])
    summaries = {row["id"]: " ".join(row["summary"].split()) for row in rows}
    lacking = [f"{row['id']}: {row['detail']}" for row in tables.read(dropped)]
    lacking += [f"{id}: its summary is empty" for id, text in summaries.items() if not text]
    if lacking:
        raise GistmillError(
            "the official scorer refuses a submission that lacks a summary. " + "; ".join(lacking)
        )
    write_json(submission, summaries)
    with atomic(archive) as temporary, ZipFile(temporary, "w", ZIP_DEFLATED) as zipped:
        zipped.write(submission, submission.name)
