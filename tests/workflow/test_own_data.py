"""The workflow on a user's table, called through Snakemake itself."""

import json
import shutil

import pandas as pd
import pytest
import yaml

from pipeline.files import BUNDLE
from tests.helpers import SAMPLE, command, rows_of, write_jsonl

ROWS = [json.loads(line) for line in (SAMPLE / "cnndm/test.jsonl").read_text().splitlines()]
DATA = "it's {my} $(data)"


def snakemake(folder, systems, *arguments, dataset=()):
    config = {
        "datasets": {"mine": {"format": "table", "path": "{data_dir}", **dict(dataset)}},
        "experiments": [{"dataset": "mine", "systems": systems}],
    }
    (folder / "my.yaml").write_text(yaml.safe_dump(config))
    options = ["-s", BUNDLE / "Snakefile", "--cores", 2, "--configfile", "my.yaml"]
    return command("snakemake", *arguments, *options, "--config", f"data_dir={DATA}", cwd=folder)


def test_a_changed_reference_reaches_only_the_systems_that_say_so(tmp_path, lexicon):
    systems = ["lead", "textrank", "lookup", "coverage-lead-fair", "sorted-lead", "oracle"]
    write_jsonl(tmp_path / DATA / "train.jsonl", ROWS[3:])

    def predictions(references):
        rows = [{**row, "highlights": text} for row, text in zip(ROWS, references, strict=False)]
        write_jsonl(tmp_path / DATA / "test.jsonl", rows)
        result = snakemake(tmp_path, systems)
        assert result.returncode == 0, result.stderr
        return {
            name: rows_of(tmp_path / f"results/predictions/mine/{name}/test.parquet")
            for name in systems
        }

    before = predictions(row["highlights"] for row in ROWS[:3])
    after = predictions(row["article"][-150:] for row in ROWS[:3])
    table = pd.read_csv(tmp_path / "results/tables/all.csv")
    changed = {name for name in systems if before[name] != after[name]}
    assert changed == set(table.system[table.uses_reference]) == {"sorted-lead", "oracle"}


def test_a_test_split_alone_gives_three_sentences_and_counts_what_is_left_out(tmp_path):
    write_jsonl(tmp_path / DATA / "test.jsonl", [*ROWS, {"article": "No summary."}, {"id": "x"}])
    assert snakemake(tmp_path, ["lead"]).returncode == 0
    predictions = rows_of(tmp_path / "results/predictions/mine/lead/test.parquet")
    assert [row["summary"].count("\n") + 1 for row in predictions] == [3, 3, 3, 3, 3, 1]
    (row,) = pd.read_csv(tmp_path / "results/tables/all.csv").itertuples()
    assert row.n == 5 and "left_out:2" in row.signature and "demonstration" not in row.signature


@pytest.mark.parametrize(
    ("systems", "targets", "message"),
    [
        (["leed"], [], "experiments.0.systems: unknown system 'leed'"),
        (["lead"], ["results/documents/mine/train.parquet"], "has no train split"),
        (["lead"], ["results/sorted/mine/x/test.parquet"], "Choices: reference-cosine"),
    ],
)
def test_a_wrong_request_fails_before_any_job(tmp_path, systems, targets, message):
    write_jsonl(tmp_path / DATA / "test.jsonl", ROWS)
    result = snakemake(tmp_path, systems, *targets)
    assert result.returncode and message in result.stderr and "Traceback" not in result.stderr
    assert not (tmp_path / "results").exists()


def test_a_failed_jobs_cause_is_on_the_terminal_and_no_stale_table_remains(tmp_path):
    write_jsonl(tmp_path / DATA / "test.jsonl", ROWS)
    assert snakemake(tmp_path, ["lead"]).returncode == 0
    write_jsonl(tmp_path / DATA / "test.jsonl", [ROWS[0], "oops"])
    result = snakemake(tmp_path, ["lead"])
    cause = f"gistmill: {DATA}/test.jsonl, line 2: expected a JSON object"
    assert result.returncode and cause in result.stderr and "Traceback" not in result.stderr
    assert not (tmp_path / "results/tables/all.csv").exists()


def test_a_failed_download_is_explained_and_a_forced_one_spares_the_users_data(tmp_path):
    mirror = (tmp_path / "none").as_uri()
    dataset = {"format": "longsumm", "path": "my data", "download": True, "mirror": mirror}
    result = snakemake(tmp_path, ["lead"], dataset=dataset)
    assert result.returncode and "gistmill: " in result.stderr and "download_mine" in result.stderr

    shutil.copytree(SAMPLE / "longsumm", tmp_path / "my data", dirs_exist_ok=True)
    result = snakemake(tmp_path, ["lead"], "download_mine", "--forceall", dataset=dataset)
    assert result.returncode == 0, result.stderr
    assert len(list((tmp_path / "my data" / "papers").iterdir())) == 8
