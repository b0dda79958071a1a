"""Stage: the lexicon or a pretrained model, into the user's cache before any job needs it."""

from pathlib import Path

from pipeline.config import Model
from pipeline.files import write_json
from pipeline.models import ARCHITECTURES, weights
from pipeline.models.pretrained import converted_folder
from pipeline.text.lexicon import lexicon_folder


def run(*, receipt: Path, model: Model | None = None, spacy_model: str | None = None) -> None:
    write_json(receipt, {"folder": str(_fetch(model) if model else lexicon_folder(spacy_model))})


def _fetch(model: Model) -> Path:
    if not ARCHITECTURES[model.architecture].trains:
        return converted_folder(model)
    with weights.loading(model) as folder:
        return folder
