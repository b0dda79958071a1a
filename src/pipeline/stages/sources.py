"""What the workflow knows of a data set's files before any job runs."""

from functools import cached_property

from pipeline.config import SPLITS, Config, Source, Split
from pipeline.datasets import FORMATS
from pipeline.datasets.downloads import DOWNLOADS
from pipeline.datasets.layout import SplitFiles
from pipeline.errors import GistmillError
from pipeline.files import fingerprint

_RECEIPT = "DOWNLOADED.json"


class DatasetFiles:
    def __init__(self, config: Config, name: str) -> None:
        self.name = name
        self.dataset = config.datasets[name]
        self.path = config.path_of(name)
        self.format = FORMATS[self.dataset.format]
        self.protocol = self.dataset.protocol or self.format.protocol
        self.receipt = self.path / _RECEIPT
        self._fingerprints: dict[Split, str] = {}

    @property
    def source(self) -> dict[str, object]:
        return self.dataset.plain(*Source.model_fields) | {"path": str(self.path)}

    @cached_property
    def _was_absent(self) -> bool:
        if not self.dataset.download:
            return False
        try:
            return not self._files  # cached, so data that is there is listed only once
        except GistmillError:
            return self.format.is_absent(self.path)

    @property
    def comes_from_download(self) -> bool:
        return self._was_absent or (self.dataset.download and self.receipt.exists())

    @cached_property
    def _files(self) -> SplitFiles:
        key = f"datasets.{self.name}.path"
        try:
            found = self.format.locate(self.path)
        except GistmillError as error:
            raise GistmillError(f"{key}: {error}") from None
        if not found and self.path.is_file():
            raise GistmillError(
                f"{key}: {self.path} is a file. Expected a folder with {self.format.layout}."
            )
        if not found:
            state = (
                f"holds no {self.dataset.format} data" if self.path.exists() else "does not exist"
            )
            hint = " Or set `download: true`." if self.dataset.format in DOWNLOADS else ""
            raise GistmillError(
                f"{key}: {self.path} {state}. Expected: {self.format.layout}.{hint}"
            )
        return found

    @property
    def splits(self) -> tuple[Split, ...]:
        return SPLITS if self._was_absent else tuple(self._files)

    def require(self, split: Split, needed_by: str = "") -> None:
        if split not in self.splits:
            raise GistmillError(
                f"datasets.{self.name}.path: {self.path} has no {split} split{needed_by}, only "
                f"{' and '.join(self.splits)}"
            )

    def fingerprint(self, split: Split) -> str | None:
        """Stands in for the files as the rule's inputs: a split can have 287,000 of them."""
        if split not in self._fingerprints:
            try:
                self._fingerprints[split] = fingerprint(self._files.get(split, []))
            except GistmillError:
                if not self._was_absent:
                    raise
                return None  # Snakemake asks again after the download
            except OSError as error:
                raise GistmillError(f"datasets.{self.name}.path: {error}") from None
        return self._fingerprints[split]
