"""results/report.html: one page that needs no network."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pipeline import __version__
from pipeline.evaluation.aggregation import RESAMPLES
from pipeline.evaluation.display import TextRow
from pipeline.evaluation.significance import TRIALS
from pipeline.report import accounts, examples, plots, qualities, scores
from pipeline.report.inputs import Reported


def render(datasets: Sequence[Reported], table: Sequence[TextRow], seed: int) -> str:
    sections = []
    for dataset in datasets:
        rows = scores.compared(dataset, [r for r in table if r["dataset"] == dataset.name], seed)
        sections.append(
            {
                "dataset": dataset,
                "rows": rows,
                "plots": plots.score_plots(rows),
                "qualities": {
                    name: qualities.of_system(own) for name, own in dataset.systems.items()
                },
                "published": scores.published(dataset, rows),
                "curves": [plots.training_curve(*model) for model in dataset.models.items()],
                "splits": [accounts.of_split(*split) for split in dataset.splits.items()],
                "examples": examples.chosen(dataset),
            }
        )
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(
        sections=sections,
        measures=scores.MEASURES,
        version=__version__,
        resamples=RESAMPLES,
        trials=TRIALS,
        seed=seed,
    )
