"""The files that `gistmill init` writes."""

import json
from pathlib import Path

from pipeline.errors import GistmillError
from pipeline.files import BUNDLE, OWN_CONFIG

_PROFILE = Path("slurm/config.yaml")
_EXAMPLE_PATH = "data/my_data.csv"


def write_project(data: str | None) -> list[str]:
    """Returns what to tell the user. No file of theirs is replaced."""
    if OWN_CONFIG.exists():
        raise GistmillError(f"{OWN_CONFIG} is already here. Edit it, or delete it to start anew.")
    config = (BUNDLE / "config/starter.yaml").read_text(encoding="utf-8")
    if data:
        config = config.replace(_EXAMPLE_PATH, json.dumps(data, ensure_ascii=False))
    files = {OWN_CONFIG: config, _PROFILE: (BUNDLE / _PROFILE).read_text(encoding="utf-8")}
    told = []
    for path, content in files.items():
        told.append(f"Kept your {path}." if path.exists() else f"Wrote {path}.")
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_text(content, encoding="utf-8")
    return [*told, f"{'Now' if data else f'Set `path` in {OWN_CONFIG}, and then'}: gistmill run"]
