"""From a system's name, or a checkpoint's folder, to all that running it takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pipeline.config import Config, Ensemble, Model, QuerySource
from pipeline.config_reading import load_config
from pipeline.errors import GistmillError, named
from pipeline.files import OWN_CONFIG
from pipeline.models import ARCHITECTURES, Architecture
from pipeline.models.checkpoints import read_checkpoint
from pipeline.models.uses import Use, read_uses, use_of
from pipeline.stages import paths
from pipeline.stages.checks import check_names
from pipeline.stages.experiments import with_checkpoint_inputs


@dataclass(frozen=True)
class Setup:
    model: Model
    use: Use
    checkpoint: Path | None = None
    ensemble: Ensemble | None = None
    parts: Sequence["Setup"] = ()

    @property
    def architecture(self) -> Architecture:
        return ARCHITECTURES[self.model.architecture]

    @property
    def query_sources(self) -> set[QuerySource]:
        sorting = self.use.view.sorted
        own = {source for source in (self.use.query, sorting and sorting.query) if source}
        return own.union(*(part.query_sources for part in self.parts))

    @property
    def reads_query(self) -> bool:
        return bool(self.query_sources)


class Choice:
    def __init__(self, system: str | None, checkpoint: Path | None, config: Path | None) -> None:
        if system and not checkpoint and "/" in system:
            checkpoint, system = Path(system), None
        # With no system named, a half-edited config is no reason to fail.
        config = config or (OWN_CONFIG if system and OWN_CONFIG.exists() else None)
        self._config = with_checkpoint_inputs(load_config(config))
        check_names(self._config)
        self.named: Setup | None = None
        if checkpoint:
            self.named = _from_checkpoint(self._config, checkpoint.expanduser(), system)
        elif system:
            self.named = _from_name(self._config, system)

    def setup(self, system: str) -> Setup:
        return _from_name(self._config, system)


def _from_name(config: Config, name: str) -> Setup:
    system = named("system", name, config.systems)
    model = config.models[system.model]
    architecture = ARCHITECTURES[model.architecture]
    if architecture.reads_reference or architecture.reads_training_split or system.predictions:
        raise GistmillError(f"{name} only runs on a data set, in the workflow")
    if model.checkpoint:
        folder = Path(model.checkpoint).expanduser()
        return Setup(read_checkpoint(folder).model, use_of(config, name), folder)
    if architecture.trains:
        return _from_checkpoint(config, _trained(name, system.model), name)
    parts = [_from_name(config, part) for part in config.parts_of(name)]
    use = use_of(config, name)
    if parts:  # its extractor remembers the data set's cleaning and length
        learnt = parts[-1].use
        use = use.model_copy(
            update={"source": learnt.source, "length": use.length or learnt.length}
        )
    return Setup(model, use, ensemble=system.ensemble, parts=parts)


def _trained(system: str, model: str) -> Path:
    folders = sorted(Path().glob(paths.MODEL.format(dataset="*", model=model)))
    if len(folders) != 1:
        raise GistmillError(
            f"{system} needs a checkpoint. Give one with --checkpoint: "
            + (
                ", ".join(map(str, folders))
                or "`gistmill run` trains it, if an experiment names it"
            )
        )
    return folders[0]


def _from_checkpoint(config: Config, folder: Path, system: str | None) -> Setup:
    stored, uses = read_checkpoint(folder), read_uses(folder)
    if system and system not in uses:
        wanted = config.models[named("system", system, config.systems).model].architecture
        if wanted != stored.model.architecture:
            raise GistmillError(f"{folder} holds a {stored.model.architecture} model, not {wanted}")
        return Setup(stored.model, use_of(config, system), folder)
    as_trained = Use(system=folder.resolve().name, view=stored.view, query=stored.model.query)
    # The shortest name is that of the system from which others are varied: qfas, not qfas-fair.
    name = system or (
        as_trained.system if as_trained.system in uses else min(uses, key=len, default="")
    )
    return Setup(stored.model, uses.get(name, as_trained), folder)
