"""The package as users install it, in a new environment outside the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig

import pandas as pd
import pytest

from pipeline.files import BUNDLE
from tests import pdfs

PACKAGED = "src workflow profiles slurm config sample Snakefile pyproject.toml README.md LICENSE"


def call(*command, cwd=None):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def wheel(folder):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, BUNDLE)
    return next(folder.glob("*.whl"))


def git_url(folder):
    for name in PACKAGED.split():
        (shutil.copytree if (BUNDLE / name).is_dir() else shutil.copy)(BUNDLE / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-C", folder]
    for step in (["init"], ["add", "."], ["commit", "-m", "A copy"]):
        call(*git, *step)
    return f"git+{folder.as_uri()}"


def assert_summarizes_a_pdf(gistmill, folder):
    pdfs.write(folder / "paper.pdf", pdfs.flow([("1 Introduction", pdfs.prose(1, 30))]))
    summary = json.loads(call(gistmill, "summarize", "paper.pdf", "--format", "jsonl", cwd=folder))
    assert summary["sentences"][0]["sources"][0]["page"] == 1


def test_the_wheel_runs_a_tiny_experiment(tmp_path, monkeypatch, real_bart):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    call(sys.executable, "-m", "venv", "--without-pip", env := tmp_path / "env")
    pip = [sys.executable, "-m", "pip", "--python", env / "bin/python"]
    call(*pip, "install", "--no-deps", wheel(tmp_path))
    # This lends the other packages, and not the checkout: a folder's own .pth files are not read.
    (next(env.glob("lib/*/site-packages")) / "lent.pth").write_text(sysconfig.get_path("purelib"))

    call(gistmill := env / "bin/gistmill", "init", cwd=tmp_path)
    experiments = "experiments: [{dataset: sample_cnndm, systems: [focused-extract]}]"
    (tmp_path / "gistmill.yaml").write_text(experiments)
    output = call(gistmill, "run", cwd=tmp_path)
    assert "site-packages/pipeline/bundle/Snakefile" in output
    assert "focused" in (tmp_path / "results/report.html").read_text()
    assert_summarizes_a_pdf(gistmill, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_whole_installation_builds_the_samples_table(tmp_path, source, cache, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("GISTMILL_CACHE", cache[1] or "")
    (tmp_path / "source").mkdir()
    call(sys.executable, "-m", "venv", env := tmp_path / "env")
    call(env / "bin/pip", "install", "-c", BUNDLE / "constraints.txt", source(tmp_path / "source"))
    call(gistmill := env / "bin/gistmill", "run", cwd=tmp_path)
    table = pd.read_csv(tmp_path / "results/tables/all.csv")
    bart = table.query("system == 'bart'").iloc[0]
    assert bart.rouge1_f > 25 and 40 < bart.mean_words < 100
    assert_summarizes_a_pdf(gistmill, tmp_path)
    shutil.rmtree(env)  # gigabytes
