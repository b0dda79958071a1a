"""`gistmill summarize` and `pipeline.summarize`."""

import json
import shlex
import subprocess

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import pipeline
from pipeline.files import BUNDLE
from pipeline.text.sentences import split_sentences
from tests import pdfs
from tests.helpers import BIN, SAMPLE, STORED, command, write_jsonl

ROWS = [json.loads(line) for line in (SAMPLE / "cnndm/test.jsonl").read_text().splitlines()]
ARTICLE = ROWS[0]["article"]
FACT = "The lighthouse keeper, Ms. Zoë O'Neill, was paid 412 euros for the restored lantern."
PAPER = SAMPLE / "longsumm/papers/4107.json"
BOOK = "\n\n".join(path.read_text().split("@")[0] for path in sorted(SAMPLE.glob("cnndm/train/*")))

pytestmark = pytest.mark.usefixtures("real_bart")


def one(text=ARTICLE, **options):
    (summary,) = pipeline.summarize(text=text, **options)
    return summary


def test_the_system_follows_the_length_of_the_input_and_the_query():
    assert [one(text).system for text in (ARTICLE, BOOK)] == ["focused", "long"]
    assert one(BOOK + FACT, query="Who was paid for the lantern?").system == "focused"


def test_an_answer_at_the_end_of_a_long_text_is_found_as_it_is_written():
    summary = one(f"{BOOK}\n\n{FACT}", query="how much was the LIGHTHOUSE keeper paid?", words=40)
    assert FACT in summary.summary.split("\n") and summary.query_matched


@pytest.mark.parametrize("text", [ARTICLE, BOOK], ids=["short", "long"])
@pytest.mark.parametrize(
    ("query", "matched"),
    [("What is this about?", True), ("Summarize the main points", True), ("quokka zygote", False)],
)
def test_a_general_or_unmatched_query_gets_the_general_summary(text, query, matched, caplog):
    summary = one(text, query=query)
    assert (summary.summary, summary.query_matched) == (one(text).summary, matched)
    assert ("nothing matches the query" in caplog.text) is not matched


@pytest.mark.parametrize("system", ["focused-extract", "long", "lead", "textrank"])
@pytest.mark.parametrize("words", [20, 45, 150, 1200])
def test_the_length_is_kept_in_whole_sentences(system, words, lexicon):
    summary = one(BOOK, words=words, system=system)
    assert abs(len(summary.summary.split()) - words) <= 0.15 * words
    assert set(summary.summary.split("\n")) <= set(split_sentences(BOOK))


@pytest.mark.parametrize("words", [30, 45, 90])
def test_a_written_summary_keeps_the_length_and_names_its_sources(words):
    summary, own = one(words=words), split_sentences(ARTICLE)
    assert abs(summary.words - words) <= 0.15 * words
    assert any(sentence.text not in own for sentence in summary.sentences)
    assert all(sentence.sources and sentence.text.endswith(".") for sentence in summary.sentences)


def test_a_model_is_loaded_once_for_many_calls(monkeypatch):
    first = one(words=30)
    monkeypatch.delattr("ctranslate2.Translator")
    assert one(words=30) == first


def test_a_length_beyond_the_text_gives_the_text():
    assert one(words=5000).summary.split() == ARTICLE.split()


@pytest.mark.parametrize(
    "text",
    [
        "Word",
        ARTICLE.upper(),
        "and so on " * 400,
        "雨が降った。川があふれた。",
        "Ο Νίκος ήρθε.",
        "...",
    ],
    ids=["one word", "capitals", "unpunctuated", "Japanese", "Greek", "no word"],
)
@pytest.mark.parametrize("options", [{}, {"system": "long", "query": "so, Νίκος?", "words": 9}])
def test_odd_text_is_summarized(text, options):
    summary = one(text, **options)
    assert summary.sentences and all(own.text in text for own in summary.sentences)


@settings(max_examples=60)
@given(st.text("ab Z.?\n1é", min_size=1).filter(str.strip), st.text("ab ?"), st.integers(1, 30))
def test_any_text_gets_sentences_of_its_own(text, query, words):
    summary = one(text, query=query, words=words)
    assert summary.sentences and all(s.sources[0].text == s.text for s in summary.sentences)


def test_a_reports_figures_are_not_taken_for_a_papers_debris(tmp_path):
    figures = "Margins were 31.5%, 29.0% and 27.2% in Q1, Q2 and Q3."
    text = f"{pdfs.prose(1, 20)} {figures} {pdfs.prose(2, 20)}"
    path = pdfs.write(tmp_path / "a.pdf", pdfs.flow([("", text)]))
    assert figures in pipeline.summarize(path, "What were the margins?")[0].summary


