"""Two Adam optimisers, the encoder's and the rest's, each with its own rate and warm-up."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from pipeline.config import Training
from pipeline.models.learner import Learner

OPTIMIZER_FILE = "optimizer.safetensors"


def rate_at(update: int, schedule: str, rate: float, warmup: int, total: int) -> float:
    """Updates count from 1."""
    if schedule == "noam":
        return float(rate * min(update**-0.5, update * max(warmup, 1) ** -1.5))
    warmup = min(warmup, total // 2)  # little data can make a run shorter than its warm-up
    if update <= warmup:
        return rate * update / warmup
    return rate if schedule == "constant" else rate * (total - update + 1) / (total - warmup)


class Optimizers:
    def __init__(self, learner: Learner, training: Training, total: int) -> None:
        self._training, self._total = training, total
        self._width = learner.width
        self._parameters = {name: p for name, p in learner.named_parameters() if p.requires_grad}
        in_encoder = set(learner.encoder_parameters())
        self._owners = {
            name: "encoder_rate" if parameter in in_encoder else "rate"
            for name, parameter in self._parameters.items()
        }
        self._adams = {
            part: torch.optim.AdamW(
                [p for name, p in self._parameters.items() if self._owners[name] == part],
                eps=training.adam_epsilon,
                weight_decay=training.weight_decay,
                fused=True,
            )
            for part in dict.fromkeys(self._owners.values())
        }

    def clip(self) -> float:
        """Scale the gradient down to `clip_norm`, if that is set. Returns its norm before."""
        parameters = [p for p in self._parameters.values() if p.grad is not None]
        norm = torch.nn.utils.get_total_norm([parameter.grad for parameter in parameters])
        if self._training.clip_norm:
            torch.nn.utils.clip_grads_with_norm_(parameters, self._training.clip_norm, norm)
        return float(norm)

    def step(self, update: int) -> dict[str, float]:
        """Apply the gradient and clear it. Returns the rates used."""
        own = self._training
        # A wider layer sums more of Adam's equal-sized steps, so it needs smaller ones.
        rate = encoder_rate = own.rate * (own.rate_width or self._width) / self._width
        if own.encoder_rate is not None:
            encoder_rate = own.encoder_rate * (own.encoder_rate_width or self._width) / self._width
        encoder_warmup = own.warmup if own.encoder_warmup is None else own.encoder_warmup
        rates = {
            "rate": rate_at(update, own.schedule, rate, own.warmup, self._total),
            "encoder_rate": rate_at(
                update, own.schedule, encoder_rate, encoder_warmup, self._total
            ),
        }
        for part, adam in self._adams.items():
            adam.param_groups[0]["lr"] = rates[part]
            adam.step()
            adam.zero_grad()
        return rates

    def save(self, folder: Path) -> None:
        state = {
            f"{name}/{key}": value
            for name, parameter in self._parameters.items()
            for key, value in self._adams[self._owners[name]].state.get(parameter, {}).items()
        }
        save_file(state, folder / OPTIMIZER_FILE)

    def load(self, folder: Path) -> None:
        for stored, value in load_file(folder / OPTIMIZER_FILE).items():
            name, key = stored.split("/")
            parameter = self._parameters[name]
            state = self._adams[self._owners[name]].state[parameter]
            state[key] = value.to(parameter.device, copy=True)
