"""Checks of a config against the formats, architectures and files that exist."""

from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path

from pipeline.config import Config, Decoding, Recipe
from pipeline.config_reading import config_error
from pipeline.datasets import FORMATS
from pipeline.datasets.downloads import DOWNLOADS
from pipeline.errors import GistmillError, unknown
from pipeline.models import ARCHITECTURES
from pipeline.models.checkpoints import read_checkpoint
from pipeline.models.weights import weights_identity
from pipeline.progress import log
from pipeline.queries.ranking import RANKERS
from pipeline.rouge.protocols import PROTOCOLS
from pipeline.stages.experiments import is_trained_here, model_on, predictions_file
from pipeline.stages.sources import DatasetFiles
from pipeline.text.lexicon import model_identity


def check_names(config: Config) -> None:
    _raise_any(list(_unknown_names(config)))
    _raise_any([*_dataset_problems(config), *_model_problems(config), *_system_problems(config)])


def check_files(config: Config, files: Mapping[str, DatasetFiles]) -> None:
    """Only what the experiments use has to exist."""
    problems = _failure(model_identity, config.spacy_model)
    if judge := config.judge:
        problems += [f"entailment: {failure}" for failure in _failure(weights_identity, judge)]
    for experiment in config.experiments:
        data = files[experiment.dataset]
        if missing := _failure(data.require, "test"):
            problems += missing
            continue
        parts = [part for system in experiment.systems for part in config.parts_of(system)]
        for system in experiment.systems + parts:
            name = config.systems[system].model
            model = model_on(config, experiment.dataset, name)
            if ARCHITECTURES[model.architecture].reads_training_split or is_trained_here(model):
                problems += _failure(data.require, "train", f", which {system} needs")
            if model.checkpoint:
                failures = _failure(read_checkpoint, Path(model.checkpoint).expanduser())
                problems += [f"models.{name}.checkpoint: {failure}" for failure in failures]
            if file := config.systems[system].predictions:
                path = predictions_file(config, file, experiment.dataset, "test")
                problems += [f"systems.{system}.predictions: no file {path}"] * (not path.is_file())
            if model.pretrained:
                failures = _failure(weights_identity, model)
                problems += [f"models.{name}.pretrained: {failure}" for failure in failures]
    _raise_any(problems)
    own = [name for name, dataset in config.datasets.items() if not dataset.demonstration]
    if own and not any(experiment.dataset in own for experiment in config.experiments):
        log.warning(f"gistmill: no experiment names {' or '.join(own)}; the table is the sample's")


def _raise_any(problems: list[str]) -> None:
    if problems:
        raise config_error(problems)


def _failure(check: Callable[..., object], *arguments: object) -> list[str]:
    try:
        check(*arguments)
    except GistmillError as error:
        return [str(error)]
    return []


def _unknown_names(config: Config) -> Iterator[str]:
    named: list[tuple[str, str, str | None, Collection[str]]] = []
    for name, dataset in config.datasets.items():
        named.append((f"datasets.{name}.format", "format", dataset.format, FORMATS))
        named.append((f"datasets.{name}.protocol", "protocol", dataset.protocol, PROTOCOLS))
    for name, view in config.views.items():
        ranker = view.sorted.ranker if view.sorted else None
        named.append((f"views.{name}.sorted.ranker", "ranker", ranker, RANKERS))
    for name, model in config.models.items():
        named.append(
            (f"models.{name}.architecture", "architecture", model.architecture, ARCHITECTURES)
        )
        named.append((f"models.{name}.view", "view", model.view, config.views))
    trainable = [name for name, architecture in ARCHITECTURES.items() if architecture.trains]
    for scale, recipes in config.scales.items():
        named += [(f"scales.{scale}", "architecture", name, trainable) for name in recipes]
    for name, system in config.systems.items():
        named.append((f"systems.{name}.model", "model", system.model, config.models))
        named.append((f"systems.{name}.view", "view", system.view, config.views))
        key = f"systems.{name}.ensemble"
        named += [(key, "system", part, config.systems) for part in config.parts_of(name)]
    for number, experiment in enumerate(config.experiments):
        key = f"experiments.{number}"
        named.append((f"{key}.dataset", "data set", experiment.dataset, config.datasets))
        named += [(f"{key}.systems", "system", name, config.systems) for name in experiment.systems]
        named.append((f"{key}.baseline", "system", experiment.baseline, experiment.systems))
    for key, what, chosen, choices in named:
        if chosen is not None and chosen not in choices:
            yield f"{key}: {unknown(what, chosen, choices)}"


