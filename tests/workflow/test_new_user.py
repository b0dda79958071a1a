"""`gistmill init`, one edit, `gistmill run`; and the report, in a browser."""

import csv
import re
import shutil

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import SAMPLE, command, rows_of, write_jsonl

MARKUP = "</script><img src=x onerror=window.ran=1><script>window.ran=1</script> {{ 7*7 }}"
STORIES = [path.read_text().split("@highlight") for path in sorted(SAMPLE.glob("cnndm/train/*"))]


def run(folder, *arguments):
    result = command("gistmill", *arguments, cwd=folder)
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def edit(folder, old, new):
    config = folder / "gistmill.yaml"
    config.write_text(config.read_text().replace(old, new))


@pytest.fixture(scope="module")
def folder(tmp_path_factory, real_bart):
    folder = tmp_path_factory.mktemp("new user")
    rows = [
        [f"=id{n}<b>", f"The sign read {MARKUP} today. {text}", f"{MARKUP} {gist}", f"{MARKUP}?"]
        for n, (text, gist, *_) in enumerate(STORIES)
    ]
    with (folder / "my news.csv").open("w", encoding="utf-8-sig", newline="") as file:
        header = ["ID", "Text", "Summary", "Query"]
        csv.writer(file, delimiter=";").writerows(
            [["Export"], header, *rows, [MARKUP, "", "A", ""]]
        )
    write_jsonl(folder / "=1+1;=2.jsonl", [{"id": row[0], "summary": row[2]} for row in rows])
    run(folder, "init")
    edit(folder, "data/my_data.csv", "my news.csv\n    split: {test: 0.7}")
    edit(folder, "# systems:", "systems: {other_tool: {predictions: =1+1;=2.jsonl}}")
    edit(folder, "[lead, textrank, focused]", "[lead, focused, oracle, other_tool]")
    run(folder, "run")
    return folder


@pytest.fixture(scope="module")
def table(folder):
    return pd.read_csv(folder / "results/tables/all.csv").set_index("system")


def test_another_tools_predictions_join_the_table(table):
    assert table.n.tolist() == [7] * 4 and table.rouge1_f["other_tool"] == 100


def test_no_cell_can_run_as_a_formula(folder):
    cells = re.split(r"[,;\t\n]", (folder / "results/tables/all.csv").read_text())
    assert not [cell for cell in cells if cell.lstrip('" ').startswith(("=", "+", "-", "@"))]


def test_the_table_is_also_markdown_and_latex(folder, table):
    markdown, latex = ((folder / f"results/tables/all.{end}").read_text() for end in ("md", "tex"))
    score = f"{table.rouge1_f['oracle']:.1f}"
    assert re.search(rf"\| my_data \| oracle\\\* \| all \| 7 \| \d+ \| {score} \|", markdown)
    assert re.search(rf"oracle\$\^\*\$ & all & 7 & \d+ & {score} &", latex)
    assert r"other\_tool" in latex and r"(95\%)" in latex


def test_init_replaces_nothing(folder):
    before = (folder / "gistmill.yaml").read_text()
    assert command("gistmill", "init", cwd=folder).returncode == 1
    assert (folder / "gistmill.yaml").read_text() == before
    assert "executor: slurm" in (folder / "slurm/config.yaml").read_text()


def test_a_missing_prediction_is_named_and_takes_the_report_away(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    write_jsonl(copy / "=1+1;=2.jsonl", [{"id": "x", "summary": "A."}])
    result = command("gistmill", "run", cwd=copy)
    assert result.returncode and "has no prediction for the id '=id" in result.stderr
    assert not (copy / "results/report.html").exists()


@pytest.mark.parametrize(
    ("summary", "told"), [("", "only results/predictions"), ("Βροχή.", "2 UNSCORABLE")]
)
def test_text_that_cannot_be_scored_gets_predictions_and_says_so(tmp_path, summary, told):
    write_jsonl(tmp_path / "a.jsonl", [{"text": t, "summary": summary} for t in ("Βρέχει.", "Ναι")])
    run(tmp_path, "init", "a.jsonl")
    edit(tmp_path, "[lead, textrank, focused]", "[focused-extract]")
    assert told in run(tmp_path, "run") + run(tmp_path, "table")
    predictions = rows_of(tmp_path / "results/predictions/my_data/focused-extract/test.parquet")
    assert [row["summary"] for row in predictions] == ["Βρέχει.", "Ναι"]
    assert 'class="notice"' in (tmp_path / "results/report.html").read_text()


@pytest.fixture
def page(folder):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed; .ci/run says how to install it")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        events = []
        page.on("pageerror", events.append)
        page.on("console", events.append)
        page.on("request", lambda request: events.append(request.url))
        page.goto(address := (folder / "results/report.html").as_uri())
        yield page
        assert events == [address] and page.evaluate("window.ran") is None


def test_the_report_shows_scores_tests_and_what_saw_the_reference(page, table):
    rows = {row.split()[0]: row for row in page.locator("table.scores tbody tr").all_inner_texts()}
    gain = 100 - table.rouge1_f["lead"]
    assert f"{table.rouge1_f['lead']:.1f}" in rows["lead"] and "baseline" in rows["lead"]
    assert f"+{gain:.1f}, p = 0.01" in rows["other_tool"]  # 2 of the 128 ways to swap
    assert [name for name, row in rows.items() if "uses reference" in row] == ["oracle"]
    assert page.locator(".plots.scores circle").count() == 4 * 4
    assert "no text: 1" in page.inner_text("table.data")


def test_the_browser_shows_markup_as_text_and_highlights_sources(page, folder):
    page.get_by_role("button", name="Next").click()
    assert page.locator("img").count() == 0
    assert all(MARKUP in page.inner_text(pane) for pane in (".document", ".card.given"))
    page.locator(".card.output", has_text="oracle").click()
    made = rows_of(folder / "results/predictions/my_data/oracle/test.parquet")[1]
    assert page.locator(".document .source").all_inner_texts() == made["summary"].split("\n")
