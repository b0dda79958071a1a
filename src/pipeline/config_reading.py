"""From files and mappings to a config, with errors that name the key."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from pipeline.config import Columns, Config, merged
from pipeline.errors import GistmillError
from pipeline.files import BUNDLE

DEFAULT_CONFIG = BUNDLE / "config" / "config.yaml"
_CATALOGUES = ("datasets", "views", "models", "systems", "scales")


def parse_config(raw: Mapping[str, Any]) -> Config:
    # A catalogue whose entries are commented out is null, and Snakemake's merge lets that win.
    if emptied := [key for key in _CATALOGUES if key in raw and raw[key] is None]:
        defaults = read_config_file(DEFAULT_CONFIG)
        raw = {**raw, **{key: defaults[key] for key in emptied}}
    try:
        return Config.model_validate(raw)
    except ValidationError as error:
        raise config_error([_explain(problem) for problem in error.errors()]) from None


def parse_columns(given: Mapping[str, Any]) -> Columns:
    try:
        return Columns.model_validate(given)
    except ValidationError as error:
        raise GistmillError(f"columns: {_explain(error.errors()[0]).partition(': ')[2]}") from None


def load_config(file: Path | None) -> Config:
    """The default config with a user's file over it, as Snakemake merges them."""
    raw: dict[str, Any] = {}
    for path in filter(None, (DEFAULT_CONFIG, file)):
        raw = merged(raw, read_config_file(path))
    return parse_config(raw)


def read_config_file(path: Path) -> dict[str, Any]:
    try:
        raw = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except OSError as error:
        raise GistmillError(f"{path}: cannot be read ({error.strerror})") from None
    except yaml.YAMLError as error:
        raise GistmillError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(raw, dict):
        raise GistmillError(f"{path}: expected keys such as datasets and experiments")
    return raw


def config_error(problems: list[str]) -> GistmillError:
    return GistmillError("\n  ".join(["The config cannot be used:", *dict.fromkeys(problems)]))


def _explain(problem: Mapping[str, Any]) -> str:
    key = ".".join(str(part) for part in problem["loc"] if part != "[key]") or "top level"
    if problem["type"] == "value_error":
        return f"{key}: {problem['ctx']['error']}"
    if problem["type"] == "missing":
        return f"{key}: this key is required"
    if problem["type"] == "model_type":
        return f"{key}: expected a mapping such as {{key: value}}, not {problem['input']!r}"
    return f"{key}: {problem['msg']}, not {problem['input']!r}"
