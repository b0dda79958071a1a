"""The artifacts that the report reads."""

from pathlib import Path

from pydantic import BaseModel


class SystemFiles(BaseModel):
    uses_reference: bool
    predictions: Path
    scores: list[Path]  # one for each seed
    queries: Path | None = None


class SplitFiles(BaseModel):
    documents: Path
    dropped: Path
    overlap: Path | None = None


class Reported(BaseModel):
    name: str
    format: str
    demonstration: bool
    baseline: str
    systems: dict[str, SystemFiles]
    splits: dict[str, SplitFiles]
    models: dict[str, Path]
