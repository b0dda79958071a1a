import json
import subprocess
import sys
from pathlib import Path

import yaml

from pipeline import tables
from pipeline.config import Source
from pipeline.datasets import FORMATS
from pipeline.files import BUNDLE
from pipeline.stages.plan import Plan
from pipeline.stages.running import run_stage

SAMPLE = BUNDLE / "sample"
STORED = Path(__file__).parent / "stored" / "version_1"
BIN = Path(sys.executable).parent


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_records(format, path, split="test", **options):
    reader = FORMATS[format]
    source = Source(format=format, path=str(path), **options)
    return list(reader.read(reader.locate(path)[split], split, source))


def make_documents(format, path, out, split="test", limit=None, **options):
    """Run the documents stage, and return the path of its table and the dropped rows."""
    kept, dropped = out / f"{split}.parquet", out / f"{split}-dropped.parquet"
    source = Source(format=format, path=str(path), **options)
    outputs = {"documents": kept, "dropped": dropped}
    run_stage("documents", outputs, source=source, split=split, limit=limit)
    return kept, rows_of(dropped)


def rows_of(path):
    return list(tables.read(path))


def command(name, *arguments, cwd):
    return subprocess.run(
        [BIN / name, *map(str, arguments)], cwd=cwd, capture_output=True, text=True
    )


def plan_with(*overrides):
    from snakemake.utils import update_config

    config = yaml.safe_load((BUNDLE / "config/config.yaml").read_text())
    for override in overrides:
        update_config(config, yaml.safe_load(override))
    return Plan(config)
