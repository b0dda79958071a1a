"""What BertSumAbs and BERTSUM-ext share: the encoder, and how a checkpoint holds it."""

from abc import abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from safetensors.torch import load_file, save_file
from torch import nn

from pipeline.config import Bertsum, Model
from pipeline.errors import GistmillError
from pipeline.models import weights
from pipeline.models.bertsum.encoder import DocumentEncoder, with_positions
from pipeline.models.bertsum.layout import Layout
from pipeline.models.checkpoints import opening
from pipeline.models.learner import Learner

_ENCODER_FOLDER = "encoder"
_SOURCE_PIECES = 512


class BertSum(Learner):
    top_file: str

    def __init__(self, bert: Any, tokenizer: Any, model: Model) -> None:
        super().__init__(model)
        self.settings = model.bertsum or Bertsum()
        self.source_pieces = self.recipe.source_pieces or _SOURCE_PIECES
        self.decoding = self.decoding.model_copy(update={"source_pieces": self.source_pieces})
        self._tokenizer = tokenizer
        self.layout = Layout(tokenizer, self.settings)
        self.encoder = DocumentEncoder(with_positions(bert, self.source_pieces), self.layout.cls)
        self.width = bert.config.hidden_size

    @classmethod
    def create(cls, model: Model) -> Self:
        with weights.loading(model) as folder:
            return cls(*weights.open_encoder(folder), model)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with opening(folder) as checkpoint:
            network = cls(*weights.open_encoder(folder / _ENCODER_FOLDER), checkpoint.model)
            network.own_weights().load_state_dict(load_file(folder / cls.top_file))
        network.eval()
        return network

    @abstractmethod
    def top(self) -> dict[str, nn.Module]:
        """The layers above the encoder."""

    def own_weights(self) -> nn.Module:
        """All but the pretrained model, which transformers saves in a way that it keeps reading."""
        return nn.ModuleDict({**self.top(), "segments": self.encoder.segments})

    def encoder_parameters(self) -> Iterable[nn.Parameter]:
        return list(self.encoder.parameters())

    def save(self, folder: Path) -> None:
        self.encoder.bert.save_pretrained(folder / _ENCODER_FOLDER)
        self._tokenizer.save_pretrained(folder / _ENCODER_FOLDER)
        save_file(self.own_weights().state_dict(), folder / self.top_file)

    def require_heads_divide(self, width: int) -> None:
        if width % self.settings.heads:
            raise GistmillError(
                f"its width, {width}, is no multiple of bertsum.heads, {self.settings.heads}"
            )
