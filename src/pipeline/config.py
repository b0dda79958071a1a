"""The shape of the config. docs/configuration.md explains every key."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

from pipeline.errors import unknown
from pipeline.files import BUNDLE

# LongSumm has two more than the usual three: the TalkSumm papers, and the blind test.
Split = Literal["train", "validation", "test", "talksumm", "blind"]
QuerySource = Literal["given", "reference", "document"]
Scale = Literal["demo", "small", "full"]
DensityBin = Literal["abstractive", "mixed", "extractive"]
ALL_SPLITS: tuple[Split, ...] = get_args(Split)
SPLITS = ALL_SPLITS[:3]
QUERY_SOURCES: tuple[QuerySource, ...] = get_args(QuerySource)

# Names become folders and CSV cells, so they hold nothing that a shell or spreadsheet acts on.
NAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_.-]*"


def _check_name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise ValueError("a name starts with a letter or digit and holds only those, _ . and -")
    return name


Name = Annotated[str, AfterValidator(_check_name)]
PieceLimit = Annotated[int, Field(ge=8)]
ShardCount = Annotated[int, Field(ge=1, le=1000)]
Share = Annotated[float, Field(ge=0, lt=1)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)
    keeps_nulls: ClassVar[bool] = False

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        for key in given:
            if key not in cls.model_fields:
                raise ValueError(unknown("key", key, cls.model_fields))
        # Where null is kept, a model can use it to lift a limit that its scale sets.
        optional = (key for key in given if cls.model_fields[key].default is None)
        nulls = {key: None for key in optional if cls.keeps_nulls and given[key] is None}
        return _without_nulls(given) | nulls

    def plain(self, *only: str) -> dict[str, Any]:
        """These settings, or only the named ones, as JSON values."""
        return self.model_dump(mode="json", include=set(only) or None, exclude_none=True)


def _without_nulls(given: Mapping[str, Any]) -> dict[str, Any]:
    # Snakemake's merge cannot remove a key, so null stands for "not set".
    return {
        key: _without_nulls(value)
        if isinstance(value, Mapping) and key not in ("training", "batch")
        else value
        for key, value in given.items()
        if value is not None
    }


SENTENCE_WORDS = 18  # in a usual one


class Length(Settings):
    """How long a summary is, if it is made of chosen sentences."""

    sentences: PositiveInt | None = None
    words: PositiveInt | None = None

    @model_validator(mode="after")
    def _one_unit(self) -> Self:
        if (self.sentences is None) == (self.words is None):
            raise ValueError(
                "give either sentences or words; null removes one that another file set"
            )
        return self

    @property
    def about_words(self) -> int:
        return self.words or SENTENCE_WORDS * (self.sentences or 0)


class Columns(Settings):
    id: str | Literal[False] | None = None
    title: str | None = None
    text: str | None = None
    summary: str | list[str] | None = None
    query: str | None = None


class Limit(Settings):
    train: PositiveInt | None = None
    validation: PositiveInt | None = None
    test: PositiveInt | None = None
    talksumm: PositiveInt | None = None

    def of(self, split: Split) -> int | None:
        return getattr(self, split, None)


class Shares(Settings):
    """How one table is split. Training gets the rest."""

    validation: Share = 0.1
    test: float = Field(0.1, gt=0, le=1)
    seed: NonNegativeInt | None = None  # by default, the config's

    def by_split(self) -> dict[Split, float]:
        validation = min(self.validation, 1 - self.test)
        train = round(1 - self.test - validation, 9)
        return {"train": train, "validation": validation, "test": self.test}


class Source(Settings):
    """What a reader needs to know of a data set."""

    format: str
    path: str
    columns: Columns = Columns()
    paper_filter: bool = False
    density_bins: list[DensityBin] | None = None
    clean_as_papers: bool | None = None  # by default, if the format holds papers
    word_list: str | None = None
    split: Shares | None = None


class Decoding(Settings):
    """Overrides of a model's own generation settings. Lengths are in subword pieces."""

    beams: PositiveInt | None = None
    length_penalty: float | None = None
    no_repeat_ngram: NonNegativeInt | None = None
    min_pieces: NonNegativeInt | None = None
    max_pieces: PositiveInt | None = None
    source_pieces: PieceLimit | None = None
    overflow: Literal["cut", "split"] | None = None  # by default, only sessions are split


