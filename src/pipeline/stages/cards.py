"""Giving each local job GPUs of its own. Snakemake only counts them."""

import os
import platform
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, takewhile

from pipeline.cache import cache_root
from pipeline.progress import log

_VISIBLE = "CUDA_VISIBLE_DEVICES"


def visible_cards() -> list[str]:
    """Their names, as CUDA_VISIBLE_DEVICES takes them."""
    if not shutil.which("nvidia-smi"):
        return []
    if _VISIBLE in os.environ:
        names = map(str.strip, os.environ[_VISIBLE].split(","))
        return list(takewhile(lambda name: name.isdigit() or name[:4] in ("GPU-", "MIG-"), names))
    listing = subprocess.run(["nvidia-smi", "--list-gpus"], capture_output=True, text=True).stdout
    cards = [line for line in listing.splitlines() if line.startswith("GPU ")]
    return list(map(str, range(len(cards))))


@contextmanager
def claim_cards(wanted: int) -> Iterator[None]:
    """Wait until so many are free of this user's jobs, and hide the others from this process."""
    cards = visible_cards() if wanted else []
    if not cards:
        yield
        return
    from filelock import FileLock, Timeout

    # Each Slurm allocation numbers its own cards from 0.
    folder = cache_root() / "cards" / platform.node() / os.environ.get("SLURM_JOB_ID", "")
    folder.mkdir(parents=True, exist_ok=True)
    for attempt in count():
        with ExitStack() as held:
            own = []
            for card in cards:
                with suppress(Timeout):
                    held.enter_context(FileLock(folder / card.replace("/", "-"), blocking=False))
                    own.append(card)
                if len(own) == min(wanted, len(cards)):
                    os.environ[_VISIBLE] = ",".join(own)
                    yield
                    return
        if not attempt:
            log.info("waiting for a GPU that another job is using")
        time.sleep(1)
