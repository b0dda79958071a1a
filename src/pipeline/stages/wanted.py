"""What the experiments need of each stage: the named targets, and the models that are the same."""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pipeline.stages import paths
from pipeline.stages.experiments import is_trained_here, main_seed, seeds_of
from pipeline.stages.jobs import Job, make_job
from pipeline.stages.plan import Plan


class Trained(NamedTuple):
    dataset: str
    model: str  # with its seed, as in its folder's name

    @property
    def folder(self) -> str:
        return paths.MODEL.format(**self._asdict())

    @property
    def work(self) -> str:
        return paths.RESUME.format(**self._asdict())


class Wanted:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._config = plan, plan.config

    def predictions(self) -> list[str]:
        return [
            paths.PREDICTIONS.format(dataset=dataset, system=run, split="test")
            for dataset, system in self._systems()
            for run in self._plan.models.runs(dataset, system)[0]
        ]

    def survival(self) -> list[str]:
        return [
            paths.SURVIVAL.format(dataset=dataset, system=system, split="test")
            for dataset, system in self._systems()
            if self._plan.models.architecture(system).has_survival
        ]

    def models(self) -> list[str]:
        return [trained.folder for trained in self.trained]

    def under(self, folder: str) -> list[str]:
        """The files in that folder of results/ which training, tuning and predicting read."""
        models, jobs = self._plan.models, []
        for dataset, named in self._systems():
            for system in (named, *self._config.parts_of(named)):
                jobs.append(models.predictions(dataset, system, "test"))
                if "tuning" in jobs[-1].inputs:
                    jobs.append(models.tuning(dataset, system))
        jobs += [models.training(*own) for own in self.trained if own not in self.twins]
        for path in {path for job in jobs for key, path in job.inputs.items() if "orders" in key}:
            *_, dataset, view, split = Path(path).with_suffix("").parts
            jobs.append(self._plan.sorting(dataset, view, split))  # type: ignore[arg-type]
        found = {path for job in jobs for path in job.inputs.values()}
        return sorted(path for path in found if path.startswith(f"results/{folder}/"))

    @cached_property
    def twins(self) -> dict[Trained, Trained]:
        """For each model that need not be trained, the one whose checkpoint it shares."""
        first: dict[str, Trained] = {}
        # One that was trained before keeps that part, whatever is added to the config.
        ordered = sorted(self.trained, key=lambda t: not Path(t.work, paths.TRAINED_HERE).exists())
        owners = {own: first.setdefault(self._identity(own), own) for own in ordered}
        return {own: owner for own, owner in owners.items() if own != owner}

    def sharing(self, twin: Trained) -> Job:
        owner = self.twins[twin]
        return make_job(
            "sharing", {"trained": owner.folder}, trained_work=owner.work, work=twin.work
        )

    def _identity(self, trained: Trained) -> str:
        """The training job, without names, and with what its documents are made from."""
        job, files = self._plan.models.training(*trained), self._plan.files[trained.dataset]
        limits = files.dataset.limit.plain()
        if "talksumm__labels" not in job.inputs:  # which leave out the test split's papers
            limits = files.dataset.limit.plain("train", "validation")
        labels = "train__labels" in job.inputs and self._plan.labels(trained.dataset, "train")
        names = {"work": None, "model": job.settings["model"] | {"view": None}}
        parts = [job.settings | names, files.source, limits, labels and labels.settings]
        return json.dumps(parts, sort_keys=True)

    @cached_property
    def trained(self) -> list[Trained]:
        config, found = self._config, []
        for experiment in config.experiments:
            names = (name for own in experiment.systems for name in sorted(config.models_of(own)))
            for name in (name for name in names if is_trained_here(config.models[name])):
                main = main_seed(config, experiment.dataset, name)
                found += [
                    Trained(experiment.dataset, name if seed == main else f"{name}@{seed}")
                    for seed in seeds_of(config, [experiment])
                ]
        return list(dict.fromkeys(found))

    def _systems(self) -> Iterator[tuple[str, str]]:
        for experiment in self._config.experiments:
            yield from ((experiment.dataset, system) for system in experiment.systems)
