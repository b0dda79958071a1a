"""Pretrained weights, by name on the model hub or by folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pipeline.cache import cached_folder
from pipeline.config import Model
from pipeline.errors import GistmillError
from pipeline.files import files_under, fingerprint

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.spm"]


def weights_identity(model: Model) -> str:
    """Names the weights: a hub model by its revision, a folder by the files in it."""
    assert model.pretrained
    folder = Path(model.pretrained).expanduser()
    if folder.is_dir():
        return fingerprint(files_under(folder.resolve()))
    if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", model.pretrained):
        raise GistmillError(f"'{model.pretrained}' is neither a folder nor a name on the model hub")
    return f"{model.pretrained}@{model.revision or 'main'}".replace("/", "--")


@contextmanager
def loading(model: Model) -> Iterator[Path]:
    """Yield the model's folder, downloaded if need be, and name the model in any failure."""
    from safetensors import SafetensorError

    assert model.pretrained
    folder = Path(model.pretrained).expanduser()
    try:
        yield folder if folder.is_dir() else _fetched(model)
    except (GistmillError, OSError, ValueError, SafetensorError) as error:
        raise GistmillError(f"could not load the model '{model.pretrained}': {error}") from error


def _fetched(model: Model) -> Path:
    """Links to a whole download, so that no later job asks the hub anything."""

    def link(folder: Path) -> None:
        for file in filter(
            Path.is_file, _download(str(model.pretrained), model.revision).iterdir()
        ):
            (folder / file.name).symlink_to(file.absolute())

    return cached_folder(f"hub/{weights_identity(model)}", link)


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    # A repository often holds the same weights in several formats, and one is enough.
    for weights in ("model*.safetensors", "pytorch_model*.bin"):
        wanted = [*_SMALL_FILES, weights]
        folder = Path(
            snapshot_download(name, revision=revision, allow_patterns=wanted, ignore_patterns="*/*")
        )
        if any(folder.glob(weights)):
            return folder
    raise GistmillError("it has no weights for PyTorch")


def open_encoder(folder: Path) -> tuple[Any, Any]:
    """A BERT-like model and its tokenizer."""
    return _open(folder, "AutoModel", is_encoder_decoder=False)


def open_classifier(folder: Path) -> tuple[Any, Any]:
    return _open(folder, "AutoModelForSequenceClassification", is_encoder_decoder=None)


def open_seq2seq(folder: Path) -> tuple[Any, Any]:
    """A sequence-to-sequence model and its tokenizer."""
    network, tokenizer = _open(folder, "AutoModelForSeq2SeqLM", is_encoder_decoder=True)
    return _keeping_sparse_attention(network), tokenizer


def open_encoder_as_seq2seq(folder: Path) -> tuple[Any, Any]:
    """Two copies of a BERT-like model. The second gains attention to the first, and decodes."""
    import transformers

    encoder, tokenizer = open_encoder(folder)
    config = transformers.AutoConfig.from_pretrained(folder)
    if config.model_type == "big_bird":
        # A decoder has full attention, with which BigBird is BERT; only BERT's code can cache.
        known = transformers.BertConfig().to_dict().keys() - {"model_type", "architectures"}
        config = transformers.BertConfig(
            **{k: v for k, v in config.to_dict().items() if k in known}
        )
    config.update({"is_decoder": True, "add_cross_attention": True})
    decoder = transformers.AutoModelForCausalLM.from_pretrained(
        folder, config=config, dtype="float32"
    )
    network = transformers.EncoderDecoderModel(encoder=encoder, decoder=decoder)
    network.generation_config.update(
        decoder_start_token_id=tokenizer.cls_token_id,
        eos_token_id=tokenizer.sep_token_id,
        pad_token_id=tokenizer.pad_token_id,
    )
    return _keeping_sparse_attention(network), tokenizer


def _keeping_sparse_attention(network: Any) -> Any:
    encoder = network.get_encoder()
    if attention := getattr(encoder, "attention_type", None):
        # After one short batch BigBird would keep to full attention, however long the next.
        encoder.register_forward_pre_hook(lambda *_: encoder.set_attention_type(attention))
    return network


def _open(folder: Path, auto_class: str, is_encoder_decoder: bool | None) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    config = transformers.AutoConfig.from_pretrained(folder)
    if is_encoder_decoder not in (None, config.is_encoder_decoder):
        raise GistmillError(
            "it is not a sequence-to-sequence model"
            if is_encoder_decoder
            else "it is a sequence-to-sequence model, and not a BERT-like encoder"
        )
    network, report = getattr(transformers, auto_class).from_pretrained(
        folder, dtype="float32", output_loading_info=True
    )
    # transformers would fill these with random numbers. No model here uses the pooler.
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise GistmillError(f"its files lack {len(missing)} weights, such as {missing[0]}")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise GistmillError("it has no tokenizer.json, nor files from which to make one")
    return network, tokenizer
