"""The two things that can run a sequence-to-sequence model: CTranslate2, or transformers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from pipeline.models import hardware, weights
from pipeline.progress import log

_GPU_COMPUTE_TYPES = ("int8_bfloat16", "int8_float32", "float32")
_THREADS_A_WORKER = 4

# Waits for each beam's pieces. Forced first pieces and the end piece are not among them.
Waiter = Callable[[], list[list[int]]]


@dataclass
class Engine(ABC):
    folder: Path
    tokenizer: Tokenizer
    forced: list[str]  # the pieces that every summary begins with
    threads: int
    device: str

    @abstractmethod
    def __post_init__(self) -> None:
        """Load the model."""

    @abstractmethod
    def start(self, sources: Sequence[list[int]], decoding: dict[str, Any]) -> list[Waiter]: ...


class Fast(Engine):
    """CTranslate2, on the GPU or the processor, where its results do not depend on the threads."""

    def __post_init__(self) -> None:
        import ctranslate2

        options: dict[str, Any]
        if self.device == "cuda":
            # Never float16, in which T5 overflows.
            supported = ctranslate2.get_supported_compute_types("cuda")
            options = {"compute_type": next(filter(supported.__contains__, _GPU_COMPUTE_TYPES))}
        else:
            hardware.keep_freed_memory()
            # Workers are faster than threads within one, but each holds a batch in memory.
            threads = hardware.usable_threads(self.threads)
            workers = min(threads, max(threads // _THREADS_A_WORKER, 2))
            options = {"inter_threads": workers, "intra_threads": threads // workers}
        self._translator = ctranslate2.Translator(
            str(self.folder), self.device, max_queued_batches=-1, **options
        )
        if self.device == "cuda":  # CUDA's libraries are loaded on first use
            self._translator.translate_batch([["a"]], max_decoding_length=1)

    def start(self, sources: Sequence[list[int]], decoding: dict[str, Any]) -> list[Waiter]:
        results = self._translator.translate_batch(
            [[str(self.tokenizer.id_to_token(id)) for id in source] for source in sources],
            [self.forced] * len(sources) if self.forced else None,
            asynchronous=True,
            beam_size=decoding["beams"],
            num_hypotheses=decoding["beams"],
            length_penalty=decoding["length_penalty"],
            no_repeat_ngram_size=decoding["no_repeat_ngram"],
            min_decoding_length=len(self.forced) + decoding["min_pieces"],
            max_decoding_length=len(self.forced) + decoding["max_pieces"],
            max_input_length=0,
        )
        return [partial(self._ids, result) for result in results]

    def _ids(self, result: Any) -> list[list[int]]:
        beams = (pieces[len(self.forced) :] for pieces in result.result().hypotheses)
        return [
            [id for id in map(self.tokenizer.token_to_id, own) if id is not None] for own in beams
        ]


class Plain(Engine):
    """transformers' `generate`, for an architecture or a GPU that CTranslate2 cannot run."""

    def __post_init__(self) -> None:
        import torch

        hardware.set_up_torch(self.threads)
        network, self._padder = weights.open_seq2seq(self.folder)
        device = torch.device(self.device)
        # On a GPU each step is short, and casting its weights again would be much of it.
        in_bfloat16 = device.type == "cuda" and hardware.uses_bfloat16(device)
        self._network = network.to(device, torch.bfloat16 if in_bfloat16 else None)

    def start(self, sources: Sequence[list[int]], decoding: dict[str, Any]) -> list[Waiter]:
        device, forced = self._network.device, len(self.forced)
        inputs = self._padder.pad({"input_ids": sources}, return_tensors="pt").to(device)
        with hardware.autocast(device):
            rows = self._network.generate(
                **inputs,
                do_sample=False,
                num_beams=decoding["beams"],
                num_return_sequences=decoding["beams"],
                length_penalty=decoding["length_penalty"],
                no_repeat_ngram_size=decoding["no_repeat_ngram"],
                min_length=1 + forced + decoding["min_pieces"],
                max_length=1 + forced + decoding["max_pieces"],
                forced_bos_token_id=self.tokenizer.token_to_id(self.forced[0]) if forced else None,
                forced_eos_token_id=None,
            )
        by_source = rows[:, 1 + forced :].unflatten(0, (len(sources), -1)).tolist()
        return [partial(self._ids, beams) for beams in by_source]

    def _ids(self, beams: list[list[int]]) -> list[list[int]]:
        end = self._network.generation_config.eos_token_id
        ends = end if isinstance(end, list) else [end]
        return [list(takewhile(lambda id: id not in ends, row)) for row in beams]


def sees_gpu() -> bool:
    import ctranslate2

    return bool(ctranslate2.get_cuda_device_count())


def open_engine(converted: Path | None, original: Path, **settings: Any) -> Engine:
    if converted and sees_gpu():
        try:
            return Fast(converted, device="cuda", **settings)
        except RuntimeError as error:  # it needs CUDA 12's cuBLAS, and torch may bring another
            log.info(f"CTranslate2 cannot use the GPU ({error})")
        if hardware.best_device().type == "cuda":
            converted = None
    if converted:
        return Fast(converted, device="cpu", **settings)
    return Plain(original, device=hardware.best_device().type, **settings)