@pytest.mark.parametrize("query", ["What was decided about the budget?", "muller", "预算", "keys"])
def test_a_query_finds_headings_and_words_however_they_are_written(tmp_path, query):
    answer = "It was doubled to four million by Dr Müller, who has the keys and calls it 年度预算."
    (path := tmp_path / "a.md").write_text(f"# News\n{ARTICLE}\n# Budget\n{answer}")
    assert answer in pipeline.summarize(path, query)[0].summary


def test_sentences_that_look_alike_are_not_lost():
    text = "Sales in the north rose by 5% in May. Sales in the south fell by 9% in May."
    assert str(one(text, system="lead", words=100)) == text


def test_sources_have_their_section_and_page(tmp_path):
    sections = [(f"{n} Part {name}", pdfs.prose(n, 60)) for n, name in enumerate("ABC", 1)]
    path = pdfs.write(tmp_path / "paper.pdf", pages := pdfs.flow(sections, columns=1))
    (summary,) = pipeline.summarize(path, words=1200, system="long")
    texts = [" ".join(line.text for line in page) for page in pages]
    sources = [sentence.sources[0] for sentence in summary.sentences]
    assert all(source.text in dict(sections)[source.section] for source in sources)
    assert all(source.text[:25] in texts[source.page - 1] for source in sources)
    assert len({source.page for source in sources}) > 1


def test_a_model_reads_past_its_window_and_keeps_to_the_length(tmp_path, tiny_bart, caplog):
    config = {"models": {"bart-large-cnn": {"pretrained": str(tiny_bart)}}}
    (path := tmp_path / "my.yaml").write_text(yaml.safe_dump(config))
    text = "The man saw the river and the horse. " * 80
    short, long = (one(own, system="bart", config=path) for own in (text[:37], text))
    assert long.words > 3 * short.words and "unread" not in caplog.text
    assert 85 <= one(system="bart", config=path, words=100).words <= 115


def test_results_keep_their_order_and_ids_past_a_bad_file(tmp_path):
    rows = [{"id": "007", "text": ARTICLE + FACT, "query": query} for query in ("lantern", "qqq")]
    write_jsonl(tmp_path / "rows.jsonl", rows)
    (tmp_path / "empty.txt").touch()
    files = [PAPER, "empty.txt", "rows.jsonl", "missing.md"]
    result = command("gistmill", "summarize", *files, "--format", "jsonl", cwd=tmp_path)
    paper, asked, unmatched = map(json.loads, result.stdout.splitlines())
    assert [paper["id"], asked["id"], unmatched["id"]] == [str(PAPER), "007", "007"]
    assert "lantern" in asked["summary"] and unmatched["query_matched"] is False
    assert paper["sentences"][0]["sources"][0]["section"] == "Abstract"
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "empty.txt: there is no text" in result.stderr and "missing.md" in result.stderr


def test_standard_input_gives_what_the_api_does_and_an_unmatched_query_is_no_failure():
    call = [BIN / "gistmill", "summarize", "--query", "quokka", "--words", "50"]
    result = subprocess.run(call, input=ARTICLE, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, f"{one(words=50)}\n")
    assert "standard input: nothing matches" in result.stderr


def test_the_readmes_first_command_prints_what_it_shows():
    shown = (BUNDLE / "README.md").read_text().split("$ gistmill ")[1].split("```")[0]
    arguments, output = shown.split("\n", 1)
    assert command("gistmill", *shlex.split(arguments), cwd=BUNDLE).stdout.split() == output.split()


def test_the_api_names_failures_and_raises_only_if_nothing_is_left():
    summaries = pipeline.summarize(text=[ARTICLE, " ", FACT])
    assert [own.id for own in summaries] == ["0", "2"] and "text 1" in summaries.failures[0]
    with pytest.raises(pipeline.GistmillError, match="write text="):
        pipeline.summarize(ARTICLE)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"system": "focussed"}, "Did you mean 'focused'"),
        ({"system": "oracle"}, "only runs on a data set"),
        ({"system": "qfas"}, "needs a checkpoint"),
        ({"checkpoint": "."}, "not a checkpoint"),
        ({"text": {"a": "Text."}}, "expected a list of texts"),
        ({"query": ["a"]}, "expected one text"),
        ({"words": 0}, "from 1 to 10,000"),
        ({"columns": {"txt": "a"}}, "Did you mean 'text'"),
    ],
)
def test_a_wrong_option_is_explained(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(pipeline.GistmillError, match=message):
        one(**options)


@pytest.mark.parametrize("name", ["bertsum-abs", "bertsum-ext", "fine-tuned"])
def test_a_stored_checkpoint_gives_the_same_summary_each_time(name):
    first, second = (one("The man saw the big river.", checkpoint=STORED / name) for _ in "ab")
    assert first == second and first.sentences
    assert first.system == {"bertsum-abs": "stored-system"}.get(name, name)
