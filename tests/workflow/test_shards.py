"""Any number of shards gives the same files."""

import json
import shutil

import pytest

from tests.helpers import SAMPLE, write_jsonl
from tests.workflow.project import Project, news_project


def artifacts(project):
    results = project.folder / "results"
    files = (path for path in results.rglob("*") if path.suffix in (".parquet", ".csv"))
    return {
        str(path.relative_to(results)): path.read_bytes()
        for path in files
        if path.name != "training.parquet"  # it has timings
    }


def assert_same_in_shards(whole, count, *targets):
    split = whole.copy(whole.folder.with_name("split"))
    whole.run("all", *targets)
    ran = split.run("all", *targets, change=f"shards: {count}")
    expected, found = artifacts(whole), artifacts(split)
    assert found.keys() == expected.keys()
    assert [name for name in expected if found[name] != expected[name]] == []
    return {job.split("/")[1] for job in ran if job.endswith(f"/{count}-of-{count}")}


def test_preparation_prediction_and_scoring_in_shards(tmp_path):
    whole = news_project(tmp_path / "whole", ["lookup"])
    rows = list(map(json.loads, (SAMPLE / "cnndm/test.jsonl").read_text().splitlines()))
    write_jsonl(whole.folder / "news/test.jsonl", [{"id": "empty"}, *rows, {"article": "Alone."}])
    sharded = assert_same_in_shards(whole, 2)
    assert sharded == {"documents", "overlap", "predictions", "scores"}


@pytest.mark.slow
def test_every_stage_with_more_shards_than_documents(tmp_path, tiny_bart, tiny_bert, lexicon):
    shutil.copytree(SAMPLE / "longsumm", tmp_path / "whole/papers")
    systems = ["sorted-lead", "textrank", "oracle", "sbas-ensemble"]
    config = {
        "datasets": {"papers": {"format": "longsumm", "path": "papers"}},
        "models": {
            "dgcnn": {"pretrained": str(tiny_bert)},
            "sbas-abstract": {"pretrained": str(tiny_bart)},
        },
        "experiments": [{"dataset": "papers", "systems": systems, "scale": "demo"}],
    }
    sharded = assert_same_in_shards(Project(tmp_path / "whole", config), 4)
    assert sharded >= {"queries", "sorted", "sessions", "labels", "neural"}


@pytest.mark.slow
def test_a_neural_model_whose_shards_each_have_work(tmp_path, tiny_bart):
    models = {"bart-large-cnn": {"pretrained": str(tiny_bart)}}
    whole = news_project(tmp_path / "whole", ["bart"], models=models)
    words = (SAMPLE / "debatepedia/train_content").read_text().split()
    texts = (" ".join(words[at : at + 20 + at % 50]) for at in range(400))
    write_jsonl(whole.folder / "news/test.jsonl", ({"text": t, "summary": t[:40]} for t in texts))
    assert "neural" in assert_same_in_shards(whole, 3)
