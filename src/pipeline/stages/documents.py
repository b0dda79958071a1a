"""Stage: source files to documents, and the list of records that could not be used."""

from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import median_low

from pipeline import tables
from pipeline.config import Source, Split
from pipeline.datasets import FORMATS
from pipeline.datasets.paper_cleaning import cleaner_for
from pipeline.datasets.preparation import prepare
from pipeline.datasets.records import Record, Unusable
from pipeline.errors import GistmillError
from pipeline.progress import log, track
from pipeline.stages.records import read_records, read_source
from pipeline.stages.shards import WHOLE, Joined, Shard
from pipeline.text.words import count_words

_UNREADABLE_SHOWN = 10


def run(
    *,
    source: Source,
    split: Split,
    limit: int | None,
    documents: Path,
    dropped: Path,
    records: Path | None = None,
    shard: Shard = WHOLE,
) -> None:
    """One of several shards reads `records`, and has no limit."""
    reader = FORMATS[source.format]
    found = read_records(records, shard.rows(records)) if records else read_source(source, split)
    settings = {"source": source.plain(), "split": split, "limit": limit}
    cleaner = cleaner_for(source.word_list) if reader.cleans_as_papers(source) else None
    is_test = split in ("test", "blind")
    has_long_summaries = reader.papers and split != "talksumm"
    with (
        tables.write(documents, "documents", settings) as kept,
        tables.write(dropped, "dropped", settings) as listed,
    ):
        for record in track(found, "records"):
            row = (
                prepare(record, is_test=is_test, is_paper=has_long_summaries, cleaner=cleaner)
                if isinstance(record, Record)
                else record
            )
            if isinstance(row, Unusable):
                listed.add(**row._asdict())
                continue
            kept.add(**row)
            if kept.counts["rows"] == limit:
                break
        kept.counts.update(cleaner.counts if cleaner else {})


def conclude(*, source: Source, split: Split, documents: Joined, dropped: Joined) -> None:
    unreadable = (row["detail"] for row in dropped.read() if row["reason"] == "unreadable")
    for detail in islice(unreadable, _UNREADABLE_SHOWN):
        log.warning(detail)
    reasons = Counter(row["reason"] for row in dropped.read("reason"))
    if not documents.counts["rows"] and split != "talksumm":  # which only adds to training
        first = next(dropped.read(), None)
        raise GistmillError(
            f"no usable record in the {split} split of {source.path} "
            f"({_tally(reasons) or 'it has no rows'})."
            + (f" The first: {first['origin']}: {first['detail']}." if first else "")
        )

    ids: set[str] = set()
    summary_lengths: Counter[int] = Counter()
    doubts: Counter[str] = Counter()
    for row in documents.read("id", "references", "doubt"):
        if (id := row["id"]) in ids:
            origins = (record.origin for record in read_source(source, split) if record.id == id)
            second = next(islice(origins, 1, None))
            raise GistmillError(f"{second}: an earlier record has the id '{id}'")
        ids.add(id)
        summary_lengths.update(map(count_words, row["references"]))
        doubts.update(filter(None, [row["doubt"]]))
    documents.counts.update({f"dropped: {reason}": count for reason, count in reasons.items()})
    documents.counts["dropped"] = reasons.total()
    if summary_lengths:
        documents.counts["median_summary_words"] = median_low(summary_lengths.elements())

    if reasons:
        log.warning(
            f"kept {len(ids):,} records and dropped {reasons.total():,} ({_tally(reasons)}); "
            f"{dropped.path} lists them"
        )
    if split == "blind":
        del doubts["no summary"]
    if doubts:
        log.warning(f"kept doubtful test records ({_tally(doubts)}); see the column `doubt`")


def _tally(reasons: Counter[str]) -> str:
    return ", ".join(f"{reason}: {count:,}" for reason, count in reasons.most_common())
