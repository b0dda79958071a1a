"""For each job, the files that it reads and the slice of the config that it depends on."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pipeline.config import QUERY_SOURCES, Model, Sessions, Split, parse_config
from pipeline.errors import GistmillError, named
from pipeline.models import ARCHITECTURES
from pipeline.models.pretrained import weights_identity
from pipeline.stages import paths
from pipeline.stages.checks import check_files, check_names
from pipeline.stages.sources import DatasetFiles
from pipeline.text.lexicon import model_identity

# Snakemake does not see changes in imported code. Raise a stage's revision when its output changes.
REVISIONS = {
    "download": 1,
    "fetch": 1,
    "documents": 1,
    "overlap": 1,
    "queries": 1,
    "sorting": 1,
    "sessions": 1,
    "targets": 1,
    "predictions": 1,
    "scores": 1,
    "table": 1,
}


class Job(NamedTuple):
    """Both become arguments of the stage's `run`. A change in `settings` reruns the job."""

    inputs: dict[str, Any]
    settings: dict[str, Any]


def _job(stage: str, inputs: dict[str, Any], depends_on: object = None, **settings: Any) -> Job:
    """`depends_on` identifies what the job reads from outside its inputs."""
    return Job(
        inputs, {"stage": stage, "revision": REVISIONS[stage], "depends_on": depends_on, **settings}
    )


