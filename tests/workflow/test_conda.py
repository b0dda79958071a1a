import shutil
import tomllib

import pytest
import yaml

from pipeline.files import BUNDLE
from tests.workflow.project import news_project, tiny_bertsum

NOT_IN_JOBS = ("markdown-it", "pandas", "python-docx", "snakemake", "trafilatura", "typer")


@pytest.mark.parametrize("name", ["cpu", "gpu"])
def test_an_environment_has_the_projects_packages_at_their_versions(name):
    project = tomllib.loads((BUNDLE / "pyproject.toml").read_text())["project"]
    wanted = {own for own in project["dependencies"] if not own.startswith((*NOT_IN_JOBS, "torch"))}
    listed = yaml.safe_load((BUNDLE / f"workflow/envs/{name}.yaml").read_text())["dependencies"]
    packages = {*listed[:-1], *listed[-1]["pip"]} - {"pip"}
    assert {
        own for own in packages if not own.startswith(("python=", "torch", "pytorch"))
    } == wanted


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("conda"), reason="conda is not installed")
@pytest.mark.parametrize("has_gpu", [False, True])
def test_the_environments_build_and_run(tmp_path, monkeypatch, tiny_bert, tiny_bart, has_gpu):
    if has_gpu:  # enough to make the workflow choose gpu.yaml
        (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU 0: A'")
        (tmp_path / "nvidia-smi").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    config = tiny_bertsum(tiny_bert) | {
        "models": {"bart-large-cnn": {"pretrained": str(tiny_bart)}}
    }
    project = news_project(tmp_path / "project", ["textrank", "bart", "qfas"], **config)
    project.run("--sdm", "conda")
    environments = project.folder / ".snakemake/conda"
    assert len(list(environments.glob("*/bin/python"))) == 1 + has_gpu
    assert project.table().count(",all,5,") == 3
    shutil.rmtree(environments)  # gigabytes
