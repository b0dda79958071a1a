"""Runs the loop on one device, or on several with a process for each."""

import logging
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from typing import Any

import torch
from torch import distributed, multiprocessing

from pipeline.errors import GistmillError
from pipeline.models.hardware import best_device, set_up_torch, usable_threads
from pipeline.progress import log


@dataclass
class Worker:
    device: torch.device
    rank: int = 0
    count: int = 1
    asked_to_stop: bool = False

    def sum(self, *values: float) -> list[float]:
        """Each value, summed over all workers."""
        if self.count == 1:
            return list(values)
        summed = torch.tensor(values, dtype=torch.float64, device=self.device)
        distributed.all_reduce(summed)
        return list(summed.tolist())


Work = Callable[[Worker], None]


def launch(work: Work, devices: int, threads: int) -> None:
    """Use up to `devices` GPUs or, with no GPU, that many processes."""
    count = min(devices, torch.cuda.device_count() or devices)
    threads = max(usable_threads(threads) // count, 1)
    if count == 1:
        _run(work, Worker(best_device()), threads)
        return
    context = multiprocessing.get_context("spawn")
    records, failures = context.Queue(), context.SimpleQueue()
    listener = QueueListener(records, log)  # type: ignore[arg-type]
    listener.start()
    try:
        with tempfile.TemporaryDirectory() as folder:
            meeting = Path(folder, "meeting").as_uri()
            arguments = (work, count, threads, meeting, records, failures)
            children = multiprocessing.spawn(_child, arguments, count, join=False)
            with _on_stop_signal(lambda: [child.terminate() for child in children.processes]):
                while not children.join():
                    pass
    except multiprocessing.ProcessExitedException as error:
        raise GistmillError(f"training {error}" if failures.empty() else failures.get()) from None
    finally:
        listener.stop()


def _child(
    rank: int, work: Work, count: int, threads: int, meeting: str, records: Any, failures: Any
) -> None:
    log.addHandler(QueueHandler(records))
    log.setLevel(logging.INFO if rank == 0 else logging.ERROR)
    device = best_device(rank)
    if device.type == "cuda":
        torch.cuda.set_device(device)
    backend = "nccl" if device.type == "cuda" else "gloo"
    distributed.init_process_group(backend, meeting, world_size=count, rank=rank)
    try:
        _run(work, Worker(device, rank, count), threads)
    except (GistmillError, OSError) as error:
        failures.put(str(error))
        sys.exit(1)
    distributed.destroy_process_group()


def _run(work: Work, worker: Worker, threads: int) -> None:
    set_up_torch(threads)
    with _on_stop_signal(lambda: setattr(worker, "asked_to_stop", True)):
        work(worker)


@contextmanager
def _on_stop_signal(action: Callable[[], object]) -> Iterator[None]:
    """Slurm sends SIGTERM on pre-emption and at the time limit, some seconds before SIGKILL."""
    numbers = (signal.SIGTERM, signal.SIGINT)
    earlier = {number: signal.signal(number, lambda *_: action()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
