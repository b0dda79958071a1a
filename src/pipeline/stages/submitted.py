"""The config of a cluster's jobs. Each reads the files again, perhaps days after they changed."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pipeline.files import write_json

_COPY = "GISTMILL_SUBMITTED_CONFIG"


def as_submitted(config: Mapping[str, Any], is_main: bool, submits: bool) -> Mapping[str, Any]:
    """The main process keeps a copy of its config, which its jobs take in place of their own."""
    if not is_main and _COPY in os.environ:
        return dict(json.loads(Path(os.environ[_COPY]).read_bytes()))
    if is_main and submits:
        text = json.dumps(config, default=str)
        copy = Path(".snakemake/gistmill", f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.json")
        write_json(copy, json.loads(text))
        os.environ[_COPY] = str(copy.absolute())
    return config
