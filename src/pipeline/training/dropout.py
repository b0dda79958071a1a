"""Dropout for a processor, where torch's own takes over a third of an update.

torch draws each element of a mask on one thread, and attends in float32 if it has to drop out.
"""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

_STARTS = 2**22  # the places in the stock at which a mask can begin
_DRAWS = 2**16  # a rate is kept to one part in so many


class QuickDropout(TorchFunctionMode):  # type: ignore[misc]
    """Within it, a mask is a random stretch of one that was drawn before."""

    def __torch_function__(
        self, function: Callable[..., Any], _: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        return _REPLACED.get(function, function)(*args, **kwargs or {})


@lru_cache(maxsize=16)
def _stock(rate: float, kind: torch.dtype, bits: int) -> Tensor:
    # A longer stock begins like a shorter, and none follows from the run, so resuming is exact.
    draws = np.random.default_rng(0).integers(_DRAWS, size=_STARTS + 2**bits, dtype=np.uint16)
    return torch.from_numpy(draws >= rate * _DRAWS).to(kind)


def _dropout(
    states: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    return states * _mask(states, p) / (1 - p) if training and p else states


def _mask(like: Tensor, rate: float) -> Tensor:
    size, start = like.numel(), int(torch.randint(_STARTS, ()))
    stock = _stock(rate, like.dtype, max(size, _STARTS).bit_length())
    return stock[start : start + size].view(like.shape)


def _attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    **more: Any,
) -> Tensor:
    if not dropout_p or more:
        return functional.scaled_dot_product_attention(
            query, key, value, attn_mask, dropout_p, is_causal, scale=scale, **more
        )
    scores = (query * (scale or query.shape[-1] ** -0.5)) @ key.transpose(-1, -2)
    if is_causal:
        attn_mask = torch.ones(scores.shape[-2:], dtype=torch.bool).tril()
    if attn_mask is not None:
        if attn_mask.dtype == torch.bool:
            attn_mask = torch.where(attn_mask, 0, -inf)
        scores += attn_mask.to(scores.dtype).clamp(min=torch.finfo(scores.dtype).min / 2)
    weights = scores.softmax(-1)
    return (weights * _mask(weights, dropout_p)) @ value / (1 - dropout_p)


_REPLACED: dict[Any, Callable[..., Tensor]] = {
    functional.dropout: _dropout,
    functional.scaled_dot_product_attention: _attention,
}
