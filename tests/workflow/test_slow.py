"""What `make test-all` adds: the real BART, and the wheel."""

import subprocess
import sys
import zipfile

import pandas as pd
import pytest

from pipeline.files import BUNDLE
from tests.helpers import command

pytestmark = pytest.mark.slow


def test_the_default_run_with_the_real_bart(tmp_path, cache, monkeypatch):
    monkeypatch.setenv("GISTMILL_CACHE", cache[1] or "")
    result = command("gistmill", "run", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    bart = pd.read_csv(tmp_path / "results/tables/all.csv").query("system == 'bart'").iloc[0]
    assert bart.rouge1_f > 25 and 40 < bart.mean_words < 100


def test_the_wheel_carries_the_workflow(tmp_path, monkeypatch):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, BUNDLE],
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    result = command(
        "gistmill", "run", "results/scores/sample_cnndm/lead/test.parquet", cwd=tmp_path
    )
    assert result.returncode == 0, result.stderr
    assert str(tmp_path / "site/pipeline/bundle/Snakefile") in result.stderr
