import pytest
import yaml

from pipeline.errors import GistmillError
from pipeline.files import BUNDLE
from pipeline.stages.shard_plan import ShardPlan
from tests.helpers import SAMPLE, plan_with, write_jsonl


def experiment(systems="lead", **dataset):
    experiments = [{"dataset": "mine", "systems": [systems]}]
    return yaml.safe_dump({"datasets": {"mine": dataset}, "experiments": experiments})


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("experiment: []", "top level: unknown key 'experiment'. Did you mean 'experiments'"),
        (
            "datasets: {sample_cnndm: {limits: 3}}",
            "datasets.sample_cnndm: unknown key .*Choices: format, path",
        ),
        ("datasets: {sample_cnndm: {limit: 3}}", "datasets.sample_cnndm.limit: expected a mapping"),
        ("datasets: {sample_cnndm: {limit: {test: 0}}}", "limit.test: .*greater than 0"),
        ("datasets: {sample_cnndm: {length: {words: 9}}}", "length: give either"),
        ("datasets: {sample_cnndm: {protocol: perl}}", "protocol: .*Choices: standard, longsumm"),
        ("datasets: {sample_cnndm: {paper_filter: true}}", "paper_filter: only .* newsroom"),
        ("datasets: {'=1+1': {format: table, path: x}}", r"datasets.=1\+1: a name starts"),
        ("datasets: {mine: {format: table}}", "datasets.mine.path: this key is required"),
        (experiment(format="csv", path="x"), "datasets.mine.format: .*Choices: cnndm, newsroom"),
        (
            experiment("leed", format="table", path="x"),
            "systems: unknown system 'leed'.*Choices: focused,",
        ),
        (experiment(format="table", path="nowhere"), "datasets.mine.path: nowhere does not exist"),
        (experiment(format="newsroom", path="nowhere"), "nowhere .* licence at https://lil.nlp"),
        (experiment(format="newsroom", path="x", download=True), "download: only .* licence"),
        (experiment(format="table", path=str(SAMPLE / "debatepedia")), "holds no table data"),
        (
            "experiments: [{dataset: other, systems: [lead]}]",
            "experiments.0.dataset: unknown data set",
        ),
        ("views: {given-cosine: {sorted: {ranker: bm25}}}", "ranker: .*Choices: cosine, coverage"),
        ("systems: {lead: {view: sessions}}", "systems.lead.view: lead reads only whole or sorted"),
        ("systems: {bart: {length: {words: 9}}}", "systems.bart.length: .*max_pieces"),
        ("systems: {lead: {decoding: {beams: 2}}}", "lead does not decode"),
        ("models: {bart-large-cnn: {pretrained: ./no/such}}", "pretrained: .* neither a folder"),
    ],
)
def test_a_wrong_config_names_the_key_and_the_choices(override, message):
    with pytest.raises(GistmillError, match=message):
        plan_with(override)


def test_a_test_split_alone_is_enough_except_for_lookup(tmp_path):
    write_jsonl(tmp_path / "test.jsonl", [{"text": "A."}])
    plan = plan_with(experiment(format="table", path=str(tmp_path)))
    assert list(plan.models.predictions("mine", "lead", "test").inputs) == ["view__documents"]
    with pytest.raises(GistmillError, match="no train split, which lookup needs"):
        plan_with(experiment("lookup", format="table", path=str(tmp_path)))


def test_unused_data_need_not_exist_and_null_removes_an_entry():
    plan = plan_with("datasets: {unused: {format: table, path: nowhere}, gone: null}")
    assert "unused" in plan.config.datasets and "gone" not in plan.config.datasets


def test_an_empty_catalogue_keeps_the_built_in_entries():
    assert plan_with("systems:").config == plan_with().config


def test_uses_reference_follows_from_the_chain():
    plan = plan_with("systems: {sorted-bart: {model: bart-large-cnn, view: reference-cosine}}")
    using = {system for system in plan.config.systems if plan.models.uses_reference(system)}
    assert using == {
        "oracle",
        "sorted-lead",
        "coverage-lead",
        "focused-reference",
        "qfas",
        "sorted-bart",
    }


def test_every_neural_shard_goes_to_the_gpu_partition():
    profile = yaml.safe_load((BUNDLE / "slurm/config.yaml").read_text())["set-resources"]
    neural = {rule.rule for rule in ShardPlan(plan_with()).rules if rule.is_neural}
    assert neural | {"train", "tune"} == set(profile)


def test_the_cpu_config_downloads_only_what_is_absent(tmp_path):
    (tmp_path / "newsroom").symlink_to(SAMPLE / "newsroom")
    (tmp_path / "cnndm").symlink_to(SAMPLE / "cnndm")
    plan = plan_with((BUNDLE / "config/cpu.yaml").read_text(), f"data_dir: {tmp_path}")
    assert plan.documents("cnndm", "test").inputs == {"fetched": []}
    receipt = str(tmp_path / "debatepedia" / "DOWNLOADED.json")
    assert plan.documents("debatepedia", "test").inputs == {"fetched": [receipt]}
    assert sorted(data.name for data in plan.downloads()) == [
        "cnndm",
        "debatepedia",
        "longsumm",
        "qmsum",
    ]
