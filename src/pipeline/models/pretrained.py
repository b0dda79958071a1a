"""Making a transformers sequence-to-sequence model ready to decode: in CTranslate2, if it can."""

from pathlib import Path
from typing import Any

from pipeline.cache import cached_folder
from pipeline.config import Decoding, Model
from pipeline.files import write_json
from pipeline.models import weights
from pipeline.progress import log

SETTINGS_FILE, TOKENIZER_FILE = "gistmill.json", "tokenizer.json"
_CONVERSION_VERSION = 2
_UNSTATED_MAX_LENGTH = 256
_UNSTATED_SOURCE_PIECES = 1024


def converted_folder(model: Model, quantization: str = "int8") -> Path:
    def build(folder: Path) -> None:
        log.info(f"preparing {model.pretrained}: any download, and its conversion (once)")
        with weights.loading(model) as source:
            convert(source, folder, quantization)

    name = f"ctranslate2-{_CONVERSION_VERSION}/{weights.weights_identity(model)}-{quantization}"
    return cached_folder(name, build)


def convert(source: Path, folder: Path, quantization: str = "int8") -> None:
    """Fill `folder` with what a `Generator` reads."""
    from ctranslate2.converters import transformers as converters

    network, tokenizer = weights.open_seq2seq(source)
    settings = published_settings(source, network.config, tokenizer)

    class Converter(converters.TransformersConverter):  # type: ignore[misc]
        def load_model(self, *_: Any, **__: Any) -> Any:
            # The converter reads these settings, which transformers no longer saves. Only models
            # that normalise before each layer have a last normalisation after them all.
            encoder = network.get_encoder()
            network.config.normalize_before = hasattr(encoder, "layer_norm")
            network.config.normalize_embedding = hasattr(encoder, "layernorm_embedding")
            return network

    settings["original"] = str(source.absolute())
    settings["converted"] = type(network.config).__name__ in converters._MODEL_LOADERS
    if settings["converted"]:
        Converter(str(source)).convert(str(folder), quantization=quantization, force=True)
    else:
        log.info(f"CTranslate2 has no {network.config.model_type}; transformers will decode it")
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))
    write_json(folder / SETTINGS_FILE, settings)


def published_settings(source: Path, config: Any, tokenizer: Any) -> dict[str, Any]:
    from transformers import GenerationConfig

    try:
        generation = GenerationConfig.from_pretrained(source)
    except OSError:  # older models keep these settings in config.json
        generation = GenerationConfig.from_pretrained(source, "config.json")
    for_the_task = (getattr(config, "task_specific_params", None) or {}).get("summarization", {})
    stated = {**for_the_task, **generation.to_diff_dict()}

    first = stated.get("forced_bos_token_id")
    forced = [] if first is None else [tokenizer.convert_ids_to_tokens(first)]
    # transformers counts the start token, a forced first token and the end token in its lengths.
    uncounted = 1 + len(forced)
    positions = getattr(config, "max_position_embeddings", None)
    if config.model_type == "encoder-decoder":
        # Only the tokenizer knows that RoBERTa's table has two rows that are never used.
        positions = min(config.encoder.max_position_embeddings, tokenizer.model_max_length)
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
