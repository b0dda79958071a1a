"""Exactly which jobs run after each change."""

import shutil

import pytest

from tests.helpers import SAMPLE
from tests.workflow.project import TABLE, news_project, tiny_bertsum

TRAINING = {"models/news/qfas", "tuning/news/qfas"}


def onward(system, dataset="news", neural=False):
    """A system's predictions, and all that follows them."""
    own = f"{dataset}/{system}/test"
    shards = {f"shards/neural/predictions/{own}/1-of-1"} if neural else set()
    return {f"predictions/{own}", f"scores/{own}", "table", "report"} | shards


@pytest.fixture(scope="module")
def project(tmp_path_factory, tiny_bert, lexicon):
    folder = tmp_path_factory.mktemp("reruns")
    project = news_project(folder, ["lead", "qfas"], **tiny_bertsum(tiny_bert))
    shutil.copytree(SAMPLE / "newsroom", folder / "other")
    project.config["datasets"]["other"] = {"format": "newsroom", "path": "other"}
    project.config["experiments"].append({"dataset": "other", "systems": ["lead"]})
    assert project.run() >= TRAINING
    return project


@pytest.mark.parametrize(
    "change", ["", "hardware: {devices: 2, pass_pieces: 99}", "systems: {unused: {model: lead}}"]
)
def test_nothing_runs_unless_a_result_would_change(project, change):
    assert project.planned(change=change) == set()


def test_the_beam_size_reruns_that_system_and_no_training(project):
    planned = project.planned(change="systems: {qfas: {decoding: {beams: 2}}}")
    assert planned == onward("qfas", neural=True) | {"tuning/news/qfas"}


def test_a_training_setting_reruns_the_model_and_what_follows(project):
    planned = project.planned(change="models: {qfas: {training: {updates: 7}}}")
    assert planned == onward("qfas", neural=True) | TRAINING


def test_a_source_file_reruns_that_data_set_alone(project, tmp_path):
    own = project.copy(tmp_path / "copy")
    source = own.folder / "other/test.jsonl"
    source.write_text("".join(source.read_text().splitlines(keepends=True)[1:]))
    assert own.run() == {"documents/other/test", "overlap/other/test"} | onward("lead", "other")
    assert "other,lead,all,5," in own.table() and "other,lead,all,6," in project.table()


def test_a_new_system_runs_alone(project):
    experiments = (
        "[{dataset: news, systems: [lead, qfas, oracle]}, {dataset: other, systems: [lead]}]"
    )
    assert project.planned(change=f"experiments: {experiments}") == onward("oracle")


def test_rouge_settings_rerun_only_scores(project):
    planned = project.planned(change="datasets: {other: {protocol: longsumm}}")
    assert planned == {"scores/other/lead/test", "table", "report"}


def test_a_stages_revision_reruns_it_and_what_follows(project, tmp_path, monkeypatch):
    raising = "from pipeline.stages.jobs import REVISIONS; REVISIONS['sorting'] += 1"
    (tmp_path / "sitecustomize.py").write_text(raising)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    sorting = {f"sorted/news/reference-cosine/{split}" for split in ("train", "validation", "test")}
    assert project.planned() == sorting | TRAINING | onward("qfas", neural=True)


def test_a_change_is_noticed_without_snakemakes_records(project, tmp_path):
    own = project.copy(tmp_path / "copy")
    shutil.rmtree(own.folder / ".snakemake")
    assert own.planned(change="datasets: {news: {length: {sentences: 1}}}") >= onward("lead")


def test_building_an_earlier_stage_takes_the_stale_table_away(project, tmp_path):
    own, change = project.copy(tmp_path / "copy"), "datasets: {news: {length: {sentences: 1}}}"
    assert own.run("predictions", change=change) == {"predictions/news/lead/test"}
    assert not (own.folder / TABLE).exists()


@pytest.mark.parametrize(
    ("target", "last_jobs"),
    [
        ("queries", {f"queries/news/reference/{split}" for split in ("train", "test")}),
        ("sorted", {f"sorted/news/reference-cosine/{split}" for split in ("validation", "test")}),
        ("sessions", {"sessions/other/sessions-704/test", "targets/other/sessions-704/train"}),
        ("models", {"models/news/qfas", "models/other/sbas-abstract"}),
        ("predictions", {"predictions/news/qfas/test", "predictions/other/sbas-abstract/test"}),
    ],
)
def test_a_named_target_builds_one_stage_of_all_experiments(project, target, last_jobs):
    experiments = "[{dataset: news, systems: [qfas]}, {dataset: other, systems: [sbas-abstract]}]"
    planned = project.planned(target, "--forceall", change=f"experiments: {experiments}")
    stages = ["queries", "sorted", "sessions", "models", "predictions", "scores", "table"]
    later = tuple(stages[stages.index(target) + 1 :])
    assert planned >= last_jobs and not [job for job in planned if job.startswith(later)]


def test_models_with_the_same_settings_share_one_checkpoint(project, tmp_path):
    own = project.copy(tmp_path / "copy")
    change = """
        views: {alias: {sorted: {query: reference, ranker: cosine}}}
        models: {again: {architecture: bertsum-abs, view: alias}}
        systems: {again: {model: again}}
        experiments: [{dataset: news, systems: [again, qfas]}]
    """
    assert own.run("models", change=change) == {"models/news/again"}
    first, second = (own.folder / "results/models/news" / name for name in ("qfas", "again"))
    assert (first / "decoder.safetensors").samefile(second / "decoder.safetensors")


def test_the_same_config_and_seed_give_the_same_table(project, tmp_path):
    own = project.copy(tmp_path / "copy")
    shutil.rmtree(own.folder / "results")
    own.run("--cores", 8)
    weights = "results/models/news/qfas/decoder.safetensors"
    assert own.table() == project.table()
    assert (own.folder / weights).read_bytes() == (project.folder / weights).read_bytes()


def test_the_workflow_passes_snakemakes_lint(project):
    assert project.attempt("--lint", "text").returncode == 0
