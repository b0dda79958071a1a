"""Stage: the lexicon or a pretrained model, into the user's cache before any job needs it."""

from pathlib import Path

from pipeline.config import Model
from pipeline.files import write_json
from pipeline.models.pretrained import converted_folder
from pipeline.text.lexicon import lexicon_folder


def run(*, receipt: Path, model: Model | None = None, spacy_model: str | None = None) -> None:
    folder = converted_folder(model) if model else lexicon_folder(spacy_model)
    write_json(receipt, {"folder": str(folder)})
