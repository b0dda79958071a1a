"""Whether a document entails each sentence of its summary, as an NLI model judges."""

from collections.abc import Sequence

import torch

from pipeline.config import Model
from pipeline.errors import GistmillError
from pipeline.models import hardware, weights
from pipeline.models.pieces import like_lengths
from pipeline.models.support import sources_of

_PAIR_PIECES = 512
_BATCH_PIECES = 2048


class Judge:
    def __init__(self, model: Model, threads: int) -> None:
        hardware.set_up_torch(threads)
        with weights.loading(model) as folder:
            network, self._tokenizer = weights.open_classifier(folder)
            labels = {label.lower(): number for number, label in network.config.id2label.items()}
            if "entailment" not in labels:
                raise GistmillError(f"it has no label `entailment`, only {', '.join(labels)}")
        self._network, self._label = network.to(hardware.best_device()), labels["entailment"]
        positions = getattr(network.config, "max_position_embeddings", None) or _PAIR_PIECES
        self._limit = min(_PAIR_PIECES, positions)

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def entailed(self, summary: Sequence[str], document: Sequence[str]) -> list[bool]:
        """A sentence that the document has is entailed, and the model is not asked."""
        own, device = set(document), self._network.device
        written = [text for text in dict.fromkeys(summary) if text not in own]
        pairs = [
            self._tokenizer(
                _premise(document, sources),
                text,
                truncation=True,
                max_length=self._limit,
                split_special_tokens=True,
            )
            for text, sources in zip(written, sources_of(written, None, document), strict=True)
        ]
        for batch in like_lengths([len(pair["input_ids"]) for pair in pairs], _BATCH_PIECES):
            inputs = self._tokenizer.pad([pairs[at] for at in batch], return_tensors="pt")
            with hardware.autocast(device):
                labels = self._network(**inputs.to(device)).logits.argmax(-1).tolist()
            own.update(
                written[at] for at, own in zip(batch, labels, strict=True) if own == self._label
            )
        return [text in own for text in summary]


def _premise(document: Sequence[str], sources: Sequence[int]) -> str:
    """With the sentence before each source, which often says who "she" is."""
    wanted = {at for source in sources for at in (max(source - 1, 0), source)}
    return " ".join(document[at] for at in sorted(wanted))
