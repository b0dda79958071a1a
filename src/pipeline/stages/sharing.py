"""Stage: another model's checkpoint, for a model with the same training settings and data."""

from pathlib import Path

from pipeline.files import discard, link_folder
from pipeline.models.uses import USES
from pipeline.progress import log


def run(*, trained: Path, trained_work: Path, work: Path, checkpoint: Path) -> None:
    link_folder(trained, checkpoint, USES)
    # So that this model need not be trained if the other's settings change.
    for finished in trained_work.glob("*/finished"):
        for earlier in work.glob("*/finished"):
            discard(earlier.parent)
        link_folder(finished, work / finished.relative_to(trained_work))
    log.info(f"the same as {trained}")
