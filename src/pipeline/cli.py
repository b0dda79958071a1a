"""The `gistmill` command."""

import json
import logging
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import pipeline
from pipeline.errors import GistmillError
from pipeline.files import BUNDLE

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
    gistmill run                                  the embedded sample
    gistmill run --configfile my.yaml             your own experiments
    gistmill run --configfile my.yaml --dry-run   the jobs that would run
    gistmill run results/documents/sample_cnndm/test.parquet
    """
    _check_config_files(context.args)
    # -P keeps a pipeline.py of the user's from hiding this package.
    snakemake = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(BUNDLE / "Snakefile")]
    if not any(argument.startswith(_SETS_CORES) for argument in context.args):
        snakemake.append("--cores=all")
    os.execv(sys.executable, [*snakemake, *context.args])


def _check_config_files(arguments: list[str]) -> None:
    """Snakemake answers a missing one with a traceback."""
    option = ""
    for argument in arguments:
        if argument.startswith("-"):
            option = argument
        elif option in ("--configfile", "--configfiles") and not Path(argument).exists():
            raise GistmillError(f"{argument}: no such config file. Targets go before {option}.")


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
    logging.basicConfig(format="gistmill: %(message)s")
    try:
        app()
    except GistmillError as error:
        sys.exit(f"gistmill: {error}")
