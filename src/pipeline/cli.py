"""The `gistmill` command."""

import json
import logging
import os
import sys
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

import pipeline
from pipeline.errors import GistmillError
from pipeline.files import BUNDLE, OWN_CONFIG
from pipeline.progress import log

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

_SETS_CORES = ("-c", "--cores", "-j", "--jobs", "--profile")


class ScoreFormat(StrEnum):
    text = "text"
    json = "json"


class SummaryFormat(StrEnum):
    text = "text"
    jsonl = "jsonl"


InputFormat = StrEnum("InputFormat", "txt md html docx pdf json xml csv tsv jsonl parquet")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"gistmill {pipeline.__version__}")
        raise typer.Exit


@app.callback()
def gistmill(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Query-focused and long-document summarization."""


@app.command()
def summarize(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="FILE...", show_default=False)
    ] = None,
    query: Annotated[
        str | None, typer.Option("--query", "-q", help="A question or a topic.")
    ] = None,
    words: Annotated[
        int | None, typer.Option("--words", "-w", help="The summary's length.")
    ] = None,
    system: Annotated[
        str | None, typer.Option(help="By default focused or long, whichever suits the input.")
    ] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(help="A model that the workflow trained.")
    ] = None,
    format: Annotated[
        SummaryFormat, typer.Option(help="jsonl also gives each sentence's sources.")
    ] = SummaryFormat.text,
    column: Annotated[
        list[str] | None, typer.Option(help="A table's own name for a column, as in text=story.")
    ] = None,
    stdin_format: Annotated[
        InputFormat | None, typer.Option(help="By default PDF or plain text.")
    ] = None,
    configfile: Annotated[
        Path | None, typer.Option(help="Your own systems. By default gistmill.yaml.")
    ] = None,
) -> None:
    """Print a summary of each document.

    FILE is text, Markdown, HTML, Word, PDF, science-parse JSON, TEI, a table with a document a row,
    a folder of those, or - for standard input.

    \b
    gistmill summarize paper.pdf
    gistmill summarize minutes.docx --query "What was decided about the budget?"
    gistmill summarize articles.csv --words 40 --format jsonl
    """
    if not files and sys.stdin.isatty():
        raise GistmillError("give a file to summarize, or pipe in a text")
    from pipeline.config_reading import parse_columns
    from pipeline.inputs import read_path, read_stream
    from pipeline.summarizing import Choice, summarize_all
    from pipeline.summarizing.printing import Printer

    log.setLevel(logging.INFO)
    columns = parse_columns(dict(pair.partition("=")[::2] for pair in column or ()))
    found = chain.from_iterable(
        read_stream(sys.stdin.buffer, stdin_format, columns)
        if str(file) == "-"
        else read_path(file, columns)
        for file in files or [Path("-")]
    )
    printer = Printer(as_json=format == SummaryFormat.jsonl)
    choice = Choice(system, checkpoint, configfile)
    printer.print_all(summarize_all(found, choice, query, words, printer.name_failure))
    if printer.failures:
        raise typer.Exit(1)


@app.command()
def init(
    data: Annotated[
        str | None, typer.Argument(help="Your table or folder, for the config.")
    ] = None,
) -> None:
    """Write a commented gistmill.yaml, and the Slurm profile, in this folder."""
    from pipeline.starting import write_project

    print(*write_project(data), sep="\n")


@app.command(
    context_settings={
        "allow_extra_args": True,
        "ignore_unknown_options": True,
        "allow_interspersed_args": False,
    }
)
def run(context: typer.Context) -> None:
    """Run the workflow in this folder. All arguments go to Snakemake.

    \b
    gistmill run                                  gistmill.yaml or, without it, the sample
    gistmill run --configfile my.yaml             your own experiments
    gistmill run --configfile my.yaml --dry-run   the jobs that would run
    gistmill run results/documents/sample_cnndm/test.parquet
    """
    arguments = context.args
    if OWN_CONFIG.exists() and not any(word.startswith("--configfile") for word in arguments):
        arguments = [f"--configfile={OWN_CONFIG}", *arguments]
    _check_config_files(arguments)
    # -P keeps a pipeline.py of the user's from hiding this package.
    snakemake = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(BUNDLE / "Snakefile")]
    if not any(argument.startswith(_SETS_CORES) for argument in context.args):
        snakemake.append("--cores=all")
    os.execv(sys.executable, [*snakemake, *arguments])


def _check_config_files(arguments: list[str]) -> None:
    """Snakemake answers a missing or broken one with a traceback."""
    from pipeline.config_reading import read_config_file

    option = ""
    for argument in arguments:
        value, takes = argument, option
        if argument.startswith("-"):
            takes, _, value = argument.partition("=")
            option = "" if value else takes
        if value and takes in ("--configfile", "--configfiles"):
            if not Path(value).exists():
                raise GistmillError(f"{value}: no such config file. Targets go before {takes}.")
            read_config_file(Path(value))


@app.command()
def score(
    predictions: Path,
    references: Path,
    protocol: Annotated[
        str, typer.Option(help="standard, or longsumm: both texts cut to 600 tokens.")
    ] = "standard",
    format: ScoreFormat = ScoreFormat.text,
) -> None:
    """Print the ROUGE of PREDICTIONS against REFERENCES, from 0 to 100.

    Give two text files with one summary a line, or two tables (CSV, TSV, JSON Lines, Parquet)
    with the columns id and summary.
    """
    scores = pipeline.score(predictions, references, protocol)
    method = f"n:{scores.n}|{scores.signature}"
    if format == ScoreFormat.json:
        print(json.dumps(scores, indent=2))
        print(method, file=sys.stderr)
        return
    print(f"{'':9}{'precision':>11}{'recall':>11}{'f1':>11}")
    for kind, measures in scores.items():
        print(f"{kind:9}" + "".join(f"{value:11.2f}" for value in measures.values()))
    print(method)


@app.command()
def table(path: Annotated[Path, typer.Argument()] = Path("results/tables/all.csv")) -> None:
    """Print a results table."""
    from pipeline.evaluation.display import format_table

    print(format_table(path))


def main() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("gistmill: %(message)s"))
    log.addHandler(handler)
    try:
        app()
    except (GistmillError, OSError) as error:
        sys.exit(f"gistmill: {error}")
