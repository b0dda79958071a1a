"""The config of a cluster's jobs. Each would read the files again, perhaps after an edit."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pipeline.errors import GistmillError
from pipeline.files import BUNDLE, write_json

_COPY = "GISTMILL_SUBMITTED_CONFIG"


def as_submitted(config: Mapping[str, Any], workflow: Any) -> Mapping[str, Any]:
    """A submitted job takes the copy of the config in place of its own."""
    if workflow.remote_exec and _COPY in os.environ:
        return dict(json.loads(Path(os.environ[_COPY]).read_bytes()))
    return config


def prepare_submission(config: Mapping[str, Any], workflow: Any) -> None:
    _keep_from_the_shell(workflow)
    text = json.dumps(config, default=str)
    copy = Path(".snakemake/gistmill", f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.json")
    write_json(copy, json.loads(text))
    os.environ[_COPY] = str(copy.absolute())


def _keep_from_the_shell(workflow: Any) -> None:
    """Snakemake puts these in each job's command, where a shell expands $(...)."""
    workflow.config_settings.config_args = workflow.config_settings.configfiles = []
    for folder in (Path.cwd(), BUNDLE):
        if found := set("$`\\") & set(str(folder)):
            raise GistmillError(
                f"Snakemake cannot submit jobs from {folder}, since a shell would act on its "
                f"{min(found)}. Rename the folder."
            )