class Dataset(Source):
    limit: Limit = Limit()
    length: Length | None = None
    decoding: Decoding = Decoding()  # for the systems that are trained on it
    min_training_sentences: PositiveInt = 1
    protocol: str | None = None
    download: bool = False
    mirror: str | None = None
    shards: ShardCount | None = None
    demonstration: bool = False


class Sorting(Settings):
    query: QuerySource
    ranker: str = "cosine"


class Sessions(Settings):
    size: PositiveInt = 1024
    buffer: NonNegativeInt = 128
    targets: Literal["nearest", "recall"] = "nearest"
    target_words: PositiveInt | None = None
    min_recall: float = Field(0.7, ge=0, le=1)


class View(Settings):
    """A way to present a document: sorted, in sessions or, with neither set, whole."""

    sorted: Sorting | None = None
    sessions: Sessions | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.sorted and self.sessions:
            raise ValueError("give either sorted or sessions")
        return self

    @property
    def kind(self) -> str:
        return "sorted" if self.sorted else "sessions" if self.sessions else "whole"


class Batch(Settings):
    """A batch grows until it meets one of these limits. Padding counts."""

    keeps_nulls = True
    pieces: PositiveInt | None = None
    target_pieces: PositiveInt | None = None
    examples: PositiveInt | None = None


class Training(Settings):
    keeps_nulls = True
    updates: PositiveInt = 1000
    epochs: PositiveInt | None = None
    batch: Batch = Batch(examples=8)
    accumulate: PositiveInt = 1
    schedule: Literal["noam", "linear", "constant"] = "linear"
    rate: PositiveFloat = 3e-5
    warmup: NonNegativeInt = 0
    encoder_rate: NonNegativeFloat | None = None
    encoder_warmup: NonNegativeInt | None = None
    rate_width: PositiveInt | None = None
    encoder_rate_width: PositiveInt | None = None
    adam_epsilon: PositiveFloat = 1e-9
    weight_decay: NonNegativeFloat = 0
    clip_norm: NonNegativeFloat = 0
    label_smoothing: Share = 0.1
    source_pieces: PieceLimit | None = None
    target_pieces: PieceLimit | None = None
    min_target_pieces: PositiveInt = 1
    validate_every: PositiveInt = 100
    validate_each_epoch: bool = False
    validation_documents: PositiveInt | None = None
    patience: PositiveInt | None = None
    precision: Literal["auto", "float32", "bfloat16"] = "auto"


class Bertsum(Settings):
    """The layers above BertSum's encoder, and which sentences it reads, as in BertSumAbs."""

    layers: PositiveInt = 6
    heads: PositiveInt = 8
    feed_forward: PositiveInt = 2048
    dropout: Share = 0.1
    min_sentence_tokens: PositiveInt = 6
    max_sentence_tokens: PositiveInt = 200
    max_sentences: PositiveInt = 100


class Dgcnn(Settings):
    """The defaults are the second paper's, but that it has no cues and reads 400 sentences."""

    width: PositiveInt = 512
    dilations: tuple[PositiveInt, ...] = (1, 2, 4, 8, 16, 1, 1)
    dropout: Share = 0.1
    max_sentences: PositiveInt | None = None
    cues: bool = True


class Recipe(Settings):
    """The part of a model that a scale can supply."""

    pretrained: str | None = None
    revision: str | None = None
    from_encoder: bool | None = None  # `pretrained` is an encoder, and starts the decoder too
    bertsum: Bertsum | None = None
    dgcnn: Dgcnn | None = None
    training: Training | None = None