def _dataset_problems(config: Config) -> Iterator[str]:
    for name, dataset in config.datasets.items():
        format = FORMATS[dataset.format]
        for option in dataset.model_fields_set - set(format.options):
            if takers := [other for other in FORMATS if option in FORMATS[other].options]:
                yield f"datasets.{name}.{option}: only these formats take it: {', '.join(takers)}"
        if dataset.word_list and not format.cleans_as_papers(dataset):
            yield f"datasets.{name}.word_list: it needs `clean_as_papers: true`"
        if dataset.download and "{" in str(config.path_of(name)):
            yield f"datasets.{name}.path: Snakemake cannot download to a path with a {{ in it"
        if dataset.download and dataset.format not in DOWNLOADS:
            yield (
                f"datasets.{name}.download: only {', '.join(DOWNLOADS)} can be downloaded. "
                f"{config.path_of(name)} needs {format.layout}."
            )


def _model_problems(config: Config) -> Iterator[str]:
    for name, model in config.models.items():
        architecture = ARCHITECTURES[model.architecture]
        takes = {
            "training": architecture.trains,
            "checkpoint": architecture.trains,
            "view": architecture.trains,
            "query": architecture.takes_query,
            "bertsum": model.architecture.startswith("bertsum-"),
            "from_encoder": model.architecture in ("fine-tuned", "sbas-abstract"),
            "dgcnn": model.architecture == "dgcnn",
        }
        for key in model.plain():
            if not takes.get(key, True):
                hint = "; use fine-tuned" if model.architecture == "seq2seq" else ""
                yield f"models.{name}.{key}: the {model.architecture} architecture takes none{hint}"
            elif model.checkpoint and key in Recipe.model_fields:
                yield f"models.{name}.{key}: a checkpoint is used as it is, and takes none"
        if not architecture.trains and architecture.generates != bool(model.pretrained):
            need = "takes no weights" if model.pretrained else "needs a model's name or folder"
            yield f"models.{name}.pretrained: the {model.architecture} architecture {need}"


def _system_problems(config: Config) -> Iterator[str]:
    for name, system in config.systems.items():
        kind = config.models[system.model].architecture
        architecture = ARCHITECTURES[kind]
        if config.views[config.view_of(name)].kind not in architecture.views:
            yield f"systems.{name}.view: {kind} reads only {' or '.join(architecture.views)} views"
        if system.length and not architecture.takes_length:
            hint = "; set decoding.max_pieces" if architecture.generates else ""
            yield f"systems.{name}.length: {kind} takes no length{hint}"
        if system.query and not architecture.takes_query:
            yield f"systems.{name}.query: {kind} takes no query in its input; use a sorted view"
        if system.decoding != Decoding() and not architecture.generates:
            yield f"systems.{name}.decoding: {kind} does not decode"
        if architecture.reads_file and not system.predictions:
            yield f"systems.{name}.predictions: it needs the path of a file"
        if system.picking and not architecture.takes_picking:
            yield f"systems.{name}.picking: {kind} takes none"
        elif (
            system.picking
            and architecture.generates
            and system.picking.model_fields_set - {"readable"}
        ):
            yield f"systems.{name}.picking: {kind} takes only `readable`"
        if architecture.combines != bool(system.ensemble):
            need = "needs an extractor and an abstractor" if architecture.combines else "takes none"
            yield f"systems.{name}.ensemble: {kind} {need}"
        if system.ensemble and system.length and not system.ensemble.recall:
            yield f"systems.{name}.length: it is the step `recall` that keeps to a length"
        if any(map(config.parts_of, config.parts_of(name))):
            yield f"systems.{name}.ensemble: an ensemble cannot be part of one"
