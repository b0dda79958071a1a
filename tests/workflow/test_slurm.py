"""One tiny experiment on a real, one-node Slurm."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from pipeline.files import BUNDLE
from tests.workflow.project import news_project, tiny_bertsum

WITH_SLURM = Path(__file__).with_name("with-slurm")

# Once training has saved, this cancels it and edits the config, which later jobs must not notice.
# At the end it lists every job that was submitted.
SESSION = """
    "$@" & snakemake=$!
    until compgen -G 'results/resume/*/*/*/update-*[1-9]*' >/dev/null; do
        kill -0 $snakemake || exit; sleep 0.1
    done
    scancel --partition gpu
    echo 'seed: 5' >>my.yaml
    wait $snakemake || exit
    squeue --noheader --states all --sort i --Format \
        'Comment:200|,Partition:|,tres-per-job:|,MinMemory:|,TimeLimit:|,State:' >jobs.txt
"""


@pytest.fixture(scope="module")
def runs(tmp_path_factory, tiny_bert):
    if not all(shutil.which(name, path=f"{os.defpath}:/usr/sbin") for name in ("slurmd", "ip")):
        pytest.skip("Slurm is not installed; .ci/run says how to install it")
    if subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("the test cluster needs root")
    config = tiny_bertsum(tiny_bert, updates=120, validate_every=20)
    config["systems"] = {"bertsum-abs": {"decoding": {"length_penalty": 1}}}
    local = news_project(tmp_path_factory.mktemp("local"), ["lead", "bertsum-abs"], **config)
    shutil.copytree(BUNDLE / "slurm", local.folder / "slurm")
    cluster = local.copy(tmp_path_factory.mktemp("cluster") / "a user's folder")
    # One thread each, since a sum over more comes out differently in its last bits.
    local.run("--max-threads", 1)
    cluster.run(
        *["all", "results/survival/news/bertsum-abs/test.parquet", "--profile", "slurm"],
        *[
            "--max-threads",
            1,
            "--retries",
            1,
            "--latency-wait",
            5,
            "--slurm-init-seconds-before-status-checks",
            1,
        ],
        *["--seconds-between-status-checks", 2, "--config", "data_dir=$(touch made)"],
        within=[WITH_SLURM, "bash", "-c", SESSION, "bash"],
    )
    return local, cluster


@pytest.fixture(scope="module")
def jobs(runs):
    lines = (runs[1].folder / "jobs.txt").read_text().splitlines()
    fields = ([field.strip() for field in line.split("|")] for line in lines)
    return [(name.removeprefix("rule_").split("_wildcards")[0], *rest) for name, *rest in fields]


def test_the_table_is_that_of_a_local_run(runs):
    local, cluster = runs
    weights = "results/models/news/bertsum-abs/decoder.safetensors"
    assert cluster.table() == local.table()
    assert (cluster.folder / weights).read_bytes() == (local.folder / weights).read_bytes()


def test_no_shell_acts_on_a_setting_or_on_the_folders_name(runs, tmp_path):
    assert not (runs[1].folder / "made").exists()
    odd = runs[1].copy(tmp_path / "$(touch made)")
    result = odd.attempt("--profile", "slurm", "--forceall", within=[WITH_SLURM])
    assert result.returncode and "Rename the folder" in result.stderr


def test_only_neural_jobs_ask_for_a_gpu_and_small_steps_are_not_submitted(jobs):
    assert {(rule, partition, "gpu:1" in asked) for rule, partition, asked, *_ in jobs} == {
        ("train", "gpu", True),
        ("predict_neural_shard", "gpu", True),
        ("count_survivors", "cpu", False),
    }


def test_cancelled_training_resumes_with_more_memory_and_time(runs, jobs):
    assert [job[3:] for job in jobs if job[0] == "train"] == [
        ("10000M", "2:00:00", "CANCELLED"),
        ("20000M", "4:00:00", "COMPLETED"),
    ]
    log = runs[1].folder / "results/logs/models/news/bertsum-abs.log"
    assert "resuming after update" in log.read_text()