class Plan:
    """Checks the config when made. Each job's method takes the wildcards of its rule."""

    def __init__(self, raw_config: Mapping[str, Any]) -> None:
        self.config = parse_config(raw_config)
        check_names(self.config)
        self._files = {name: DatasetFiles(self.config, name) for name in self.config.datasets}
        check_files(self.config, self._files)
        self._lexicon_identity = model_identity(self.config.spacy_model)

    def downloads(self) -> list[DatasetFiles]:
        """The data sets that may be downloaded, one for each folder."""
        wanted = [files for files in reversed(self._files.values()) if files.dataset.download]
        return list({files.path: files for files in wanted}.values())

    def download(self, dataset: str) -> Job:
        settings = self.config.datasets[dataset]
        return _job("download", {}, format=settings.format, mirror=settings.mirror)

    def lexicon(self) -> Job:
        return _job("fetch", {}, self._lexicon_identity, spacy_model=self.config.spacy_model)

    def pretrained(self, model: str) -> Job:
        settings = named("model", model, self.config.models)
        return _job("fetch", {}, weights_identity(settings), model=settings.plain())

    def documents(self, dataset: str, split: Split) -> Job:
        files = named("data set", dataset, self._files)
        files.require(split)
        return _job(
            "documents",
            {"fetched": str(files.receipt)} if files.comes_from_download else {},
            files.fingerprint(split),
            source=files.source,
            split=split,
            limit=getattr(files.dataset.limit, split),
        )

    def overlap(self, dataset: str, split: Split) -> Job:
        return _job("overlap", {**_documents(dataset, split), **_train(dataset)})

    def queries(self, dataset: str, source: str, split: Split) -> Job:
        named("query source", source, dict.fromkeys(QUERY_SOURCES))
        return _job(
            "queries",
            {**_documents(dataset, split), "fetched": paths.LEXICON},
            self._lexicon_identity,
            source=source,
            words=self.config.query_words,
            spacy_model=self.config.spacy_model,
        )

    def sorting(self, dataset: str, view: str, split: Split) -> Job:
        views = {name: found.sorted for name, found in self.config.views.items() if found.sorted}
        sorting = named("sorted view", view, views)
        queries = paths.QUERIES.format(dataset=dataset, source=sorting.query, split=split)
        return _job(
            "sorting",
            {**_documents(dataset, split), "queries": queries, "fetched": paths.LEXICON},
            self._lexicon_identity,
            view=sorting.plain(),
            spacy_model=self.config.spacy_model,
        )

    def sessions(self, dataset: str, view: str, split: Split) -> Job:
        settings = self._session_view(view).plain("size", "buffer")
        return _job("sessions", _documents(dataset, split), **settings)

    def targets(self, dataset: str, view: str, split: Split) -> Job:
        sessions = paths.SESSIONS.format(dataset=dataset, view=view, split=split)
        inputs = {**_documents(dataset, split), "sessions": sessions}
        return _job("targets", inputs, view=self._session_view(view).plain())

    def predictions(self, dataset: str, system: str, split: Split) -> Job:
        files = named("data set", dataset, self._files)
        settings, model = named("system", system, self.config.systems), self._model(system)
        architecture, view = ARCHITECTURES[model.architecture], self.config.views[settings.view]
        length = (settings.length or files.dataset.length) if architecture.takes_length else None

        inputs = _documents(dataset, split)
        where = {"dataset": dataset, "view": settings.view, "split": split}
        if view.sorted:
            inputs["orders"] = paths.SORTED.format(**where)
        if view.sessions:
            inputs["sessions"] = paths.SESSIONS.format(**where)
        if architecture.takes_length and not length and "train" in files.splits:
            inputs |= _train(dataset)
        if architecture.reads_training_split:
            if split == "train":
                raise GistmillError(f"{system} on the training split would copy its own references")
            inputs |= {**_train(dataset), "overlap": paths.OVERLAP.format(**where)}
        identity = None
        if architecture.reads_lexicon:
            inputs["fetched"], identity = paths.LEXICON, self._lexicon_identity
        if architecture.generates:
            inputs["fetched"] = paths.PRETRAINED.format(model=settings.model)
            identity = weights_identity(model)
        return _job(
            "predictions",
            inputs,
            identity,
            model=model.plain(),
            length=length.plain() if length else None,
            decoding=settings.decoding.plain(),
            spacy_model=self.config.spacy_model if architecture.reads_lexicon else None,
            protocol=files.protocol if architecture.reads_reference else None,
        )

    def scores(self, dataset: str, system: str, split: Split) -> Job:
        files = named("data set", dataset, self._files)
        where = {"dataset": dataset, "system": system, "split": split}
        inputs = {**_documents(dataset, split), "predictions": paths.PREDICTIONS.format(**where)}
        if split != "train" and "train" in files.splits:
            inputs["overlap"] = paths.OVERLAP.format(**where)
        return _job("scores", inputs, protocol=files.protocol)

    def table(self, split: Split) -> Job:
        entries: dict[str, dict[str, Any]] = {}
        for experiment in self.config.experiments:
            dataset = self.config.datasets[experiment.dataset]
            conditions = {
                "split": split,
                "limit": getattr(dataset.limit, split),
                "train_limit": dataset.limit.train,
                "filter": "paper" if dataset.paper_filter else None,
                "bins": "+".join(dataset.density_bins or ()) or None,
                "scale": experiment.scale,
                "data": "demonstration" if dataset.demonstration else None,
            }
            for system in experiment.systems:
                labels = {"dataset": experiment.dataset, "system": system}
                entries.setdefault(
                    paths.SCORES.format(**labels, split=split),
                    {
                        **labels,
                        "uses_reference": self.uses_reference(system),
                        "conditions": conditions,
                    },
                )
        return _job(
            "table",
            {"scores": list(entries)},
            entries=list(entries.values()),
            seed=self.config.seed,
        )

    def uses_reference(self, system: str) -> bool:
        """Whether a row's own reference reaches the system: directly, or through its query."""
        sorting = self.config.views[self.config.systems[system].view].sorted
        through_query = sorting is not None and sorting.query == "reference"
        return through_query or ARCHITECTURES[self._model(system).architecture].reads_reference

    def generates(self, system: str) -> bool:
        return ARCHITECTURES[self._model(system).architecture].generates

    def _model(self, system: str) -> Model:
        return self.config.models[named("system", system, self.config.systems).model]

    def _session_view(self, view: str) -> Sessions:
        views = {
            name: found.sessions for name, found in self.config.views.items() if found.sessions
        }
        return named("session view", view, views)


def _documents(dataset: str, split: Split) -> dict[str, str]:
    return {"documents": paths.DOCUMENTS.format(dataset=dataset, split=split)}


def _train(dataset: str) -> dict[str, str]:
    return {"train": paths.DOCUMENTS.format(dataset=dataset, split="train")}
