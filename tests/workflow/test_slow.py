"""What `make test-all` adds: the real BART, the wheel, and a larger corpus."""

import subprocess
import sys
import zipfile

import pandas as pd
import pytest

from benchmarks import corpus, scale
from pipeline.files import BUNDLE
from tests.helpers import SAMPLE, command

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


def test_memory_is_level_when_the_corpus_grows(tmp_path, lexicon):
    real = corpus.real_articles(SAMPLE)
    small, large = (scale.measure(real, size, tmp_path / str(size)) for size in (5000, 25000))
    for stage, jobs in large.stages.items():
        before = max(job.megabytes for job in small.stages[stage])
        assert max(job.megabytes for job in jobs) < min(1.3 * before, 2000), stage
