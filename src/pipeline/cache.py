"""The user's cache of models, which several runs may fill at the same time."""

import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from pipeline.files import atomic, clear_leftovers, files_under, write_json

_SIZES = ".sizes.json"


def cache_root() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("GISTMILL_CACHE") or user_cache_path("gistmill"))


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """A folder made by `build`, by one process at a time, on first use or after damage."""
    from filelock import FileLock

    folder = cache_root() / name
    if not is_intact(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not is_intact(folder):
                clear_leftovers(folder)
                with atomic(folder) as temporary:
                    temporary.mkdir()
                    build(temporary)
                    write_json(temporary / _SIZES, _sizes(temporary))
                    shutil.rmtree(folder, ignore_errors=True)
    return folder


def is_intact(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / _SIZES).read_bytes()) == _sizes(folder))
    except (OSError, ValueError):
        return False


def _sizes(folder: Path) -> dict[str, int]:
    return {str(file.relative_to(folder)): file.stat().st_size for file in files_under(folder)}
