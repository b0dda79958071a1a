"""A BERT-like model that reads many sentences: alternating segments, and any number of places."""

from typing import Any

import torch
import transformers
from torch import Tensor, nn


class DocumentEncoder(nn.Module):  # type: ignore[misc]
    def __init__(self, bert: Any, cls: int) -> None:
        super().__init__()
        self.bert, self._cls = bert, cls
        # RoBERTa and DistilBERT have no second segment. Theirs start at zero, changing nothing.
        self.segments = None
        if getattr(bert.config, "type_vocab_size", 0) < 2:
            self.segments = nn.Embedding(2, bert.get_input_embeddings().weight.shape[1])
            nn.init.zeros_(self.segments.weight)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        segments = ((ids == self._cls).cumsum(1) - 1) % 2
        if self.segments is None:
            inputs = {"input_ids": ids, "token_type_ids": segments}
        else:
            embedded = self.bert.get_input_embeddings()(ids) + self.segments(segments)
            inputs = {"inputs_embeds": embedded}
        return self.bert(**inputs, attention_mask=mask).last_hidden_state


def positions_of(bert: Any) -> int | None:
    """How many pieces the position table has room for; None if positions are relative."""
    table = getattr(getattr(bert, "embeddings", None), "position_embeddings", None)
    if table is None:
        return None
    unused = 0 if table.padding_idx is None else table.padding_idx + 1  # as RoBERTa counts
    return int(table.num_embeddings - unused)


def with_positions(bert: Any, count: int) -> Any:
    """The model with room for `count` pieces. New places start as copies of its last one."""
    missing = count - (positions_of(bert) or count)
    if missing <= 0:
        return bert
    weights, key = bert.state_dict(), "embeddings.position_embeddings.weight"
    weights[key] = torch.cat([weights[key], weights[key][-1:].expand(missing, -1)])
    # Built anew, since a model sizes its buffers from its config.
    bert.config.max_position_embeddings += missing
    longer = transformers.AutoModel.from_config(bert.config)
    longer.load_state_dict(weights)
    return longer
