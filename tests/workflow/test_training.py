"""Training through the workflow, on documents whose summary is one of their sentences."""

import json
import random
import shutil

import pandas as pd
import pytest
import yaml

from pipeline import tables
from tests import tiny
from tests.helpers import command, rows_of, write_jsonl

TOPICS = ["river", "music", "doctor", "money", "horse", "winter"]
PREDICTIONS = "results/predictions/mine/{}/test.parquet"


def rows(count, seed):
    generator = random.Random(seed)
    for number in range(count):
        topics = generator.sample(TOPICS, 3)
        # The filler keeps documents from being near copies of each other.
        filler = " ".join(f"the {seed}x{number}x{n}" for n in range(12))
        text = " ".join(f"The {topic} was with the {topic}." for topic in topics)
        yield {"text": f"{text} And {filler}.", "summary": f"The {topics[1]}.", "query": topics[1]}


def run(folder, *targets):
    result = command("gistmill", "run", *targets, "--configfile", "my.yaml", cwd=folder)
    assert result.returncode == 0, result.stderr
    return result.stderr


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_bert, lexicon):
    folder = tmp_path_factory.mktemp("training")
    for seed, (split, count) in enumerate({"train": 120, "validation": 8, "test": 12}.items()):
        write_jsonl(folder / f"data/{split}.jsonl", rows(count, seed))
    leaked = (folder / "data/train.jsonl").read_text().splitlines(keepends=True)[:3]
    with (folder / "data/validation.jsonl").open("a") as file:
        file.writelines(leaked)
    model = tiny.bertsum_model(tiny_bert, updates=300, warmup=30, source_pieces=20)
    config = {
        "datasets": {"mine": {"format": "table", "path": "data", "length": {"sentences": 1}}},
        "scales": {"small": {"bertsum-abs": model.model_dump(exclude_unset=True)}},
        "experiments": [
            {"dataset": "mine", "systems": ["lead", "qfas"], "seeds": [0, 7]},
            {"dataset": "mine", "systems": ["qfas-fair"]},
        ],
    }
    small = config["scales"]["small"]["bertsum-abs"]
    del small["architecture"]
    small["training"] |= {"schedule": "linear", "batch": {"examples": 16}, "encoder_warmup": 30}
    (folder / "my.yaml").write_text(yaml.safe_dump(config))
    run(folder, "all", "results/survival/mine/qfas/test.parquet")
    return folder


def test_sorting_brings_the_answer_within_the_limit(folder):
    table = pd.read_csv(folder / "results/tables/all.csv").set_index("system")
    assert table.uses_reference.to_dict() == {"lead": False, "qfas": True, "qfas-fair": False}
    assert table.rouge1_f["qfas"] > 90 and table.rouge1_f["qfas-fair"] > 90
    assert (
        "scale:small" in table.signature["qfas"] and "source_pieces:20" in table.signature["qfas"]
    )
    counts = tables.counts(folder / "results/survival/mine/qfas/test.parquet")
    assert counts["survived"] == counts["oracle_sentences"] == 12


def test_each_seed_is_a_model_and_the_table_has_their_spread(folder):
    models = folder / "results/models/mine"
    assert sorted(path.name for path in models.iterdir()) == ["qfas", "qfas@7"]
    first, second = (rows_of(models / name / "training.parquet") for name in ("qfas", "qfas@7"))
    assert first[0]["loss"] != second[0]["loss"]
    table = pd.read_csv(folder / "results/tables/all.csv").set_index("system")
    assert table.seeds.to_dict() == {"lead": 1, "qfas": 2, "qfas-fair": 1}
    assert table.rouge1_f_sd.notna().tolist() == [False, True, False]
    assert "training_seeds:0+7" in table.signature["qfas"]
    assert "±" in command("gistmill", "table", cwd=folder).stdout


def test_only_unseen_validation_rows_choose_the_checkpoint_and_the_penalty(folder):
    checkpoint = json.loads((folder / "results/models/mine/qfas/checkpoint.json").read_text())
    tuning = folder / "results/tuning/mine/qfas.parquet"
    assert checkpoint["counts"]["validation examples"] == tables.counts(tuning)["documents"] == 8
    penalties = [row["length_penalty"] for row in rows_of(tuning)]
    (chosen,) = (row["length_penalty"] for row in rows_of(tuning) if row["chosen"])
    used = tables.describe(folder / PREDICTIONS.format("qfas"))["settings"]["decoding"]
    assert (min(penalties), max(penalties), used["length_penalty"]) == (0.6, 1.0, chosen)


def test_changing_test_references_changes_qfas_but_not_qfas_fair(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    changed = [row | {"summary": f"The {row['text'].split()[1]}."} for row in rows(12, 2)]
    write_jsonl(copy / "data/test.jsonl", changed)
    output = run(copy, PREDICTIONS.format("qfas"), PREDICTIONS.format("qfas-fair"))
    assert output.count("rule predict:") == 2 and "rule train:" not in output
    for system, same in (("qfas", False), ("qfas-fair", True)):
        before, after = (rows_of(place / PREDICTIONS.format(system)) for place in (folder, copy))
        assert (before == after) is same


def test_a_checkpoint_summarizes_elsewhere_with_no_training_split(folder, tmp_path):
    shutil.copytree(folder / "results/models/mine/qfas", tmp_path / "kept model")
    write_jsonl(tmp_path / "data/test.jsonl", rows(12, 2))
    config = {
        "datasets": {"mine": {"format": "table", "path": "data"}},
        "models": {"qfas": {"checkpoint": "kept model"}},
        "experiments": [{"dataset": "mine", "systems": ["qfas-fair"]}],
    }
    (tmp_path / "my.yaml").write_text(yaml.safe_dump(config))
    run(tmp_path)
    path = PREDICTIONS.format("qfas-fair")
    assert rows_of(tmp_path / path) == rows_of(folder / path)
    assert "checkpoint:kept model" in (tmp_path / "results/tables/all.csv").read_text()
