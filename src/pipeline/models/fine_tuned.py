"""Any transformers sequence-to-sequence model, fine-tuned on the data set."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from torch import Tensor, nn

from pipeline.config import Decoding, Model
from pipeline.errors import GistmillError
from pipeline.models import seq2seq, weights
from pipeline.models.checkpoints import opening, read_checkpoint
from pipeline.models.generation import Converted, Generator, open_converted
from pipeline.models.loaded import loaded
from pipeline.models.pieces import Seq2SeqPieces, require_room
from pipeline.models.pretrained import convert, published_settings
from pipeline.models.task import Example, Summary, Task
from pipeline.models.writer import Writer


class FineTuned(Writer):
    def __init__(self, folder: Path, model: Model, from_encoder: bool = False) -> None:
        super().__init__(model)
        opener = weights.open_encoder_as_seq2seq if from_encoder else weights.open_seq2seq
        self.network, self._tokenizer = opener(folder)
        self.width = self.network.get_input_embeddings().weight.shape[1]
        published = published_settings(folder, self.network.config, self._tokenizer)
        self.most_target_pieces = positions = published["positions"]
        limit = self.recipe.source_pieces
        require_room("training.source_pieces", limit, positions)
        self.decoding = Decoding(
            beams=4,
            length_penalty=1.0,
            no_repeat_ngram=3,
            source_pieces=limit or published["decoding"]["source_pieces"],
        )

        generation = self.network.generation_config
        start, pad = generation.decoder_start_token_id, self._tokenizer.pad_token_id
        start = generation.bos_token_id if start is None else start
        if start is None or pad is None:
            raise GistmillError("it names no decoder_start_token_id, or no padding piece")
        tokenizer = self._tokenizer.backend_tokenizer
        self.pieces = Seq2SeqPieces(tokenizer, published["source_prefix"], start, pad)
        markers = self.pieces.target([])[1:]
        if not {*markers[-1:]} & {self._tokenizer.eos_token_id, self._tokenizer.sep_token_id}:
            raise GistmillError("its tokenizer does not close a text with an end piece")
        # If targets begin with a marker, as BART's do, decoding must begin with it too.
        generation.forced_bos_token_id = markers[0] if len(markers) > 1 else None

    def logits(self, source: Tensor, mask: Tensor, target: Tensor, wanted: Tensor) -> Tensor:
        # The output layer is the decoder's costliest, so padding is taken out before it.
        head = self.network.get_output_embeddings()
        with head.register_forward_pre_hook(lambda _, states: (states[0][wanted],)):
            inputs = {"input_ids": source, "attention_mask": mask, "decoder_input_ids": target}
            return self.network(**inputs, use_cache=False).logits

    def encoder_parameters(self) -> Iterable[nn.Parameter]:
        return list(self.network.get_encoder().parameters())

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)


def create(model: Model) -> FineTuned:
    with weights.loading(model) as folder:
        return FineTuned(folder, model, bool(model.from_encoder))


def load(folder: Path) -> FineTuned:
    with opening(folder) as checkpoint:
        return FineTuned(folder, checkpoint.model)


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    return seq2seq.generate(generator_for(task), examples, task.threads)


def generator_for(task: Task) -> Generator:
    assert task.checkpoint
    decoding = read_checkpoint(task.checkpoint).decoding_with(task.decoding)
    return Generator(loaded(_converted, task.checkpoint, task.threads), decoding)


def _converted(checkpoint: Path, threads: int) -> Converted:
    # Converting takes seconds, and a copy in the cache would outlive the checkpoint.
    with TemporaryDirectory() as folder:
        with opening(checkpoint):
            convert(checkpoint, Path(folder))
        return open_converted(Path(folder), threads)
