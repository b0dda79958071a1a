"""Stage: a public data set, into the folder that the config names."""

from pathlib import Path

from pipeline.datasets import FORMATS
from pipeline.datasets.downloads import DOWNLOADS, download
from pipeline.files import write_json


def run(*, format: str, mirror: str | None, receipt: Path) -> None:
    if FORMATS[format].is_absent(receipt.parent):
        download(format, receipt.parent, mirror)
    source = DOWNLOADS[format]
    write_json(receipt, {"url": mirror or source.url, "revision": source.revision})
