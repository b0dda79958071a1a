"""Fetching the public data sets at pinned revisions, and checking what arrives."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pipeline import tables
from pipeline.config import ALL_SPLITS, SPLITS, Split
from pipeline.datasets.longsumm import blind, blogs, talksumm
from pipeline.errors import GistmillError
from pipeline.files import atomic
from pipeline.progress import log

_TIMEOUT_SECONDS = 60

CNNDM_ROWS = {"train": 287_113, "validation": 13_368, "test": 11_490}
CNNDM_SHARDS = {"train": 3, "validation": 1, "test": 1}

# The git blob id of each file at the pinned commit.
DEBATEPEDIA_BLOBS = {
    "test_content": "023aedc1143351e8b421247d21da35d505099afe",
    "test_query": "e9287c6cfad92ac53b80a0ffa5889a84021d4fec",
    "test_summary": "96c59c0a3d7c42ae83ff1508230cbaf8294d6747",
    "train_content": "123d69eebaba434fec4fb194cf12ede356b4ba6e",
    "train_query": "237a72bb8d60509968b3ac4d19f259d03d7d45f7",
    "train_summary": "e251f52a58a84f35144bf272a7223a3b8894b528",
    "valid_content": "465fad463d320c739fda6cd2c4db88c278fb4935",
    "valid_query": "a9218747376482d494f34cfa780ce45ec2b977e9",
    "valid_summary": "232a882ea0c050a02f742ba8fb75c3c9ddf5f213",
}

# In the repository, and in the data set's folder. The README lists the blind test's papers.
_LONGSUMM_PATHS = {
    blogs.SUMMARIES: blogs.SUMMARIES,
    talksumm.SUMMARIES: talksumm.SUMMARIES,
    "README.md": f"{blind.FOLDER}/README.md",
}


@dataclass(frozen=True)
class Download:
    url: str  # a data set's `mirror` replaces it
    revision: str
    fetch: Callable[[str, str, Path], None]
    splits: tuple[Split, ...] = SPLITS
    megabytes: Mapping[Split, int] = field(default_factory=dict)  # of the large splits, roughly


def download(format: str, folder: Path, mirror: str | None = None) -> None:
    """Files appear in `folder` only once all have been checked, and replace nothing."""
    source = DOWNLOADS[format]
    staging = folder / ".download"
    staging.mkdir(parents=True, exist_ok=True)
    source.fetch((mirror or source.url).rstrip("/"), source.revision, staging)
    arrived = [path for path in staging.iterdir() if not path.name.startswith(".")]
    # A user's own TalkSumm files or blind test take the place of the published ones.
    extras = (talksumm.SUMMARIES, blind.FOLDER)
    arrived = [p for p in arrived if not (p.name in extras and (folder / p.name).exists())]
    for path in arrived:
        if (folder / path.name).exists():
            raise GistmillError(f"{folder / path.name} is in the download's way. Move it.")
    for path in arrived:
        path.rename(folder / path.name)
    shutil.rmtree(staging)


def _fetch_file(url: str, path: Path, is_right: Callable[[Path], bool]) -> None:
    import pooch

    if path.exists() and is_right(path):  # from an attempt that failed later
        return
    log.info(f"downloading {url}")
    with atomic(path) as temporary:
        try:
            pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)(url, str(temporary), None)
        except OSError as error:
            raise GistmillError(f"could not download {url} ({error})") from error
        if not is_right(temporary):
            raise GistmillError(f"the download of {url} has the wrong checksum. Run again.")


def _fetch_cnndm(url: str, revision: str, folder: Path) -> None:
    for split, shards in CNNDM_SHARDS.items():
        names = [f"{split}-{shard:05}-of-{shards:05}.parquet" for shard in range(shards)]
        for name in names:
            _fetch_from_hub(f"{url}/resolve/{revision}/3.0.0/{name}", folder / name)
        rows = sum(tables.row_count(folder / name) for name in names)
        if rows != CNNDM_ROWS[split]:
            raise GistmillError(
                f"{folder}: the {split} split has {rows:,} rows, not the {CNNDM_ROWS[split]:,} "
                "of version 3.0.0"
            )


def _fetch_from_hub(url: str, path: Path) -> None:
    import pooch
    from huggingface_hub import get_hf_file_metadata

    try:
        # For a large file, the hub's ETag is the SHA-256 recorded in the pinned commit.
        sha256 = get_hf_file_metadata(url, token=False, timeout=_TIMEOUT_SECONDS).etag
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        raise GistmillError(f"could not download {url} ({error})") from error
    _fetch_file(url, path, lambda file: pooch.file_hash(str(file)) == sha256)


def git_blob_id(path: Path) -> str:
    content = path.read_bytes()
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


def _fetch_debatepedia(url: str, revision: str, folder: Path) -> None:
    for name, blob in DEBATEPEDIA_BLOBS.items():
        _fetch_file(f"{url}/{revision}/data/{name}", folder / name, _has_blob_id(blob))


def _has_blob_id(blob: str) -> Callable[[Path], bool]:
    return lambda file: git_blob_id(file) == blob


def _fetch_from_git(paths: Mapping[str, str], url: str, revision: str, folder: Path) -> None:
    """Git checks every file against the commit's id; GitHub's archives have no stable checksum."""
    log.info(f"fetching {url} at {revision}")
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as clone:
        for command in (
            ["init"],
            ["fetch", "--depth=1", "--", url, revision],
            ["checkout", revision, "--", *paths],
        ):
            try:
                subprocess.run(
                    ["git", "-C", clone, *command],
                    check=True,
                    capture_output=True,
                    text=True,
                    env={**os.environ, "GIT_TERMINAL_PROMPT": "0"},
                )
            except FileNotFoundError:
                raise GistmillError("this download needs git. Install it.") from None
            except subprocess.CalledProcessError as error:
                raise GistmillError(f"could not fetch {url} ({error.stderr.strip()})") from None
        for there, here in paths.items():
            shutil.rmtree(folder / here, ignore_errors=True)
            os.renames(Path(clone, there), folder / here)


DOWNLOADS = {
    "cnndm": Download(
        "https://huggingface.co/datasets/abisee/cnn_dailymail",
        "96df5e686bee6baa90b8bee7c28b81fa3fa6223d",
        _fetch_cnndm,
        megabytes={"train": 1200, "validation": 55, "test": 50},
    ),
    "debatepedia": Download(
        "https://raw.githubusercontent.com/PrekshaNema25/DiverstiyBasedAttentionMechanism",
        "1ba7a858912d1e57263aa9e1676a03e199bc634b",
        _fetch_debatepedia,
    ),
    "longsumm": Download(
        "https://github.com/guyfe/LongSumm",
        "844b652269072ae35ea77d18ac717e2801cf80cf",
        partial(_fetch_from_git, _LONGSUMM_PATHS),
        ALL_SPLITS,
        megabytes={"train": 70, "talksumm": 130},
    ),
    "qmsum": Download(
        "https://github.com/Yale-LILY/QMSum",
        "83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e",
        partial(_fetch_from_git, {f"data/ALL/{name}": name for name in ("train", "val", "test")}),
    ),
}
