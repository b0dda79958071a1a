"""The whole workflow on the embedded sample, with tiny models in place of the published ones."""

import shutil

import pandas as pd
import pytest
import yaml
from rouge_score import rouge_scorer

import pipeline
from pipeline import tables
from tests.helpers import SAMPLE, command, rows_of

EXTRA_TARGETS = [
    "results/sessions/sample_longsumm/sessions/targets/test.parquet",
    "results/predictions/sample_longsumm/sbas-abstract/test.parquet",
    "results/queries/sample_debatepedia/document/validation.parquet",
    "results/predictions/sample_cnndm/bertsum-ext/test.parquet",
    "results/predictions/sample_cnndm/focused-tuned/test.parquet",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_bart, tiny_bert, lexicon):
    folder = tmp_path_factory.mktemp("a user's folder")
    (folder / "pipeline.py").write_text("raise SystemExit('a file of the user, not the package')")
    config = {
        "models": {
            "bart-large-cnn": {"pretrained": str(tiny_bart)},
            "focused": {"pretrained": str(tiny_bart)},
            "sbas-abstract": {"view": "sessions"},
        },
        "scales": {
            "demo": {
                "bertsum-abs": {"pretrained": str(tiny_bert)},
                "bertsum-ext": {"pretrained": str(tiny_bert)},
                "dgcnn": {"pretrained": str(tiny_bert)},
                "fine-tuned": {"pretrained": str(tiny_bart)},
                "focused-tuned": {"pretrained": str(tiny_bart)},
                "sbas-abstract": {"pretrained": str(tiny_bart)},
            }
        },
    }
    (folder / "tiny.yaml").write_text(yaml.safe_dump(config))
    result = command(
        "gistmill", "run", "all", *EXTRA_TARGETS, "--configfile", "tiny.yaml", cwd=folder
    )
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="module")
def table(folder):
    return (
        pd.read_csv(folder / "results/tables/all.csv")
        .set_index(["dataset", "system", "slice"])
        .sort_index()
    )


def test_the_table_has_the_public_columns(folder):
    kinds = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
    assert list(pd.read_csv(folder / "results/tables/all.csv")) == [
        *["dataset", "system", "slice", "n", "uses_reference", "mean_words"],
        *[f"{kind}_{measure}" for kind in kinds for measure in "prf"],
        *[f"{kind}_f_{end}" for kind in kinds for end in ("low", "high")],
        "signature",
    ]


def test_rows_say_how_they_were_made(table):
    using = set(table[table.uses_reference].index.get_level_values("system"))
    assert using == {"oracle", "sorted-lead", "coverage-lead", "qfas"}
    assert table.signature.str.contains("data:demonstration").all()
    assert table.loc["sample_longsumm"].signature.str.contains("protocol:longsumm|cut:600").all()
    assert "length:3-sentences" in table.signature["sample_cnndm", "lead", "all"]
    assert "-words" in table.signature["sample_longsumm", "lead", "all"]


def test_slices(table):
    assert table.n["sample_cnndm", "bart"].to_dict() == {"all": 5}
    assert table.n["sample_newsroom", "lead"].to_dict() == {
        "all": 6,
        "abstractive": 2,
        "mixed": 2,
        "extractive": 2,
    }
    lookup = table.loc["sample_debatepedia", "lookup"]
    assert lookup.n.to_dict() == {"all": 10, "seen": 4, "unseen": 6}
    assert lookup.rouge1_f["seen"] > 80 and lookup.rouge1_f["unseen"] < 20


@pytest.mark.parametrize("dataset", ["sample_cnndm", "sample_newsroom", "sample_debatepedia"])
def test_the_table_agrees_with_rouge_score_and_with_the_api(folder, table, dataset):
    predictions = folder / f"results/predictions/{dataset}/lead/test.parquet"
    documents = folder / f"results/documents/{dataset}/test.parquet"
    pairs = pd.read_parquet(predictions).merge(pd.read_parquet(documents), on="id")
    scorer = rouge_scorer.RougeScorer(tables.ROUGE_TYPES, use_stemmer=True)
    scores = [scorer.score_multi(row.references, row.summary) for row in pairs.itertuples()]
    for kind, measures in pipeline.score(predictions, documents).items():
        recall = 100 * sum(score[kind].recall for score in scores) / len(scores)
        assert table[f"{kind}_r"][dataset, "lead", "all"] == pytest.approx(recall, abs=1e-4)
        assert measures["recall"] == pytest.approx(recall)


