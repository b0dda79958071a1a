"""The command and the Python API."""

import json

import pandas as pd
import pytest
from rouge_score import rouge_scorer

import pipeline
from tests.helpers import command, write_jsonl

PREDICTIONS = ["It stopped. The rain fell!", "A ferry"]
REFERENCES = ["The rain fell. It stopped at noon.", "The new ferries"]


def score_files(folder, predictions, references, suffix="txt"):
    for name, content in (("p", predictions), ("r", references)):
        (folder / f"{name}.{suffix}").write_bytes(content.encode())
    return pipeline.score(folder / f"p.{suffix}", str(folder / f"r.{suffix}"))


def test_the_command_prints_what_rouge_score_gives(tmp_path):
    score_files(tmp_path, "\n".join(PREDICTIONS), "\n".join(REFERENCES))
    result = command("gistmill", "score", "p.txt", "r.txt", "--format", "json", cwd=tmp_path)
    printed = json.loads(result.stdout)
    assert list(printed) == ["rouge1", "rouge2", "rougeL", "rougeLsum"]
    scorer = rouge_scorer.RougeScorer(list(printed), use_stemmer=True)
    first, second = (
        scorer.score(reference.replace(". ", "\n"), prediction.replace(". ", "\n"))
        for prediction, reference in zip(PREDICTIONS, REFERENCES, strict=True)
    )
    for kind, measures in printed.items():
        means = [50 * (a + b) for a, b in zip(first[kind], second[kind], strict=True)]
        assert measures == pytest.approx(
            dict(zip(["precision", "recall", "f1"], means, strict=True))
        )
    assert "n:2|gistmill:" in result.stderr


def test_bad_input_gets_a_message_and_no_traceback(tmp_path):
    result = command("gistmill", "score", "p.txt", "r.txt", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (
        1,
        "gistmill: p.txt: cannot be read (No such file or directory)\n",
    )


def test_spacing_and_windows_line_ends_change_nothing(tmp_path):
    messy = score_files(
        tmp_path, "\ufeff" + "\r\n\r\n".join(PREDICTIONS), "\n".join(REFERENCES) + "\n\n"
    )
    assert messy == pipeline.score(PREDICTIONS, REFERENCES)


@pytest.mark.parametrize("predictions", ["\nb\n", "a\n\n"])
def test_an_empty_prediction_scores_zero(tmp_path, predictions):
    assert score_files(tmp_path, predictions, "a\nb\n")["rouge1"]["f1"] == 50


def test_tables_join_on_id_and_take_the_best_reference(tmp_path):
    (tmp_path / "p.csv").write_text(f"ID;Summary\n2;{PREDICTIONS[1]}\n1;{PREDICTIONS[0]}\n")
    rows = [{"id": 1, "highlights": REFERENCES[0]}, {"id": 2, "summary": ["no", REFERENCES[1]]}]
    scores = pipeline.score(tmp_path / "p.csv", write_jsonl(tmp_path / "r.jsonl", rows))
    assert scores == pipeline.score(PREDICTIONS, [REFERENCES[0], ["no", REFERENCES[1]]])
    assert scores == pipeline.score(PREDICTIONS, REFERENCES)


@pytest.mark.parametrize(
    ("predictions", "references", "suffix", "message"),
    [
        ("a\n", "a\nb\n", "txt", "has 1 summaries, but .* has 2"),
        ("a\nb\nc\n", "a\n\nc\n", "txt", "line 2: the reference is empty"),
        ("", "", "txt", "no summaries"),
        ("id,summary\n1,a\n", "id,summary\n1,a\n2,b\n", "csv", "r.csv are not in .* '2'"),
        ("id,summary\n1,a\n1,b\n", "id,summary\n1,a\n", "csv", "line 3: a second prediction"),
        ("summary\na\n", "id,summary\n1,a\n", "csv", "no column named id"),
    ],
)
def test_files_that_do_not_pair_are_refused(tmp_path, predictions, references, suffix, message):
    with pytest.raises(pipeline.GistmillError, match=message):
        score_files(tmp_path, predictions, references, suffix)


@pytest.mark.parametrize(
    "summaries",
    [
        {"a": "text"},
        pd.DataFrame({"summary": ["a"]}),
        None,
        [b"a"],
        pd.Series([None], dtype="string"),
    ],
)
def test_what_is_no_list_of_texts_is_refused(summaries):
    with pytest.raises(pipeline.GistmillError, match="expected"):
        pipeline.score(summaries, ["a"])
    with pytest.raises(pipeline.GistmillError, match="expected"):
        pipeline.score(["a"], summaries)


def test_a_table_with_both_texts_is_not_scored_against_itself(tmp_path, caplog):
    references = "id,summary\n1,a\n"
    scores = score_files(tmp_path, "id,summary,generated_summary\n1,a,b\n", references, "csv")
    assert scores["rouge1"]["f1"] == 0
    score_files(tmp_path, "id,summary,mine\n1,a,b\n", references, "csv")
    assert "every prediction is the same as its reference" in caplog.text


def test_a_missing_config_file_is_named(tmp_path):
    result = command("gistmill", "run", "--configfile", "no.yaml", cwd=tmp_path)
    assert result.returncode == 1 and result.stderr.startswith("gistmill: no.yaml: no such config")


def test_unscorable_text_is_reported(caplog):
    assert pipeline.score(["Привет"], ["Привет"])["rouge1"]["f1"] == 0
    assert "ROUGE cannot read" in caplog.text


def test_an_unknown_protocol_lists_the_choices():
    with pytest.raises(pipeline.GistmillError, match="Choices: standard, longsumm"):
        pipeline.score(["a"], ["a"], protocol="perl")