class Model(Recipe):
    architecture: str
    view: str | None = None
    query: QuerySource | None = None
    checkpoint: str | None = None

    def at_scale(self, recipe: Recipe) -> "Model":
        """This model, with the recipe's settings wherever it has none of its own."""
        base, own = (part.model_dump(exclude_unset=True) for part in (recipe, self))
        if self.pretrained:
            base.pop("revision", None)
        for rate in {"rate", "encoder_rate"} & set(own.get("training", ())):
            base.get("training", {}).pop(f"{rate}_width", None)
        return Model.model_validate(merged({"training": {}} | base, own))


def merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: merged(base.get(key) or {}, value) if isinstance(value, dict) else value
        for key, value in own.items()
    }


class Hardware(Settings):
    """How training uses the machine. A change here reruns nothing."""

    devices: PositiveInt = 1
    pass_pieces: PositiveInt | None = None
    save_minutes: NonNegativeFloat = 5


class Picking(Settings):
    """What counts beside the scores of a trained extractor or an ensemble."""

    block_trigrams: bool = False
    readable: bool = True
    repeat_discount: float = Field(0.7, ge=0, le=1)
    length_discount: float = Field(0.3, ge=0, le=1)


class Ensemble(Settings):
    """Two systems, and the second paper's three steps. `false` switches a step off."""

    extractor: str = "sbas-extract"
    abstractor: str = "sbas-abstract"
    self_drop: float = Field(0.8, ge=0, le=2)
    reorder: bool = True
    recall: NonNegativeFloat = 0.9
    extracted_bonus: NonNegativeFloat = 0.2

    @field_validator("self_drop", "recall", mode="before")
    @classmethod
    def _true_is_the_default(cls, given: Any, info: ValidationInfo) -> Any:
        return cls.model_fields[str(info.field_name)].default if given is True else given


class System(Settings):
    model: str
    predictions: str | None = None  # another tool's
    view: str | None = None
    query: QuerySource | None = None
    length: Length | None = None
    decoding: Decoding = Decoding()
    picking: Picking | None = None
    ensemble: Ensemble | None = None

    @model_validator(mode="before")
    @classmethod
    def _a_file_needs_no_model(cls, given: Any) -> Any:
        has_file = isinstance(given, Mapping) and given.get("predictions")
        return {**given, "model": "external"} if has_file else given


class Experiment(Settings):
    dataset: str
    systems: list[str] = Field(min_length=1)
    baseline: str | None = None  # of the report's tests; by default `lead`, or else the first
    scale: Scale = "small"
    seeds: Annotated[list[NonNegativeInt], Field(min_length=1)] | None = None


class Config(Settings):
    data_dir: str = "data"
    seed: NonNegativeInt = 0
    query_words: PositiveInt = 5
    spacy_model: str | None = None
    entailment: str | None = None  # an NLI model, to judge every summary's sentences
    shards: ShardCount | None = None  # by default, by the size of each split
    datasets: dict[Name, Dataset] = {}
    views: dict[Name, View] = {}
    models: dict[Name, Model] = {}
    systems: dict[Name, System] = {}
    scales: dict[Scale, dict[str, Recipe]] = {}
    hardware: Hardware = Hardware()
    experiments: list[Experiment] = Field(min_length=1)

    @property
    def judge(self) -> Model | None:
        name = self.entailment
        return Model(architecture="fine-tuned", pretrained=name) if name else None

    def view_of(self, system: str) -> str:
        settings = self.systems[system]
        return settings.view or self.models[settings.model].view or "whole"

    def query_of(self, system: str) -> QuerySource | None:
        """The query that stands in the model's input, if any."""
        settings = self.systems[system]
        return settings.query or self.models[settings.model].query

    def parts_of(self, system: str) -> list[str]:
        """An ensemble's abstractor and extractor."""
        ensemble = self.systems[system].ensemble
        return [ensemble.abstractor, ensemble.extractor] if ensemble else []

    def models_of(self, system: str) -> set[str]:
        return {self.systems[name].model for name in [system, *self.parts_of(system)]}

    def path_of(self, dataset: str) -> Path:
        return self.expanded(self.datasets[dataset].path)

    def expanded(self, path: str) -> Path:
        path = path.replace("{sample}", str(BUNDLE / "sample")).replace("{data_dir}", self.data_dir)
        return Path(path).expanduser()
