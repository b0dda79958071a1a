"""Readers: each turns one format's files into records."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pipeline.config import Source, Split
from pipeline.datasets import cnndm, debatepedia, longsumm, newsroom, qmsum, table
from pipeline.datasets.layout import SplitFiles, table_files
from pipeline.datasets.records import Record, Unusable
from pipeline.errors import GistmillError
from pipeline.files import files_under


@dataclass(frozen=True)
class Format:
    locate: Callable[[Path], SplitFiles]
    read: Callable[[list[Path], Split, Source], Iterator[Record | Unusable]]
    layout: str  # shown when the data is not where the config says
    options: tuple[str, ...] = ()
    protocol: str = "standard"
    papers: bool = False  # long documents with long summaries, which allow more checks
    published: str | None = None  # the folder that a download brings, if users have more than that

    def cleans_as_papers(self, source: Source) -> bool:
        return self.papers if source.clean_as_papers is None else source.clean_as_papers

    def is_absent(self, path: Path) -> bool:
        """No data of this format is at the path, not even faulty data."""
        if self.published:
            return not files_under(path / self.published)
        try:
            return not self.locate(path)
        except GistmillError:
            return False


_TABLES = "train.*, validation.* and test.* as CSV, TSV, JSON Lines or Parquet; test is enough"

FORMATS = {
    "cnndm": Format(
        cnndm.locate, cnndm.read, f"folders of .story files, or {_TABLES}", ("columns",)
    ),
    "newsroom": Format(
        table_files,
        newsroom.read,
        "train.jsonl.gz, dev.jsonl.gz and test.jsonl.gz. Newsroom cannot be downloaded for you: "
        "accept its licence at https://lil.nlp.cornell.edu/newsroom/ and put the three files there",
        ("columns", "paper_filter", "density_bins"),
    ),
    "debatepedia": Format(
        debatepedia.locate, debatepedia.read, "{train,valid,test}_{content,query,summary}"
    ),
    "longsumm": Format(
        longsumm.locate,
        longsumm.read,
        "abstractive_summaries/, and papers/ with ID.pdf, ID.json (science-parse) or ID.tei.xml "
        "(GROBID)",
        protocol="longsumm",
        papers=True,
        published=longsumm.blogs.SUMMARIES,
    ),
    "qmsum": Format(
        qmsum.locate, qmsum.read, "train/, val/ and test/ with a JSON file for each meeting"
    ),
    "table": Format(table_files, table.read, f"one table, or {_TABLES}", ("columns", "split")),
}
