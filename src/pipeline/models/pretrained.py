"""Fetching a transformers sequence-to-sequence model, and converting it once for CTranslate2."""

import re
from pathlib import Path
from typing import Any

from pipeline.config import Decoding, Model
from pipeline.errors import GistmillError
from pipeline.files import cached_folder, files_under, fingerprint, write_json
from pipeline.progress import log

SETTINGS_FILE, TOKENIZER_FILE = "gistmill.json", "tokenizer.json"
_CONVERSION_VERSION = 1
_UNSTATED_MAX_LENGTH = 256
_UNSTATED_SOURCE_PIECES = 1024


def weights_identity(model: Model) -> str:
    """Names the weights: a hub model by its revision, a folder by the files in it."""
    assert model.pretrained
    folder = Path(model.pretrained).expanduser()
    if folder.is_dir():
        return fingerprint(files_under(folder.resolve()))
    if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", model.pretrained):
        raise GistmillError(f"'{model.pretrained}' is neither a folder nor a name on the model hub")
    return f"{model.pretrained}@{model.revision or 'main'}".replace("/", "--")


def converted_folder(model: Model, quantization: str = "int8") -> Path:
    name = f"ctranslate2-{_CONVERSION_VERSION}/{weights_identity(model)}-{quantization}"
    return cached_folder(name, lambda folder: _convert(model, quantization, folder))


def _convert(model: Model, quantization: str, folder: Path) -> None:
    import transformers
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *arguments: Any, **options: Any) -> Any:
            loaded = super().load_model(*arguments, **options)
            # The converter reads this setting, which transformers no longer saves. Only models
            # that normalise before each layer have a last normalisation after them all.
            if not hasattr(loaded.config, "normalize_before"):
                loaded.config.normalize_before = hasattr(loaded.get_encoder(), "layer_norm")
            return loaded

    assert model.pretrained
    source = str(Path(model.pretrained).expanduser())
    log.info(f"fetching {source} and converting it to {quantization} (once)")
    transformers.logging.set_verbosity_error()
    try:
        config = transformers.AutoConfig.from_pretrained(source, revision=model.revision)
        if not config.is_encoder_decoder:
            raise ValueError("it is not a sequence-to-sequence model")
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, revision=model.revision)
        converter = Converter(source, revision=model.revision)
        converter.convert(str(folder), quantization=quantization, force=True)
    except (OSError, ValueError) as error:
        raise GistmillError(f"could not load the model '{source}': {error}") from error
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))
    write_json(
        folder / SETTINGS_FILE, _published_settings(source, model.revision, config, tokenizer)
    )


def _published_settings(source: str, revision: str | None, config: Any, tokenizer: Any) -> Any:
    from transformers import GenerationConfig

    try:
        generation = GenerationConfig.from_pretrained(source, revision=revision)
    except OSError:  # older models keep these settings in config.json
        generation = GenerationConfig.from_pretrained(source, "config.json", revision=revision)
    for_the_task = (getattr(config, "task_specific_params", None) or {}).get("summarization", {})
    stated = {**for_the_task, **generation.to_diff_dict()}

    first = stated.get("forced_bos_token_id")
    forced = [] if first is None else [tokenizer.convert_ids_to_tokens(first)]
    # transformers counts the start token, a forced first token and the end token in its lengths.
    uncounted = 1 + len(forced)
    positions = getattr(config, "max_position_embeddings", None)
    tokenizer_limit = min(tokenizer.model_max_length, _UNSTATED_SOURCE_PIECES)
    max_length = min(stated.get("max_length", _UNSTATED_MAX_LENGTH), positions or 2**31)
    decoding = Decoding(
        beams=stated.get("num_beams", 1),
        length_penalty=stated.get("length_penalty", 1.0),
        no_repeat_ngram=stated.get("no_repeat_ngram_size", 0),
        min_pieces=max(stated.get("min_length", 0) - uncounted, 0),
        max_pieces=max_length - uncounted - 1,
        source_pieces=positions or tokenizer_limit,
    )
    return {
        "decoding": decoding.plain(),
        "positions": positions,
        "source_prefix": stated.get("prefix", ""),
        "forced_pieces": forced,
    }
