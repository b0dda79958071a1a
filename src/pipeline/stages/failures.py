"""The causes of failed jobs, for the end of the run's output."""

from pathlib import Path

from pipeline.stages.paths import LOGS


def causes_since(start: float) -> list[str]:
    """The error that ends each log written after `start`, a Unix time."""
    causes = []
    for log in sorted(Path(LOGS).rglob("*.log")):
        if log.stat().st_mtime >= start:
            _, found, cause = f"\n{log.read_text('utf-8', 'replace')}".partition("\nERROR: ")
            if found:
                causes.append(f"gistmill: {cause.strip()}\n  (from {log})")
    return causes
