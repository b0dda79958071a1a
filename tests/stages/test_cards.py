import subprocess
import sys

import pytest

from pipeline.stages.cards import visible_cards
from tests.workflow.project import news_project

JOB = """
import os, sys
from pipeline.stages.cards import claim_cards
with claim_cards(1):
    print(os.environ["CUDA_VISIBLE_DEVICES"], flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def two_cards(tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU 0: A'; echo 'GPU 1: B'")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)


@pytest.mark.parametrize(("setting", "cards"), [("3,1", ["3", "1"]), ("", []), ("-1", [])])
def test_the_users_choice_of_cards_is_kept(two_cards, monkeypatch, setting, cards):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", setting)
    assert visible_cards() == cards


def test_jobs_never_share_a_card_and_a_killed_one_frees_its_own(two_cards):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", JOB]
    with subprocess.Popen(command, **pipes) as first, subprocess.Popen(command, **pipes) as second:
        held = [job.stdout.readline() for job in (first, second)]
        assert sorted(held) == ["0\n", "1\n"]
        with subprocess.Popen(command, **pipes) as third:
            with pytest.raises(subprocess.TimeoutExpired):
                third.communicate(timeout=1.5)
            second.kill()
            assert third.communicate(timeout=30)[0] == held[1]


def test_the_workflow_leaves_cores_for_a_job_on_each_card(two_cards, tmp_path):
    planned = news_project(tmp_path, ["bart"]).attempt("--cores", 8, "--dry-run")
    assert "threads: 4" in planned.stdout + planned.stderr
