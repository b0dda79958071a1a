import shutil

import pytest

from pipeline.config import Model, View
from pipeline.errors import GistmillError
from pipeline.files import BUNDLE
from pipeline.models.checkpoints import read_checkpoint
from tests.helpers import SAMPLE, STORED, plan_with, write_jsonl

NEWS = "experiments: [{dataset: sample_cnndm, systems: [qfas]}]"


def trained(plan, model="qfas", dataset="sample_cnndm"):
    return Model(**plan.models.training(dataset, model).settings["model"])


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("models: {qfas: {training: {rat: 1}}}", "qfas.training: unknown key 'rat'. Did you mean"),
        ("models: {bart-large-cnn: {training: {}}}", "training: .* takes none; use fine-tuned"),
        ("models: {qfas: {query: given}}", "qfas.query: the bertsum-abs architecture takes none"),
        ("models: {qfas: {view: sorted}}", "models.qfas.view: unknown view"),
        ("models: {qfas: {checkpoint: nowhere}}", "checkpoint: nowhere is not a checkpoint"),
        ("models: {qfas: {checkpoint: x, pretrained: y}}", "pretrained: a checkpoint is used as"),
        (f"models: {{qfas: {{checkpoint: '{STORED}/fine-tuned'}}}}", "holds a fine-tuned model"),
        ("models: {qfas: {checkpoint: results/models/a/b}}", "Copy it out of results/"),
        ("models: {qfas: {training: {schedule: linear}}}", "noam .* set encoder_rate and rate too"),
        ("systems: {qfas: {query: given}}", "qfas.query: .* use a sorted view"),
        ("systems: {sbas-ensemble: {ensemble: {extractor: x}}}", "ensemble: unknown system 'x'"),
        (
            "systems: {sbas-ensemble: {ensemble: {extractor: sbas-ensemble}}}",
            "cannot be part of one",
        ),
        (
            "systems: {sbas-ensemble: {ensemble: {recall: false}, length: {words: 9}}}",
            "the step `recall`",
        ),
        ("systems: {mine: {model: ensemble}}", "mine.ensemble: .* needs an extractor"),
        ("systems: {lead: {picking: {}}}", "lead.picking: lead takes none"),
        ("datasets: {sample_cnndm: {word_list: words}}", "it needs `clean_as_papers: true`"),
        ("scales: {small: {bertsum: {}}}", "scales.small: unknown architecture 'bertsum'"),
        (
            "experiments: [{dataset: sample_cnndm, systems: [qfas]},"
            " {dataset: sample_cnndm, systems: [qfas-fair], scale: demo}]",
            "qfas is trained on sample_cnndm at the scales demo and small",
        ),
    ],
)
def test_a_wrong_config_names_the_key(override, message):
    with pytest.raises(GistmillError, match=message):
        plan_with(override)


def test_the_scale_is_small_unless_set_and_a_models_own_settings_win():
    assert trained(plan_with()).training.updates == 40
    small = trained(plan_with(NEWS))
    own = trained(plan_with(NEWS, "models: {qfas: {pretrained: a/b, training: {updates: 7}}}"))
    assert small.training.updates > 1000 and own.pretrained == "a/b"
    assert own.training == small.training.model_copy(update={"updates": 7})


def test_a_model_can_set_one_rate_and_lift_limits():
    keys = "{rate: 0.1, patience: null, batch: {pieces: null, examples: 64}}"
    own = trained(plan_with(NEWS, f"models: {{qfas: {{training: {keys}}}}}")).training
    assert (own.rate, own.rate_width, own.encoder_rate_width) == (0.1, None, 128)
    assert (own.patience, own.batch.plain()) == (None, {"examples": 64})


def test_adding_seeds_keeps_the_model_that_is_there():
    more = "{dataset: sample_cnndm, systems: [qfas], seeds: [2, 1]}"
    plan = plan_with(f"experiments: [{more}, {{dataset: sample_cnndm, systems: [qfas]}}]")
    assert plan.models.runs("sample_cnndm", "qfas")[0] == ["qfas", "qfas@1", "qfas@2"]
    assert plan.models.training("sample_cnndm", "qfas") == plan_with(NEWS).models.training(
        "sample_cnndm", "qfas"
    )


def test_a_checkpoint_brings_its_view_and_claims_no_scale(tmp_path):
    folder = shutil.copytree(STORED / "bertsum-abs", tmp_path / "kept")
    view = View(sorted={"query": "reference", "ranker": "coverage"})
    read_checkpoint(folder).model_copy(update={"view": view}).write(folder)
    kept = f"models: {{bertsum-abs: {{checkpoint: '{folder}'}}}}"
    plan = plan_with(kept, "views: {reference-coverage: {sorted: {query: document}}}")
    assert plan.config.views[plan.config.view_of("bertsum-abs")] == view
    assert plan.models.uses_reference("bertsum-abs")
    assert plan.models.runs("sample_cnndm", "bertsum-abs")[1]["scale"] is None


def papers_plan():
    return plan_with((BUNDLE / "config/papers.yaml").read_text(), f"data_dir: {SAMPLE}")


