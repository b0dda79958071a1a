"""Where gistmill's own files live, and how to write them whole or not at all."""

import glob
import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# The Snakefile, configs and sample: inside the package in a wheel, above it in a checkout.
BUNDLE = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]
RESULTS = Path("results")
OWN_CONFIG = Path("gistmill.yaml")  # what `gistmill init` writes


@contextmanager
def scratch(path: Path) -> Iterator[Path]:
    """Yield a hidden name beside `path`, and remove whatever has that name afterwards."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        yield temporary
    finally:
        _remove(temporary)


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary name for a file or folder, which becomes `path` if all goes well."""
    with scratch(path) as temporary:
        yield temporary
        # After a power cut, a renamed file may otherwise be there without its content.
        for file in filter(Path.is_file, [temporary, *temporary.rglob("*")]):
            with file.open("rb") as written:
                os.fsync(written.fileno())
        temporary.replace(path)


def discard(path: Path) -> None:
    """Remove a folder so that a kill cannot leave a part of it under its name."""
    with scratch(path) as temporary:
        path.replace(temporary)


def clear_leftovers(path: Path) -> None:
    """Remove what killed writers of `path` left. Only its one writer may call this."""
    for leftover in path.parent.glob(f".*{glob.escape(path.name)}.????????.partial*"):
        if leftover.name.lstrip(".").startswith(f"{path.name}."):
            _remove(leftover)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def link_folder(source: Path, destination: Path, *left_out: str) -> None:
    """A copy that takes no space, where the file system has hard links."""

    def link(file: str, copy: str) -> None:
        try:
            os.link(file, copy)
        except OSError:
            shutil.copy2(file, copy)

    with atomic(destination) as temporary:
        shutil.copytree(
            source, temporary, copy_function=link, ignore=shutil.ignore_patterns(*left_out)
        )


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


def write_text(path: Path, text: str) -> None:
    with atomic(path) as temporary:
        temporary.write_text(text, encoding="utf-8", errors="replace", newline="")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2) + "\n")
