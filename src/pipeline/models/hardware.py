"""The device and the precision to run on. torch is imported late: CTranslate2 does without it."""

import ctypes
import os
import platform
from typing import Any

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h


def usable_threads(wanted: int) -> int:
    """--cores can promise more than the machine has."""
    return min(wanted, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else wanted


def set_up_torch(threads: int) -> None:
    import torch

    torch.set_num_threads(usable_threads(threads))
    # oneDNN keeps a kernel for each shape, and with batches of many shapes memory would creep up.
    for cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "32")
    keep_freed_memory()


def keep_freed_memory() -> None:
    """glibc would hand every large tensor back to the kernel, and fault it in again next step."""
    if platform.libc_ver()[0] == "glibc":
        for option in ((_M_TRIM_THRESHOLD, 2**30), (_M_MMAP_THRESHOLD, 2**30), (_M_ARENA_MAX, 1)):
            ctypes.CDLL(None).mallopt(*option)


def best_device(number: int = 0) -> Any:
    import torch

    return torch.device("cuda", number) if torch.cuda.is_available() else torch.device("cpu")


def uses_bfloat16(device: Any, precision: str = "auto") -> bool:
    """`auto` asks for bfloat16 instructions: emulated, it is many times slower than float32."""
    import torch

    if precision != "auto":
        return precision == "bfloat16"
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())  # every processor with AMX has these too


def autocast(device: Any, precision: str = "auto") -> Any:
    import torch

    return torch.autocast(device.type, torch.bfloat16, uses_bfloat16(device, precision))
