"""Stage: source files to documents, and the list of records that could not be used."""

from collections import Counter
from pathlib import Path
from statistics import median_low

from pipeline import tables
from pipeline.config import Source, Split
from pipeline.datasets import FORMATS
from pipeline.datasets.paper_cleaning import PaperCleaner, read_word_list
from pipeline.datasets.preparation import prepare
from pipeline.datasets.records import Record, Unusable
from pipeline.errors import GistmillError
from pipeline.progress import log, track
from pipeline.text.words import count_words

_UNREADABLE_SHOWN = 10


def run(*, source: Source, split: Split, limit: int | None, documents: Path, dropped: Path) -> None:
    reader = FORMATS[source.format]
    files = reader.locate(Path(source.path)).get(split)
    if not files:
        raise GistmillError(f"{source.path} has no {split} split. Expected: {reader.layout}")

    settings = {"source": source.plain(), "split": split, "limit": limit}
    cleaner = None
    if reader.cleans_as_papers(source):
        words = read_word_list(Path(source.word_list).expanduser()) if source.word_list else None
        cleaner = PaperCleaner(words or frozenset())
    is_test = split in ("test", "blind")
    has_long_summaries = reader.papers and split != "talksumm"
    ids: set[str] = set()
    summary_lengths: Counter[int] = Counter()
    doubts: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    first_dropped = ""
    with (
        tables.write(documents, "documents", settings) as kept,
        tables.write(dropped, "dropped", settings) as listed,
    ):
        for record in track(reader.read(files, split, source), "records"):
            row = (
                prepare(record, is_test=is_test, is_paper=has_long_summaries, cleaner=cleaner)
                if isinstance(record, Record)
                else record
            )
            if isinstance(row, Unusable):
                listed.add(**row._asdict())
                reasons[row.reason] += 1
                if row.reason == "unreadable" and reasons[row.reason] <= _UNREADABLE_SHOWN:
                    log.warning(row.detail)
                first_dropped = first_dropped or f" The first: {row.origin}: {row.detail}."
                continue
            if record.id in ids:
                raise GistmillError(f"{record.origin}: an earlier record has the id '{record.id}'")
            ids.add(record.id)
            kept.add(**row)
            summary_lengths.update(map(count_words, row["references"]))
            doubts.update(filter(None, [row["doubt"]]))
            if len(ids) == limit:
                break
        if not ids and split != "talksumm":  # which only adds to the training split
            raise GistmillError(
                f"no usable record in the {split} split of {source.path} "
                f"({_tally(reasons) or 'it has no rows'}).{first_dropped}"
            )
        kept.counts.update({f"dropped: {reason}": count for reason, count in reasons.items()})
        kept.counts.update(cleaner.counts if cleaner else {})
        kept.counts["dropped"] = reasons.total()
        if summary_lengths:
            kept.counts["median_summary_words"] = median_low(summary_lengths.elements())

    if reasons:
        log.warning(
            f"kept {len(ids):,} records and dropped {reasons.total():,} ({_tally(reasons)}); "
            f"{dropped} lists them"
        )
    if split == "blind":
        del doubts["no summary"]
    if doubts:
        log.warning(f"kept doubtful test records ({_tally(doubts)}); see the column `doubt`")


def _tally(reasons: Counter[str]) -> str:
    return ", ".join(f"{reason}: {count:,}" for reason, count in reasons.most_common())
