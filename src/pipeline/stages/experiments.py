"""What the experiments make of a model on a data set: its scale, its settings and its seeds."""

from pathlib import Path
from typing import NamedTuple

from pipeline.config import Config, Experiment, Model, Recipe, Scale
from pipeline.errors import GistmillError, named
from pipeline.models import ARCHITECTURES
from pipeline.models.checkpoints import read_checkpoint


class Needs(NamedTuple):
    mem_mb: int
    minutes: int


# What a training job asks of a cluster, for each device. One that runs out of time resumes.
NEEDS = {"demo": Needs(3000, 15), "small": Needs(8000, 120), "full": Needs(16000, 24 * 60)}


def is_trained_here(model: Model) -> bool:
    return ARCHITECTURES[model.architecture].trains and not model.checkpoint


def with_checkpoint_inputs(config: Config) -> Config:
    """A model from a checkpoint takes the view and query that it learnt with."""
    models = dict(config.models)
    for name, model in config.models.items():
        folder = Path(model.checkpoint or "").expanduser()
        if model.checkpoint and folder.is_dir():
            learnt = read_checkpoint(folder).model
            if learnt.architecture != model.architecture:
                raise GistmillError(
                    f"models.{name}.architecture: {folder} holds a {learnt.architecture} model"
                )
            models[name] = Model(**learnt.plain("view", "query") | model.plain())
    return config.model_copy(update={"models": models})


def experiments_with(config: Config, dataset: str, model: str) -> list[Experiment]:
    """Those that use the model on the data set or, if none does, the data set's first."""
    own = [experiment for experiment in config.experiments if experiment.dataset == dataset]
    using = [
        experiment
        for experiment in own
        if any(config.systems[system].model == model for system in experiment.systems)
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
    model = model.at_scale(config.scales.get(scale, {}).get(model.architecture, Recipe()))
    if not model.pretrained:
        raise GistmillError(f"models.{name}.pretrained: it needs a model's name or folder")
    return model


def seeds_of(config: Config, experiment: Experiment) -> list[int]:
    return list(dict.fromkeys(experiment.seeds or [config.seed]))


def first_seed(config: Config, dataset: str, model: str) -> int:
    """The seed whose folders have plain names. Any other is in the name, as in `qfas@1`."""
    experiments = experiments_with(config, dataset, model)
    return seeds_of(config, experiments[0])[0] if experiments else config.seed


def split_seed(name: str) -> tuple[str, str]:
    """`qfas@1` as `qfas` and `@1`."""
    plain, at, seed = name.partition("@")
    return plain, at + seed
