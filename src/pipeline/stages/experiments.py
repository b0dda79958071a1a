"""What the experiments make of a model on a data set: its scale, its settings and its seeds."""

from collections.abc import Iterable
from pathlib import Path

from pipeline.config import Config, Experiment, Model, Recipe, Scale, Split
from pipeline.errors import GistmillError, named
from pipeline.models import ARCHITECTURES
from pipeline.models.checkpoints import read_checkpoint
from pipeline.stages import paths


def is_trained_here(model: Model) -> bool:
    return ARCHITECTURES[model.architecture].trains and not model.checkpoint


def predictions_file(config: Config, pattern: str, dataset: str, split: Split) -> Path:
    if split != "test" and "{split}" not in pattern:
        raise GistmillError(
            f"{pattern} is for the test split. Put {{split}} in its path for others."
        )
    return config.expanded(pattern.replace("{dataset}", dataset).replace("{split}", split))


def with_checkpoint_inputs(config: Config) -> Config:
    """A model from a checkpoint takes the view and query that it learnt with."""
    models, views = dict(config.models), dict(config.views)
    for name, model in config.models.items():
        if not model.checkpoint:
            continue
        folder = Path(model.checkpoint).expanduser()
        if folder.resolve().is_relative_to(Path(paths.MODEL).parents[1].resolve()):
            raise GistmillError(
                f"models.{name}.checkpoint: the workflow may replace {folder} while it is in use. "
                "Copy it out of results/, and name the copy."
            )
        if folder.is_dir():
            stored = read_checkpoint(folder)
            if (kind := stored.model.architecture) != model.architecture:
                raise GistmillError(f"models.{name}.architecture: {folder} holds a {kind} model")
            view = next((key for key in views if views[key] == stored.view), f"{name}.checkpoint")
            views[view] = stored.view
            models[name] = Model(**stored.model.plain("query") | {"view": view} | model.plain())
    return config.model_copy(update={"models": models, "views": views})


def experiments_with(config: Config, dataset: str, model: str) -> list[Experiment]:
    """Those that use the model on the data set or, if none does, the data set's first."""
    own = [experiment for experiment in config.experiments if experiment.dataset == dataset]
    using = [
        experiment
        for experiment in own
        if any(model in config.models_of(system) for system in experiment.systems)
    ]
    return using or own[:1]


def scale_of(config: Config, dataset: str, model: str) -> Scale:
    scales: set[Scale] = {found.scale for found in experiments_with(config, dataset, model)}
    if len(scales) > 1:
        raise GistmillError(
            f"experiments: {model} is trained on {dataset} at the scales "
            f"{' and '.join(sorted(scales))}, but has one folder. Name the data set twice."
        )
    return scales.pop() if scales else "small"


def model_on(config: Config, dataset: str, name: str) -> Model:
    model = named("model", name, config.models)
    if not is_trained_here(model):
        return model
    scale = scale_of(config, dataset, name)
    own, recipe = model.training, config.scales.get(scale, {}).get(model.architecture, Recipe())
    model = model.at_scale(recipe)
    if own and model.training and (base := recipe.training):
        changes_meaning = (model.training.schedule == "noam") != (base.schedule == "noam")
        inherited = ({"rate", "encoder_rate"} & base.model_fields_set) - own.model_fields_set
        if changes_meaning and inherited:
            raise GistmillError(
                f"models.{name}.training: the scale's rates are for the {base.schedule} schedule, "
                f"so set {' and '.join(sorted(inherited))} too"
            )
    if not model.pretrained:
        raise GistmillError(f"models.{name}.pretrained: it needs a model's name or folder")
    if ARCHITECTURES[model.architecture].condenses and not (
        model.training and model.training.source_pieces
    ):
        raise GistmillError(f"models.{name}.training.source_pieces: it needs a limit")
    return model


def as_trained(config: Config, dataset: str, name: str) -> Model:
    """The settings that the model is trained with or, for a checkpoint, was."""
    model = model_on(config, dataset, name)
    return read_checkpoint(Path(model.checkpoint).expanduser()).model if model.checkpoint else model


def seeds_of(config: Config, experiments: Iterable[Experiment]) -> list[int]:
    return sorted({seed for found in experiments for seed in found.seeds or [config.seed]})


def main_seed(config: Config, dataset: str, model: str) -> int:
    """The seed whose folders have plain names. Any other is in the name, as in `qfas@1`."""
    seeds = seeds_of(config, experiments_with(config, dataset, model))
    return config.seed if config.seed in seeds or not seeds else min(seeds)


def _trained_models(config: Config, system: str) -> list[str]:
    return sorted(name for name in config.models_of(system) if is_trained_here(config.models[name]))


def seeds_of_system(config: Config, dataset: str, system: str) -> list[int]:
    """Those of the experiments that name it; none if nothing in it is trained."""
    naming_it = [e for e in config.experiments if e.dataset == dataset and system in e.systems]
    return seeds_of(config, naming_it) if _trained_models(config, system) else []


def seed_of(config: Config, dataset: str, run: str) -> int:
    """The seed behind a system's folder."""
    system, seed = split_seed(run)
    if seed:
        return int(seed[1:])
    trained = _trained_models(config, system)
    return main_seed(config, dataset, trained[0]) if trained else config.seed


def run_of(config: Config, dataset: str, system: str, seed: int) -> str:
    """The system's folder for that seed."""
    is_plain = not _trained_models(config, system) or seed == seed_of(config, dataset, system)
    return system if is_plain else f"{system}@{seed}"


def split_seed(name: str) -> tuple[str, str]:
    """`qfas@1` as `qfas` and `@1`."""
    plain, at, seed = name.partition("@")
    return plain, at + seed
