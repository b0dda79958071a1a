"""Training and decoding on a GPU, against the same peers in bfloat16. It needs no download.

The model has bart-large's shape and random weights, and every summary is held to 80 pieces.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers
from tokenizers import ByteLevelBPETokenizer, processors

from benchmarks import bart
from benchmarks.common import Result, apart, documents, timed
from benchmarks.fine_tuning import TUNED_PEER, our_epoch, trainers_epoch
from pipeline.config import Model
from pipeline.models.pretrained import converted_folder
from pipeline.tables import Row

BATCH, PIECES = 16, 80
_SIDE = 8192


def run(data: Path) -> Iterator[Result]:
    rows = documents(data, "cnndm", "train", 1600)
    peak = _peak_operations()
    with TemporaryDirectory() as folder:
        parameters = _save_random_model(rows, folder)
        ours = apart(our_epoch, rows, folder, BATCH)
        theirs = apart(trainers_epoch, rows, TUNED_PEER, folder, BATCH)
        rate = ours.pieces / ours.seconds
        check = (
            f"loss {ours.curve}; the peer's {theirs.curve}. {rate:,.0f} pieces a second, "
            f"{ours.gpu_bytes / 2**30:.1f} GB, {6 * parameters / 2 * rate / peak:.0%} of the peak"
        )
        work = f"Fine-tuning, {len(rows):,} articles, {torch.cuda.get_device_name()}"
        yield Result(work, "Seq2SeqTrainer", theirs.seconds, ours.seconds, 2, check)

        model, rows = Model(architecture="seq2seq", pretrained=folder), rows[:256]
        apart(converted_folder, model)
        theirs, _ = apart(bart.generate, rows, folder, "cuda", "bfloat16", BATCH)
        seconds, used = apart(_decode, model, rows)
        check = (
            f"{PIECES * len(rows) / seconds:,.0f} pieces written a second, {used / 2**30:.1f} GB"
        )
        yield Result(f"Decoding, {len(rows)} articles", "`generate`", theirs, seconds, 2, check)


def _decode(model: Model, rows: list[Row]) -> tuple[float, int]:
    seconds, _ = timed(bart.summarize, model, rows)
    free, total = torch.cuda.mem_get_info()
    return seconds, total - free


def _peak_operations() -> float:
    """A second, in a large product of bfloat16 matrices."""
    matrix = torch.randn(_SIDE, _SIDE, device="cuda", dtype=torch.bfloat16)
    seconds = min(timed(lambda: (matrix @ matrix)[0, 0].item())[0] for _ in range(5))
    return 2 * _SIDE**3 / seconds


def _save_random_model(rows: list[Row], folder: str) -> int:
    """Returns its parameters, of which a piece meets about half."""
    config, pieces = transformers.BartConfig(), ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    texts = (text for row in rows for text in row["sentences"])
    pieces.train_from_iterator(texts, config.vocab_size, 1, False, specials)
    pieces.add_tokens([f"<{n}>" for n in range(config.vocab_size - pieces.get_vocab_size())])
    pieces.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    pieces.save(f"{folder}/tokenizer.json")
    transformers.BartTokenizer.from_pretrained(folder).save_pretrained(folder)
    model = transformers.BartForConditionalGeneration(config)
    model.generation_config.update(
        num_beams=4, no_repeat_ngram_size=3, min_length=PIECES, max_length=PIECES
    )
    model.save_pretrained(folder)
    return model.num_parameters()
