"""A run's checkpoints: the latest, to resume from, the best so far, and at last the result."""

import shutil
from pathlib import Path
from typing import Any

from pipeline import tables
from pipeline.errors import GistmillError
from pipeline.files import atomic, discard, link_folder
from pipeline.models.checkpoints import HISTORY_FILE, Checkpoint, is_damaged
from pipeline.models.learner import Learner
from pipeline.tables import Row
from pipeline.training.optimizers import OPTIMIZER_FILE, Optimizers


def best_update(history: list[Row]) -> int:
    """The update with the least validation loss or, with none measured, the last."""
    validated = [row for row in history if row["validation_loss"] is not None]
    if not validated:
        return len(history)
    return int(min(validated, key=lambda row: row["validation_loss"])["update"])


class Saves:
    def __init__(self, folder: Path, checkpoint: Checkpoint) -> None:
        self.folder, self._checkpoint = folder, checkpoint
        # Kept because Snakemake, if it dies before the job ends, deletes the output as incomplete.
        self.finished = folder / "finished"

    def at(self, update: int) -> Path:
        return self.folder / f"update-{update:09}"

    def latest(self) -> Path | None:
        return max(self._all(), default=None)

    def check(self) -> None:
        """A damaged result is dropped. Damaged saves are left to the user: one may be of use."""
        if self.finished.exists() and is_damaged(self.finished):
            discard(self.finished)
        for save in filter(is_damaged, self._all()):
            raise GistmillError(f"{save} is damaged. Delete {self.folder} to train anew.")

    def history(self) -> list[Row]:
        latest = self.latest()
        return list(tables.read(latest / HISTORY_FILE)) if latest else []

    def add(self, learner: Learner, optimizers: Optimizers | None, history: list[Row]) -> None:
        update = len(history)
        with atomic(self.at(update)) as temporary:
            temporary.mkdir()
            learner.save(temporary)
            if optimizers:
                optimizers.save(temporary)
            self._checkpoint.model_copy(update={"update": update}).write(temporary)
            self._write_history(temporary, history)
            for path in temporary.rglob("*.safetensors"):  # written for their owner alone
                shutil.copymode(temporary / HISTORY_FILE, path)
        for folder in set(self._all()) - {self.at(update), self.at(best_update(history))}:
            discard(folder)
        self._clear_leftovers()

    def finish(self) -> None:
        """Set aside the best checkpoint, without its optimiser and with the whole run's history."""
        history = self.history()
        with atomic(self.finished) as temporary:
            left_out = shutil.ignore_patterns(OPTIMIZER_FILE)
            shutil.copytree(self.at(best_update(history)), temporary, ignore=left_out)
            self._write_history(temporary, history)

    def export(self, destination: Path) -> None:
        """Put the result in its place, and drop the saves and the results that it supersedes."""
        link_folder(self.finished, destination)
        earlier = {path.parent for path in self.folder.parent.glob("*/finished")} - {self.folder}
        for folder in [*self._all(), *earlier]:
            discard(folder)
        self._clear_leftovers()

    def _all(self) -> list[Path]:
        return list(self.folder.glob("update-*"))

    def _clear_leftovers(self) -> None:
        """What a killed run was writing or removing."""
        for folder in self.folder.glob(".*.partial"):
            shutil.rmtree(folder, ignore_errors=True)

    def _write_history(self, folder: Path, history: list[Row]) -> None:
        settings: dict[str, Any] = self._checkpoint.model.plain() | {"seed": self._checkpoint.seed}
        with tables.write(folder / HISTORY_FILE, "training", settings) as out:
            for row in history:
                out.add(**row)
            out.counts.update(self._checkpoint.counts)
