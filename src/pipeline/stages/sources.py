"""What the workflow knows of a data set's files before any job runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from pipeline.config import Config, Shares, Source, Split
from pipeline.datasets import FORMATS, splitting, table
from pipeline.datasets.downloads import DOWNLOADS
from pipeline.datasets.layout import SplitFiles
from pipeline.datasets.longsumm import PARTS, part_of
from pipeline.datasets.longsumm.folders import paper_files
from pipeline.errors import GistmillError
from pipeline.files import fingerprint

_RECEIPT = "DOWNLOADED.json"
# About how many bytes of text a byte of such a file holds.
_TEXT_SHARE = {".gz": 3, ".parquet": 1.6, ".pdf": 0.05}
_FILES_WEIGHED = 1000


class DatasetFiles:
    def __init__(self, config: Config, name: str) -> None:
        self.name = name
        self.dataset = config.datasets[name]
        self.path = config.path_of(name)
        self.format = FORMATS[self.dataset.format]
        self.protocol = self.dataset.protocol or self.format.protocol
        self.receipt = self.path / _RECEIPT
        shares = self.dataset.split or Shares()
        self._shares = Shares(**{"seed": config.seed} | shares.plain())
        self._fingerprints: dict[Split, str] = {}
        self._megabytes: dict[Split, float] = {}

    @property
    def source(self) -> dict[str, object]:
        source = self.dataset.plain(*Source.model_fields) | {"path": str(self.path)}
        if self._unsplit:
            source |= {"path": str(self._unsplit), "split": self._shares.plain()}
        return source

    @cached_property
    def _named_splits(self) -> SplitFiles:
        return self.format.locate(self.path)

    @cached_property
    def _unsplit(self) -> Path | None:
        """The one table that is to be split."""
        if "split" not in self.format.options:
            return None
        found = self._named_splits
        if not found or (self.path.is_file() and (self.dataset.split or "test" not in found)):
            return splitting.only_table(self.path)
        if self.dataset.split:
            raise GistmillError(f"{self.path} is already split, and takes no `split`")
        return None

    def _locate(self) -> SplitFiles:
        if not self._unsplit:
            return self._named_splits
        rows = table.read_records([self._unsplit], table.fields_for(self.dataset.columns))
        splits = splitting.splits_of((record for record, _ in rows), self._shares)
        return {split: [self._unsplit] for split in splits}

    @cached_property
    def _was_absent(self) -> bool:
        if not self.dataset.download:
            return False
        if self.format.published:
            return self.format.is_absent(self.path)
        try:
            return not self._files  # cached, so data that is there is listed only once
        except GistmillError:
            return self.format.is_absent(self.path)

    @property
    def comes_from_download(self) -> bool:
        return self._was_absent or (self.dataset.download and self.receipt.exists())

    def paper_links(self) -> dict[str, Path]:
        """For each part whose papers may be fetched, the list that fetching them leaves."""
        fetches = self.dataset.download and self.dataset.format == "longsumm"
        return {part: self.path / f"LINKS-{part}.parquet" for part in PARTS if fetches}

    @cached_property
    def _fetched_parts(self) -> dict[str, Path]:
        """Those that have been fetched, or have no paper yet. Papers of a user's own are enough."""
        return {
            part: links
            for part, links in self.paper_links().items()
            if links.exists() or not paper_files(self.path / PARTS[part].FOLDER)
        }

    def receipts(self, split: Split | None = None) -> list[Path]:
        """What has to be downloaded before the split can be read or, with none named, fetched."""
        parts = [part_of(split)] if split else []
        parts += ["papers"] * (split == "talksumm")  # an extract's paper may be among those
        links = [self._fetched_parts[part] for part in parts if part in self._fetched_parts]
        return [self.receipt] * self.comes_from_download + links

    @cached_property
    def _files(self) -> SplitFiles:
        key = f"datasets.{self.name}.path"
        try:
            found = self._locate()
        except GistmillError as error:
            raise GistmillError(f"{key}: {error}") from None
        if not found and self.path.is_file():
            raise GistmillError(
                f"{key}: {self.path} is not {self.dataset.format} data. "
                f"Expected: {self.format.layout}."
            )
        if not found:
            state = (
                f"holds no {self.dataset.format} data" if self.path.exists() else "does not exist"
            )
            hint = " Or set `download: true`." if self.dataset.format in DOWNLOADS else ""
            hint += " For other data, change `format`." * self.path.is_dir()
            raise GistmillError(
                f"{key}: {self.path} {state}. Expected: {self.format.layout}.{hint}"
            )
        return found

    @property
    def splits(self) -> tuple[Split, ...]:
        return DOWNLOADS[self.dataset.format].splits if self._was_absent else tuple(self._files)

    def require(self, split: Split, needed_by: str = "") -> None:
        if split not in self.splits:
            raise GistmillError(
                f"datasets.{self.name}.path: {self.path} has no {split} split{needed_by}, only "
                f"{' and '.join(self.splits)}"
            )

    def megabytes(self, split: Split) -> float:
        """About how much text the split has. A download does not change the answer."""
        self.require(split)
        if self.receipts(split):
            return DOWNLOADS[self.dataset.format].megabytes.get(split, 0)
        if split not in self._megabytes:
            files = self._files[split]
            some = files[:: len(files) // _FILES_WEIGHED + 1]
            sizes = (f.stat().st_size * _TEXT_SHARE.get(f.suffix.lower(), 1) for f in some)
            with self._naming_it():
                self._megabytes[split] = sum(sizes) * len(files) / len(some) / 1e6
        return self._megabytes[split]

    def fingerprint(self, split: Split) -> str | None:
        """Stands in for the files as the rule's inputs: a split can have 287,000 of them."""
        if split not in self._fingerprints:
            receipts = self.receipts(split)
            if not all(receipt.exists() for receipt in receipts):
                return None  # Snakemake asks again after the download
            # What was listed before a download is out of date.
            found = self.format.locate(self.path) if receipts else self._files
            word_list = [Path(name).expanduser() for name in [self.dataset.word_list] if name]
            with self._naming_it():
                self._fingerprints[split] = fingerprint([*found.get(split, []), *word_list])
        return self._fingerprints[split]

    @contextmanager
    def _naming_it(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise GistmillError(f"datasets.{self.name}: {error}") from None
