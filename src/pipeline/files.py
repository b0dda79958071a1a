"""Where gistmill's own files live, and how to write them whole or not at all."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# The Snakefile, configs and sample: inside the package in a wheel, above it in a checkout.
BUNDLE = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary name for a file or folder, which becomes `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        if temporary.is_dir():
            shutil.rmtree(temporary)
        else:
            temporary.unlink(missing_ok=True)


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """A folder of the user's cache, made by `build` on first use, by one process at a time."""
    from filelock import FileLock
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("GISTMILL_CACHE") or user_cache_path("gistmill")) / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                with atomic(folder) as temporary:
                    temporary.mkdir()
                    build(temporary)
    return folder


def files_under(folder: Path) -> list[Path]:
    """Every file in a folder and below it, sorted, without hidden ones and archive debris."""
    found: list[Path] = []
    visited = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        visited.add(Path(parent).resolve())
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__")) and Path(parent, name).resolve() not in visited
        )
        found += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    return found


def fingerprint(paths: Iterable[Path]) -> str:
    """A digest that changes when one of the files is added, removed, replaced or edited."""
    digest = hashlib.sha256()
    for path in paths:
        status = path.stat()
        digest.update(os.fsencode(f"{path}\0{status.st_size}\0{status.st_mtime_ns}\0"))
    return digest.hexdigest()[:16]


def write_json(path: Path, value: object) -> None:
    with atomic(path) as temporary:
        temporary.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")
