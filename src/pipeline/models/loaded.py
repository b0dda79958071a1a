"""The models that a process has loaded, so that many files or API calls need one loading."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pipeline.files import files_under, fingerprint

T = TypeVar("T")

_MOST_KEPT = 3  # as many as an ensemble has


def loaded(load: Callable[..., T], folder: Path, *arguments: Any) -> T:
    """What `load(folder, *arguments)` gives, from memory if the folder has not changed."""
    state = fingerprint(files_under(folder.resolve())), os.getpid()  # a fork loses its threads
    return cast(T, _kept(state, load, folder, *arguments))


@lru_cache(maxsize=_MOST_KEPT)
def _kept(_: object, load: Callable[..., object], *arguments: Any) -> object:
    return load(*arguments)
