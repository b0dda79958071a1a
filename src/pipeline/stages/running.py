"""Running a stage: in one piece, as one shard, or to join its shards."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

from pydantic import validate_call

from pipeline.files import scratch
from pipeline.stages.shards import joining


def run_stage(
    stage: str,
    outputs: Mapping[str, Path],
    parts: Mapping[str, Sequence[str | Path]] | None = None,
    **arguments: Any,
) -> None:
    """`parts` has each output's shards. A stage is handed only the arguments that it names.

    A stage that takes a `shard` is always joined, even from one, so no result depends on how many.
    """
    module = import_module(f"pipeline.stages.{stage}")
    if "shard" in arguments or "shard" not in signature(module.run).parameters:
        _call(module.run, {**arguments, **outputs})
        return
    with ExitStack() as stack:
        if not parts:
            only = {name: stack.enter_context(scratch(path)) for name, path in outputs.items()}
            _call(module.run, arguments | only)
            parts = {name: [path] for name, path in only.items()}
        joined = {
            name: stack.enter_context(joining(list(map(Path, parts[name])), path))
            for name, path in outputs.items()
        }
        if hasattr(module, "conclude"):
            _call(module.conclude, arguments | joined)


def _call(function: Callable[..., None], arguments: Mapping[str, Any]) -> None:
    named = signature(function).parameters
    validate_call(function)(**{key: arguments[key] for key in named if key in arguments})
