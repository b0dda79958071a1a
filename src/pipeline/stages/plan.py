"""For each job, the files that it reads and the slice of the config that it depends on."""

from collections.abc import Mapping
from typing import Any

from pipeline.config import QUERY_SOURCES, Sessions, Split
from pipeline.config_reading import parse_config
from pipeline.errors import named
from pipeline.stages import paths
from pipeline.stages.checks import check_files, check_names
from pipeline.stages.experiments import with_checkpoint_inputs
from pipeline.stages.jobs import Job, documents_input, make_job, train_input
from pipeline.stages.model_plan import ModelPlan
from pipeline.stages.sources import DatasetFiles
from pipeline.text.lexicon import model_identity


class Plan:
    """Checks the config when made. Each job's method takes the wildcards of its rule."""

    def __init__(self, raw_config: Mapping[str, Any]) -> None:
        self.config = with_checkpoint_inputs(parse_config(raw_config))
        check_names(self.config)
        self.files = {name: DatasetFiles(self.config, name) for name in self.config.datasets}
        check_files(self.config, self.files)
        self._lexicon_identity = model_identity(self.config.spacy_model)
        self.models = ModelPlan(self.config, self.files, self._lexicon_identity)

    def downloads(self) -> list[DatasetFiles]:
        """The data sets that may be downloaded, one for each folder."""
        wanted = [files for files in reversed(self.files.values()) if files.dataset.download]
        return list({files.path: files for files in wanted}.values())

    def download(self, dataset: str) -> Job:
        settings = self.config.datasets[dataset]
        return make_job("download", {}, format=settings.format, mirror=settings.mirror)

    def papers(self, dataset: str, part: str) -> Job:
        receipts = list(map(str, self.files[dataset].receipts()))
        return make_job("papers", {"fetched": receipts}, part=part)

    def lexicon(self) -> Job:
        return make_job("fetch", {}, self._lexicon_identity, spacy_model=self.config.spacy_model)

    def documents(self, dataset: str, split: Split) -> Job:
        files = named("data set", dataset, self.files)
        files.require(split)
        return make_job(
            "documents",
            {"fetched": list(map(str, files.receipts(split)))},
            files.fingerprint(split),
            source=files.source,
            split=split,
            limit=files.dataset.limit.of(split),
        )

    def overlap(self, dataset: str, split: Split) -> Job:
        return make_job("overlap", {**documents_input(dataset, split), **train_input(dataset)})

    def queries(self, dataset: str, source: str, split: Split) -> Job:
        named("query source", source, dict.fromkeys(QUERY_SOURCES))
        return make_job(
            "queries",
            {**documents_input(dataset, split), "fetched": paths.LEXICON},
            self._lexicon_identity,
            source=source,
            words=self.config.query_words,
            spacy_model=self.config.spacy_model,
        )

    def sorting(self, dataset: str, view: str, split: Split) -> Job:
        views = {name: found.sorted for name, found in self.config.views.items() if found.sorted}
        sorting = named("sorted view", view, views)
        queries = paths.QUERIES.format(dataset=dataset, source=sorting.query, split=split)
        return make_job(
            "sorting",
            {**documents_input(dataset, split), "queries": queries, "fetched": paths.LEXICON},
            self._lexicon_identity,
            view=sorting.plain(),
            spacy_model=self.config.spacy_model,
        )

    def sessions(self, dataset: str, view: str, split: Split) -> Job:
        settings = self._session_view(view).plain("size", "buffer")
        return make_job("sessions", documents_input(dataset, split), **settings)

    def targets(self, dataset: str, view: str, split: Split) -> Job:
        sessions = paths.SESSIONS.format(dataset=dataset, view=view, split=split)
        inputs = {**documents_input(dataset, split), "sessions": sessions}
        return make_job("targets", inputs, view=self._session_view(view).plain())

    def labels(self, dataset: str, split: Split) -> Job:
        files = named("data set", dataset, self.files)
        inputs = documents_input(dataset, split)
        if split == "talksumm":
            inputs |= {
                f"held_out__{other}": paths.DOCUMENTS.format(dataset=dataset, split=other)
                for other in files.splits
                if other in ("validation", "test")
            }
        return make_job(
            "labels",
            inputs,
            source="talksumm" if split == "talksumm" else "oracle",
            most=files.dataset.length.sentences if files.dataset.length else None,
            protocol=files.protocol,
        )

    def fitting(self, name: str) -> Job:
        learns_from = {"focused": ("qmsum", "cnndm", "longsumm"), "long": ("longsumm",)}
        inputs = {
            f"train__{dataset}": train_input(dataset)["train"]
            for dataset in named("fitted network", name, learns_from)
        }
        return make_job("fitting", inputs, name=name, seed=self.config.seed)

    def submission(self, dataset: str, system: str, split: Split) -> Job:
        where = {"dataset": dataset, "system": system, "split": split}
        inputs = {"predictions": paths.PREDICTIONS, "dropped": paths.DROPPED}
        return make_job("submission", {key: path.format(**where) for key, path in inputs.items()})

    def scores(self, dataset: str, system: str, split: Split) -> Job:
        files = named("data set", dataset, self.files)
        where = {"dataset": dataset, "system": system, "split": split}
        inputs = {
            **documents_input(dataset, split),
            "predictions": paths.PREDICTIONS.format(**where),
        }
        if split != "train" and "train" in files.splits:
            inputs["overlap"] = paths.OVERLAP.format(**where)
        if self.config.entailment:
            inputs["entailment"] = paths.ENTAILMENT.format(**where)
        return make_job("scores", inputs, protocol=files.protocol)

    def table(self, split: Split) -> Job:
        entries: dict[tuple[str, str], dict[str, Any]] = {}
        for experiment in self.config.experiments:
            dataset = self.config.datasets[experiment.dataset]
            conditions = {
                "split": split,
                "limit": dataset.limit.of(split),
                "train_limit": dataset.limit.train,
                "filter": "paper" if dataset.paper_filter else None,
                "bins": "+".join(dataset.density_bins or ()) or None,
                "scale": experiment.scale,
                "data": "demonstration" if dataset.demonstration else None,
            }
            for system in experiment.systems:
                runs, trained = self.models.runs(experiment.dataset, system)
                entries.setdefault(
                    (experiment.dataset, system),
                    {
                        "dataset": experiment.dataset,
                        "system": system,
                        "uses_reference": self.models.uses_reference(system),
                        "conditions": conditions | trained,
                        "scores": [
                            paths.SCORES.format(dataset=experiment.dataset, system=run, split=split)
                            for run in runs
                        ],
                    },
                )
        scores = [path for entry in entries.values() for path in entry["scores"]]
        return make_job(
            "table", {"read": scores}, entries=list(entries.values()), seed=self.config.seed
        )

    def _session_view(self, view: str) -> Sessions:
        views = {
            name: found.sessions for name, found in self.config.views.items() if found.sessions
        }
        return named("session view", view, views)
