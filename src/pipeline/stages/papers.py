"""Stage: LongSumm's papers from their links, and the list of what became of each link."""

import shutil
from pathlib import Path

from pipeline import tables
from pipeline.datasets.longsumm import PARTS
from pipeline.datasets.longsumm.fetching import fetch_papers
from pipeline.datasets.longsumm.folders import paper_files
from pipeline.errors import GistmillError
from pipeline.progress import log, track


def run(*, part: str, links: Path) -> None:
    folder = links.parent / PARTS[part].FOLDER
    # Until all are settled they wait here, so that a stopped job leaves no data set with half.
    staging = folder / ".download"
    wanted = list(dict.fromkeys(PARTS[part].links(links.parent)))
    outcomes = dict(track(fetch_papers(wanted, staging), "papers", len(wanted)))
    unreachable = [link for link in wanted if outcomes[link].status == "unreachable"]
    if unreachable and not (paper_files(staging) or paper_files(folder)):
        first = unreachable[0]
        raise GistmillError(
            f"none of {len(wanted):,} papers could be fetched. Check the network. "
            f"{first.url}: {outcomes[first].detail}"
        )
    for file in staging.glob("*.pdf"):
        if not (folder / file.name).exists():
            file.rename(folder / file.name)
    shutil.rmtree(staging, ignore_errors=True)

    with tables.write(links, "links", {"part": part}) as out:
        for link in wanted:
            out.add(**link._asdict(), **outcomes[link]._asdict())
            out.counts[outcomes[link].status] += 1
    for link in wanted:
        if (outcome := outcomes[link]).status != "fetched":
            log.warning(f"{link.id}: {outcome.status}: {link.url} ({outcome.detail})")
    log.info(f"fetched {out.counts['fetched']:,} of {len(wanted):,} papers; {links} lists them")
