"""A checkpoint's plain settings, which stand beside its safetensors files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel
from safetensors import SafetensorError, safe_open

from pipeline import __version__, tables
from pipeline.config import Decoding, Model, View
from pipeline.errors import GistmillError
from pipeline.files import write_json
from pipeline.progress import log

FORMAT_VERSION = 1
SETTINGS_FILE, HISTORY_FILE = "checkpoint.json", "training.parquet"


class Checkpoint(BaseModel):
    model: Model
    view: View  # what `model.view` stood for
    seed: int
    update: int = 0
    decoding: Decoding  # the limits that the training data gave
    counts: dict[str, int] = {}
    versions: dict[str, str] = {}

    def write(self, folder: Path) -> None:
        libraries = {name: version(name) for name in ("torch", "transformers")}
        settings = self.model_dump(mode="json", exclude_none=True)
        settings["versions"] = {"gistmill": __version__, **libraries}
        write_json(folder / SETTINGS_FILE, {"format_version": FORMAT_VERSION, **settings})

    def decoding_with(self, overrides: Decoding) -> Decoding:
        longest = self.counts.get("longest target", 0)
        if longest and (overrides.min_pieces or 0) > longest:
            log.warning(
                f"decoding.min_pieces is {overrides.min_pieces}, but the model was trained on no "
                f"summary longer than {longest} pieces; see training.target_pieces"
            )
        if (overrides.max_pieces or 0) > longest > 0 and self.counts.get("targets cut"):
            log.warning(
                f"decoding.max_pieces is {overrides.max_pieces}, but training cut its summaries "
                f"to {longest} pieces, so the model will seldom write more"
            )
        merged = self.decoding.plain() | overrides.plain()
        if overrides.max_pieces is None:  # a limit that the user set beats one from the data
            merged["max_pieces"] = max(merged["max_pieces"], merged["min_pieces"])
        return Decoding(**merged)


def read_checkpoint(folder: Path) -> Checkpoint:
    path = folder / SETTINGS_FILE
    if not path.is_file():
        raise GistmillError(f"{folder} is not a checkpoint: it has no {SETTINGS_FILE}")
    try:
        settings = json.loads(path.read_text(encoding="utf-8"))
        if settings["format_version"] > FORMAT_VERSION:
            raise GistmillError(
                f"{folder} has checkpoint format {settings['format_version']}, and this gistmill "
                f"reads up to {FORMAT_VERSION}. Upgrade gistmill."
            )
        return Checkpoint.model_validate(settings)
    except (ValueError, KeyError, TypeError) as error:
        raise GistmillError(f"{path} is damaged: {error}") from None


def is_damaged(folder: Path) -> bool:
    """Whether one of its files was cut short. Only their headers are read."""
    try:
        for path in {folder / SETTINGS_FILE, *folder.rglob("*.json")}:
            json.loads(path.read_bytes())
        for path in folder.rglob("*.safetensors"):
            safe_open(path, "numpy")
    except (FileNotFoundError, ValueError, SafetensorError):
        return True
    return any(map(tables.is_damaged, folder.glob("*.parquet")))


@contextmanager
def opening(folder: Path) -> Iterator[Checkpoint]:
    """Yield the settings, and explain a failure to load the weights."""
    checkpoint = read_checkpoint(folder)
    try:
        yield checkpoint
    except (GistmillError, OSError, ValueError, RuntimeError, SafetensorError) as error:
        made_with = ", ".join(f"{name} {number}" for name, number in checkpoint.versions.items())
        raise GistmillError(
            f"the checkpoint {folder} cannot be loaded: {error}. It was made with {made_with}; "
            f"transformers {version('transformers')} is installed."
        ) from error
