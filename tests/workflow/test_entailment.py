"""The option `entailment`, with a tiny judge that entails everything or nothing."""

import shutil

import pytest
import torch
import transformers

from pipeline.config import Model
from pipeline.errors import GistmillError
from pipeline.evaluation.entailment import Judge
from tests.helpers import rows_of, write_jsonl
from tests.workflow.project import news_project


def judge(encoder, folder, labels):
    """It always answers with the first label."""
    shutil.copytree(encoder, folder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(
        encoder, id2label=dict(enumerate(labels))
    )
    model.classifier.bias.data = torch.tensor([99.0, 0])
    model.save_pretrained(folder)
    return Model(architecture="fine-tuned", pretrained=str(folder))


@pytest.mark.parametrize("labels", [("ENTAILMENT", "neutral"), ("neutral", "entailment")])
def test_only_written_sentences_are_judged_and_by_the_labels_name(tiny_bert, tmp_path, labels):
    document = ["The man said so.", "It was far. " * 40]
    found = Judge(judge(tiny_bert, tmp_path / "m", labels), 1)
    entailed = found.entailed([document[0], "It was far away."], document)
    assert entailed == [True, labels[0] == "ENTAILMENT"]


def test_another_kind_of_classifier_is_refused(tiny_bert, tmp_path):
    with pytest.raises(GistmillError, match="no label `entailment`, only good, bad"):
        Judge(judge(tiny_bert, tmp_path / "m", ("good", "bad")), 1)


def test_it_reaches_the_scores_and_the_report(tiny_bert, tmp_path):
    model = judge(tiny_bert, tmp_path / "m", ("neutral", "entailment"))
    project = news_project(tmp_path, ["other"], entailment=model.pretrained)
    project.config["systems"] = {"other": {"predictions": "other.jsonl"}}
    write_jsonl(tmp_path / "other.jsonl", [])
    project.run(documents := "results/documents/news/test.parquet")
    rows = rows_of(tmp_path / documents)
    summaries = [{"id": r["id"], "summary": f"{r['sentences'][1]}\nCows fly."} for r in rows]
    write_jsonl(tmp_path / "other.jsonl", summaries)
    project.run()
    scores = rows_of(tmp_path / "results/scores/news/other/test.parquet")
    assert {(row["sentences"], row["entailed_sentences"]) for row in scores} == {(2, 1)}
    assert '<td class="number">50.0</td>' in (tmp_path / "results/report.html").read_text()
