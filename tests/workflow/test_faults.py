"""After a fault, the next run gives the same table or says what to do."""

import json
import os
import shutil
import signal
import subprocess
import time

import pyarrow.parquet as pq
import pytest

from tests.helpers import SAMPLE
from tests.workflow.project import TABLE, Project, news_project, tiny_bertsum, wait_for

PREDICTIONS = "results/predictions/news/lead/test.parquet"
slow = pytest.mark.slow


@pytest.fixture(scope="module")
def light(tmp_path_factory):
    project = news_project(tmp_path_factory.mktemp("light"), ["lead"])
    project.run()
    return project


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_bert, lexicon):
    config = tiny_bertsum(tiny_bert, updates=60, validate_every=10)
    project = news_project(tmp_path_factory.mktemp("trained"), ["lead", "qfas"], shards=2, **config)
    project.run()
    return project


def unbuilt(project, folder):
    own = project.copy(folder)
    shutil.rmtree(own.folder / "results")
    return own


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def assert_recovers(own, expected):
    refused = own.attempt()
    assert refused.returncode and "--unlock" in refused.stderr
    own.run("--unlock")
    own.run()
    assert own.table() == expected.table()
    assert not list((own.folder / "results").rglob("*.partial"))


@pytest.mark.parametrize(
    ("kind", "moment"),
    [
        ("light", "logs/documents/news/*.log"),
        *(
            pytest.param("trained", moment, marks=slow)
            for moment in [
                "logs/shards/records/*/*.log",
                "shards/documents/*/*/.*.partial",
                "logs/documents/*/*.log",
                "logs/shards/overlap/*/*/*.log",
                "logs/shards/queries/*/*/*/*.log",
                "logs/shards/sorted/*/*/*/*.log",
                "resume/*/*/*/update-000000020",
                "resume/*/*/*/finished",
                "logs/tuning/*/*.log",
                "shards/neural/predictions/*/*/*/.*.partial",
                "logs/shards/scores/*/*/*/*.log",
                "logs/table.log",
            ]
        ),
    ],
)
def test_a_run_that_was_killed_finishes_with_the_same_table(request, tmp_path, kind, moment):
    whole = request.getfixturevalue(kind)
    own = unbuilt(whole, tmp_path / "copy")
    running = own.start()
    wait_for(lambda: any((own.folder / "results").glob(moment)), running)
    os.killpg(running.pid, signal.SIGKILL)
    running.wait()
    assert_recovers(own, whole)


@slow
def test_no_job_outlives_snakemake(trained, tmp_path):
    own = unbuilt(trained, tmp_path / "copy")
    running = own.start()
    wait_for(lambda: any(own.folder.glob("results/resume/*/*/*/update-*0")), running)
    running.kill()
    running.wait()
    time.sleep(5)
    assert "training was stopped" in (own.folder / "results/logs/models/news/qfas.log").read_text()
    assert_recovers(own, trained)


@pytest.mark.parametrize(
    ("kind", "damaged"),
    [
        ("light", PREDICTIONS),
        ("light", TABLE),
        pytest.param("trained", "results/documents/news/train.parquet", marks=slow),
        pytest.param("trained", "results/models/news/qfas/decoder.safetensors", marks=slow),
        pytest.param("trained", "results/fetched/lexicon.json", marks=slow),
    ],
)
def test_a_truncated_result_is_made_again(request, tmp_path, kind, damaged):
    whole = request.getfixturevalue(kind)
    own = whole.copy(tmp_path / "copy")
    cut_short(own.folder / damaged)
    assert own.run("all", *["results/fetched/lexicon.json"] * ("fetched" in damaged))
    assert own.table() == whole.table()
    assert (own.folder / damaged).read_bytes() == (whole.folder / damaged).read_bytes()


def test_an_artifact_of_a_newer_format_is_refused_by_name(light, tmp_path):
    own = light.copy(tmp_path / "copy")
    table = pq.read_table(own.folder / PREDICTIONS)
    header = json.loads(table.schema.metadata[b"gistmill"]) | {"format_version": 99}
    newer = table.replace_schema_metadata({"gistmill": json.dumps(header)})
    pq.write_table(newer, own.folder / PREDICTIONS)
    result = own.attempt()
    assert result.returncode and f"{PREDICTIONS} has format version 99" in result.stderr
    assert "Traceback" not in result.stderr and not (own.folder / TABLE).exists()


def test_a_full_disk_is_named_and_the_next_run_finishes(light, tmp_path):
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    own = unbuilt(light, tmp_path / "copy")
    script = """
        mkdir results && mount -t tmpfs -o size=28k tmpfs results || exit
        "$@" 2>first.txt && exit 1
        mount -o remount,size=10m results && "$@" && cp results/tables/all.csv .
    """
    own.run(within=["unshare", "--mount", "bash", "-c", script, "bash"])
    first = (own.folder / "first.txt").read_text()
    assert "The disk is full" in first and "Traceback" not in first
    assert (own.folder / "all.csv").read_text() == light.table()


def test_odd_paths_and_names_stay_text(light, tmp_path):
    odd = """it's "a" $(touch made) `touch made` {x}"""
    folder = tmp_path / odd
    shutil.copytree(SAMPLE / "cnndm", folder / odd)
    dataset = light.config["datasets"]["news"] | {"path": odd}
    own = Project(folder, light.config | {"datasets": {"news": dataset}})
    own.run()
    assert own.table() == light.table() and not list(tmp_path.rglob("made"))
    refused = own.attempt(change=json.dumps({"systems": {odd: {"model": "lead"}}}))
    assert refused.returncode and "Traceback" not in refused.stderr


@slow
def test_two_runs_fill_one_cache(tmp_path, tiny_bart, monkeypatch):
    monkeypatch.setenv("GISTMILL_CACHE", str(tmp_path / "cache"))
    models = {"bart-large-cnn": {"pretrained": str(tiny_bart)}}
    first, second = (news_project(tmp_path / name, ["bart"], models=models) for name in "ab")
    assert [run.wait() for run in [first.start(), second.start()]] == [0, 0]
    assert first.table() == second.table()

    (converted,) = (tmp_path / "cache").rglob("model.bin")
    cut_short(converted)
    first.run("--forcerun", "predict_neural_shard")
    assert first.table() == second.table()
