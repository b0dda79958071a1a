"""What a job used, as the last line of its log."""

import resource
import sys
import time


def used_since(started: float) -> str:
    """Memory is the peak of the job's largest process."""
    peak = max(
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    used = f"took {time.monotonic() - started:.1f} s and {megabytes:.0f} MB"
    if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
        used += f", and {torch.cuda.max_memory_reserved() / 1e6:.0f} MB of the GPU"
    return used