def test_stages_can_be_asked_for_alone(folder):
    targets, predictions, queries, news = (rows_of(folder / path) for path in EXTRA_TARGETS[:4])
    assert [(row["id"], row["session"]) for row in targets if row["session"]] == [("4107", 1)]
    assert all(row["target"] for row in targets)
    assert [(row["pieces_cut"], len(set(row["places"]))) for row in predictions] == [
        (0, 1),
        (0, 1),
        (0, 2),
    ]
    learnt = tables.counts(folder / "results/models/sample_longsumm/sbas-abstract/training.parquet")
    sessions = tables.counts(folder / EXTRA_TARGETS[0].replace("test", "train"))
    assert learnt["examples"] == sessions["rows"] - sessions["empty"] > 0
    assert [len(row["query"].split()) for row in queries] == [5] * 6
    assert [len(row["sources"]) for row in news] == [3] * 5


def test_the_printed_table_marks_the_demonstration_and_the_reference(folder):
    printed = command("gistmill", "table", cwd=folder).stdout
    assert "sample_cnndm (DEMONSTRATION)" in printed
    assert "oracle*" in printed and "lookup*" not in printed


def test_a_second_run_has_nothing_to_do(folder):
    result = command("gistmill", "run", "--configfile", "tiny.yaml", cwd=folder)
    assert "Nothing to be done" in result.stderr


@pytest.mark.parametrize(
    ("dataset", "model", "system"),
    [
        ("cnndm", "bertsum-abs", None),
        ("cnndm", "qfas", None),
        ("cnndm", "qfas", "qfas-fair"),
        ("cnndm", "bertsum-ext", None),
        ("cnndm", "focused-tuned", None),
        ("longsumm", "dgcnn", None),
        ("longsumm", "sbas-abstract", None),
    ],
)
def test_a_copied_checkpoint_summarizes_as_it_did_here(folder, tmp_path, dataset, model, system):
    checkpoint = shutil.copytree(
        folder / f"results/models/sample_{dataset}/{model}", tmp_path / "m"
    )
    name = system or model.replace("dgcnn", "sbas-extract")
    there = rows_of(folder / f"results/predictions/sample_{dataset}/{name}/test.parquet")
    papers = (next(SAMPLE.glob(f"longsumm/papers/{row['id']}.*")) for row in there)
    files = SAMPLE / "cnndm/test.jsonl" if dataset == "cnndm" else papers
    here = pipeline.summarize(files, system=system, checkpoint=checkpoint)
    assert [own.summary for own in here] == [row["summary"] for row in there]
    assert {own.uses_reference for own in here} == {name == "qfas"}


def test_trained_systems_are_found_by_name_and_read_a_longer_text_whole(
    folder, monkeypatch, caplog
):
    monkeypatch.chdir(folder)
    there = rows_of(folder / "results/predictions/sample_longsumm/sbas-ensemble/test.parquet")
    papers = [next(SAMPLE.glob(f"longsumm/papers/{row['id']}.*")) for row in there]
    here = pipeline.summarize(papers, system="sbas-ensemble", config="tiny.yaml")
    assert [own.summary for own in here] == [row["summary"] for row in there]
    (long,) = pipeline.summarize(text="The man saw the big river. " * 300, system="bertsum-abs")
    assert len(long.sentences) > 10 and "unread" not in caplog.text


def test_the_report_has_training_curves_and_sets_published_figures_apart(folder):
    report = (folder / "results/report.html").read_text()
    assert report.count("<polyline") == 7
    assert report.count("Published figures: not comparable") == 4