def test_the_papers_config_has_the_second_papers_recipe():
    plan = papers_plan()
    extractor, abstractor = (trained(plan, name, "longsumm") for name in ("dgcnn", "sbas-abstract"))
    assert (extractor.pretrained, extractor.dgcnn.plain()) == (
        "FacebookAI/roberta-large",
        {
            "width": 512,
            "dilations": [1, 2, 4, 8, 16, 1, 1],
            "dropout": 0.1,
            "max_sentences": 400,
            "cues": False,
        },
    )
    assert (abstractor.pretrained, abstractor.view) == ("google/pegasus-arxiv", "sessions")
    recipes = [
        (m.training.epochs, m.training.batch.examples, m.training.rate)
        for m in (extractor, abstractor)
    ]
    assert recipes == [(20, 32, 0.001), (20, 8, 2e-5)]
    assert trained(plan, "bigbird-roberta", "longsumm").training == abstractor.training


def test_only_the_papers_config_leaves_part_of_a_paper_unread():
    plan = plan_with(
        "experiments: [{dataset: sample_longsumm, systems: [sbas-ensemble], scale: full}]"
    )
    assert trained(plan, "dgcnn", "sample_longsumm").dgcnn.max_sentences is None
    assert (
        "overflow"
        not in plan.models.predictions("sample_longsumm", "sbas-abstract", "test").settings[
            "decoding"
        ]
    )


def test_vectors_depend_on_the_encoder_alone():
    def vectors(*overrides):
        models = plan_with(*overrides).models
        path = models.training("sample_longsumm", "dgcnn").inputs["train__vectors"]
        return path, models.vectors("sample_longsumm", path.split("/")[3], "train")

    assert vectors() == vectors("models: {dgcnn: {dgcnn: {width: 8}, training: {rate: 0.1}}}")
    assert vectors()[0] != vectors("models: {dgcnn: {pretrained: a/b}}")[0]


def test_an_ensemble_reads_its_parts_stored_predictions_seed_by_seed():
    models = plan_with(
        "systems: {sbas-ensemble: {ensemble: {abstractor: bart}},"
        " cheat: {model: ensemble, ensemble: {extractor: oracle}}}",
        "experiments: [{dataset: sample_longsumm, systems: [sbas-ensemble], seeds: [3, 4]}]",
    ).models
    runs = models.runs("sample_longsumm", "sbas-ensemble")[0]
    parts = [
        [
            models.predictions("sample_longsumm", run, "test").inputs[f"view__{role}"].split("/")[3]
            for role in ("abstractor", "extractor")
        ]
        for run in runs
    ]
    assert parts == [["bart", "sbas-extract"], ["bart", "sbas-extract@4"]]
    assert models.training("sample_longsumm", "dgcnn").settings["seed"] == 3
    assert models.uses_reference("cheat") and not models.uses_reference("sbas-ensemble")


def test_the_papers_config_has_the_first_papers_recipe():
    plan = papers_plan()
    for dataset in ("cnndm", "newsroom_abstractive", "newsroom_mixed", "debatepedia"):
        model = trained(plan, dataset=dataset)
        own, decoder = model.training, model.bertsum
        assert (model.pretrained, model.view) == (
            "google-bert/bert-base-uncased",
            "reference-cosine",
        )
        assert (decoder.layers, decoder.heads, decoder.feed_forward) == (6, 8, 2048)
        assert (own.updates, own.schedule, own.label_smoothing) == (200_000, "noam", 0.1)
        assert (own.encoder_rate, own.encoder_warmup) == (0.002, 20_000)
        assert (own.rate, own.warmup, own.clip_norm, own.weight_decay) == (0.1, 10_000, 0, 0)
    decoding = plan.models.predictions("cnndm", "qfas", "test").settings["decoding"]
    assert decoding == {"min_pieces": 50, "max_pieces": 200}


def test_training_and_tuning_never_read_the_test_split():
    models = plan_with().models
    jobs = [models.training("sample_cnndm", "qfas"), models.tuning("sample_cnndm", "qfas")]
    jobs += [models.training("sample_longsumm", name) for name in ("dgcnn", "sbas-abstract")]
    assert not [path for job in jobs for path in job.inputs.values() if "test" in path]


def test_a_length_penalty_that_is_set_is_not_tuned():
    def inputs(*overrides):
        return plan_with(*overrides).models.predictions("sample_cnndm", "qfas", "test").inputs

    assert "tuning" in inputs()
    assert "tuning" not in inputs("systems: {qfas: {decoding: {length_penalty: 0.8}}}")


def test_a_reference_query_in_the_input_counts_as_using_the_reference():
    models = plan_with(
        "models: {told: {architecture: fine-tuned, query: reference}}",
        "systems: {told: {model: told}, asked: {model: told, query: given}}",
    ).models
    assert models.uses_reference("told") and not models.uses_reference("asked")
    assert "/given/" in models.predictions("sample_cnndm", "asked", "test").inputs["view__queries"]


def test_training_needs_a_training_split_but_no_validation_split(tmp_path):
    write_jsonl(tmp_path / "test.jsonl", [{"text": "A."}])
    config = f"datasets: {{sample_cnndm: {{format: table, path: '{tmp_path}'}}}}"
    with pytest.raises(GistmillError, match="no train split, which qfas needs"):
        plan_with(NEWS, config)
    write_jsonl(tmp_path / "train.jsonl", [{"text": "A."}])
    models = plan_with(NEWS, config).models
    assert not [key for key in models.training("sample_cnndm", "qfas").inputs if "valid" in key]
    assert "tuning" not in models.predictions("sample_cnndm", "qfas", "test").inputs
