"""The part of the plan in which models are fetched, trained and run."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from pipeline.config import Config, Model, QuerySource, Source, Split
from pipeline.errors import GistmillError, named
from pipeline.files import files_under, fingerprint
from pipeline.models import ARCHITECTURES, Architecture
from pipeline.models.uses import use_of
from pipeline.models.weights import weights_identity
from pipeline.stages import paths
from pipeline.stages.experiments import (
    as_trained,
    is_trained_here,
    main_seed,
    model_on,
    predictions_file,
    run_of,
    seed_of,
    seeds_of_system,
    split_seed,
)
from pipeline.stages.jobs import Job, documents_input, make_job, train_input
from pipeline.stages.sources import DatasetFiles


class ModelPlan:
    def __init__(
        self, config: Config, files: Mapping[str, DatasetFiles], lexicon_identity: str
    ) -> None:
        self.config, self._files, self._lexicon_identity = config, files, lexicon_identity

    def pretrained(self, model: str) -> Job:
        settings = named("model", model, self.config.models)
        return make_job("fetch", {}, weights_identity(settings), model=settings.plain())

    def weights(self, weights: str) -> Job:
        """What a model starts training from, by `weights_identity`."""
        return make_job("fetch", {}, model=named("weights", weights, self._by_weights).plain())

    def vectors(self, dataset: str, weights: str, split: Split) -> Job:
        model = named("weights", weights, self._by_weights)
        inputs = documents_input(dataset, split) | _fetched(model)
        return make_job("vectors", inputs, model=model.plain())

    @cached_property
    def _by_weights(self) -> dict[str, Model]:
        """Models with nothing but their weights, so that no other setting reruns those jobs."""
        found = {weights_identity(judge): judge} if (judge := self.config.judge) else {}
        for dataset, name in product(self.config.datasets, self.config.models):
            with suppress(GistmillError):  # a model that nothing asks for may be unusable
                if ARCHITECTURES[self.config.models[name].architecture].trains:
                    own = as_trained(self.config, dataset, name).plain("pretrained", "revision")
                    model = Model(architecture="fine-tuned", **own)
                    found.setdefault(weights_identity(model), model)
        return found

    def entailment(self, dataset: str, system: str, split: Split) -> Job:
        if not (model := self.config.judge):
            raise GistmillError("entailment: name an NLI model, such as facebook/bart-large-mnli")
        predictions = paths.PREDICTIONS.format(dataset=dataset, system=system, split=split)
        inputs = {**documents_input(dataset, split), "predictions": predictions, **_fetched(model)}
        return make_job("entailment", inputs, weights_identity(model), model=model.plain())

    def training(self, dataset: str, model: str) -> Job:
        files = named("data set", dataset, self._files)
        name, seed = split_seed(model)
        settings = model_on(self.config, dataset, name)
        if not is_trained_here(settings):
            raise GistmillError(f"the model {name} is not one that the workflow trains")
        files.require("train", f", which {name} needs")

        view = settings.view or "whole"
        inputs: dict[str, str] = {}
        extracts = ARCHITECTURES[settings.architecture].learns_labels
        for split in files.splits:
            if split in ("train", "validation") or (split == "talksumm" and extracts):
                found = self._view_files(dataset, name, view, settings.query, split, learns=True)
                inputs |= _group(split, found)
        return make_job(
            "training",
            inputs | _fetched(settings),
            weights_identity(settings),
            model=settings.plain(),
            view=self.config.views[view].plain(),
            seed=int(seed[1:]) if seed else main_seed(self.config, dataset, name),
            min_sentences=files.dataset.min_training_sentences,
            work=paths.RESUME.format(dataset=dataset, model=model),
        )

    def tuning(self, dataset: str, system: str) -> Job:
        if not self._is_tuned(dataset, system):
            raise GistmillError(f"{system} has no length penalty to tune on {dataset}")
        protocol = self._files[dataset].protocol
        return self._reading("tuning", dataset, system, "validation", protocol=protocol)

    def survival(self, dataset: str, system: str, split: Split) -> Job:
        if not self.architecture(system).has_survival:
            raise GistmillError(f"survival is for trained abstractors that cut; {system} is none")
        oracle = paths.PREDICTIONS.format(dataset=dataset, system="oracle", split=split)
        return self._reading("survival", dataset, system, split, {"oracle": oracle})

    def predictions(self, dataset: str, system: str, split: Split) -> Job:
        files, model = named("data set", dataset, self._files), self._model(system)
        settings = self.config.systems[split_seed(system)[0]]
        architecture = ARCHITECTURES[model.architecture]
        length = (settings.length or files.dataset.length) if architecture.takes_length else None

        inputs: dict[str, str] = {}
        identity = None
        if architecture.takes_length and not length and "train" in files.splits:
            inputs |= train_input(dataset)
        if architecture.reads_training_split:
            if split == "train":
                raise GistmillError(f"{system} on the training split would copy its own references")
            overlap = paths.OVERLAP.format(dataset=dataset, split=split)
            inputs |= {**train_input(dataset), "overlap": overlap}
        if architecture.reads_lexicon:
            inputs["fetched"], identity = paths.LEXICON, self._lexicon_identity
        if architecture.generates and not architecture.trains:
            inputs["fetched"] = paths.PRETRAINED.format(model=settings.model)
            identity = weights_identity(model)
        if self._is_tuned(dataset, system):
            inputs["tuning"] = paths.TUNING.format(dataset=dataset, system=system)
        if architecture.combines:
            parts = self.config.parts_of(split_seed(system)[0])
            for role, part in zip(("abstractor", "extractor"), parts, strict=True):
                run = run_of(self.config, dataset, part, seed_of(self.config, dataset, system))
                inputs[f"view__{role}"] = paths.PREDICTIONS.format(
                    dataset=dataset, system=run, split=split
                )
        more: dict[str, Any] = {}
        if settings.predictions:
            file = predictions_file(self.config, settings.predictions, dataset, split)
            more["external"], identity = str(file), fingerprint(filter(Path.is_file, [file]))
        if is_trained_here(model):
            source = Source(
                path="", **files.dataset.plain("format", "clean_as_papers", "word_list")
            )
            more["use"] = use_of(self.config, split_seed(system)[0], source).plain(
                "system", "view", "query", "query_words", "spacy_model", "source"
            )
        return self._reading(
            "predictions",
            dataset,
            system,
            split,
            inputs,
            identity,
            length=length.plain() if length else None,
            spacy_model=self.config.spacy_model if architecture.reads_lexicon else None,
            protocol=files.protocol if architecture.reads_reference else None,
            **settings.plain("picking", "ensemble"),
            **more,
        )

    def _reading(
        self,
        stage: str,
        dataset: str,
        system: str,
        split: Split,
        inputs: Mapping[str, str] = {},
        depends_on: object = None,
        **settings: Any,
    ) -> Job:
        """A job in which a system, with its checkpoint if it has one, reads a split."""
        (name, seed), model = split_seed(system), self._model(system)
        view, query = self.config.view_of(name), self.config.query_of(name)
        own = self.config.systems[name].model
        found = self._view_files(dataset, own, view, query, split, learns=stage == "tuning")
        found.pop("targets", None)
        inputs = {**inputs, **_group("view", found)}
        if model.checkpoint:
            folder = Path(model.checkpoint).expanduser()
            settings["checkpoint"], depends_on = str(folder), fingerprint(files_under(folder))
        elif is_trained_here(model):
            inputs["checkpoint"] = paths.MODEL.format(dataset=dataset, model=own + seed)
        decoding = self._decoding(dataset, system)
        return make_job(
            stage, inputs, depends_on, model=model.plain(), decoding=decoding, **settings
        )

    def _view_files(
        self,
        dataset: str,
        model: str,
        view: str,
        query: QuerySource | None,
        split: Split,
        learns: bool,
    ) -> dict[str, str]:
        """The fields of a `ViewFiles`. A job that learns from the split needs more of them."""
        where = {"dataset": dataset, "view": view, "source": query, "split": split}
        kind, leaks = self.config.views[view].kind, "train" in self._files[dataset].splits
        architecture = ARCHITECTURES[self.config.models[model].architecture]
        if architecture.reads_vectors:
            where["weights"] = weights_identity(as_trained(self.config, dataset, model))
        wanted = {
            "documents": (paths.DOCUMENTS, True),
            "orders": (paths.SORTED, kind == "sorted"),
            "sessions": (paths.SESSIONS, kind == "sessions"),
            "queries": (paths.QUERIES, query),
            "targets": (paths.TARGETS, learns and kind == "sessions"),
            "vectors": (paths.VECTORS, architecture.reads_vectors),
            "labels": (paths.LABELS, learns and architecture.learns_labels),
            "overlap": (paths.OVERLAP, learns and leaks and split == "validation"),
        }
        return {key: path.format(**where) for key, (path, needed) in wanted.items() if needed}

    def _decoding(self, dataset: str, system: str) -> dict[str, Any]:
        own = self.config.systems[split_seed(system)[0]].decoding.plain()
        if not self.architecture(system).learns_text:
            return own
        return named("data set", dataset, self.config.datasets).decoding.plain() | own

    def _is_tuned(self, dataset: str, system: str) -> bool:
        return (
            bool(self.architecture(system).length_penalties)
            and "length_penalty" not in self._decoding(dataset, system)
            and "validation" in self._files[dataset].splits
        )

    def runs(self, dataset: str, system: str) -> tuple[list[str], dict[str, Any]]:
        """The system's folder for each seed, and what the signature says of its training."""
        seeds = seeds_of_system(self.config, dataset, system)
        runs = [run_of(self.config, dataset, system, seed) for seed in seeds] or [system]
        conditions: dict[str, Any] = {"training_seeds": "+".join(map(str, seeds)) or None}
        model = model_on(self.config, dataset, self.config.systems[system].model)
        if parts := self.config.parts_of(system):
            return runs, {"parts": "+".join(parts), **conditions}
        if file := self.config.systems[system].predictions:
            return runs, {"scale": None, "predictions": Path(file).name}
        if model.checkpoint:
            return runs, {"scale": None, "checkpoint": Path(model.checkpoint).name}
        if not (model.training and model.pretrained):
            return runs, {}
        limit = self._decoding(dataset, system).get("source_pieces", model.training.source_pieces)
        return runs, {
            "pretrained": Path(model.pretrained).name,
            "source_pieces": limit,
        } | conditions

    def uses_reference(self, system: str) -> bool:
        """Whether a row's own reference reaches the system: directly, by a query, or by a part."""
        sorting = self.config.views[self.config.view_of(system)].sorted
        return (
            "reference" in (sorting and sorting.query, self.config.query_of(system))
            or self.architecture(system).reads_reference
            or any(map(self.uses_reference, self.config.parts_of(system)))
        )

    def architecture(self, system: str) -> Architecture:
        return ARCHITECTURES[self._model(system).architecture]

    def _model(self, system: str) -> Model:
        name = split_seed(system)[0]
        return self.config.models[named("system", name, self.config.systems).model]


def _group(name: str, files: Mapping[str, str]) -> dict[str, str]:
    """Inputs that reach the stage as one argument."""
    return {f"{name}__{field}": path for field, path in files.items()}


def _fetched(model: Model) -> dict[str, str]:
    """The input that stands for weights from the hub. A folder needs none."""
    if Path(model.pretrained or "").expanduser().is_dir():
        return {}
    return {"fetched": paths.WEIGHTS.format(weights=weights_identity(model))}
