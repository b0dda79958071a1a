"""Reading text and JSON files, with errors that name the file and line."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

from pipeline.errors import GistmillError

# For one line, cell or document. A long novel has 3 million.
MAX_CHARACTERS = 20_000_000
MAX_BYTES = 200_000_000  # of one document with its markup, unpacked


def suffix_of(path: Path) -> str:
    """In lower case, and under any .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _opener(path: Path) -> Callable[..., IO[Any]]:
    return gzip.open if path.suffix.lower() == ".gz" else open


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, gzipped or not, each with its line break."""
    number = 0
    try:
        with _opener(path)(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_CHARACTERS + 1), ""), 1):
                check_size(len(line), f"{path}, line {number}")
                line.encode()  # fails on the escaped bytes, now that their line is known
                yield line
    except UnicodeError:
        raise GistmillError(
            f"{path}, line {max(number, 1)}: not UTF-8 text. Save the file as UTF-8."
        ) from None
    except (OSError, EOFError, zlib.error) as error:
        raise _unreadable(path, error) from None


def read_text(path: Path) -> str:
    """A file that holds one record."""
    lines, size = [], 0
    for line in read_lines(path):
        size += len(line)
        check_size(size, str(path))
        lines.append(line)
    return "".join(lines)


def read_bytes(path: Path) -> bytes:
    try:
        with _opener(path)(path, "rb") as file:
            content: bytes = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise _unreadable(path, error) from None
    check_bytes(len(content), str(path))
    return content


def _unreadable(path: Path, error: Exception) -> GistmillError:
    return GistmillError(f"{path}: cannot be read ({getattr(error, 'strerror', None) or error})")


def check_bytes(size: int, origin: str, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise GistmillError(f"{origin}: over the limit of {limit // 10**6:,} MB")


def check_size(characters: int, origin: str) -> None:
    if characters > MAX_CHARACTERS:
        raise GistmillError(f"{origin}: over the limit of {MAX_CHARACTERS:,} characters")


def parse_json(text: str, origin: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise GistmillError(f"{origin}: JSON nested too deeply") from None
    except ValueError as error:
        cause = str(error) if "\n" in text.strip() else getattr(error, "msg", error)
        raise GistmillError(f"{origin}: not valid JSON ({cause})") from None


def json_object(value: Any, origin: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise GistmillError(f"{origin}: expected a JSON object, found {type(value).__name__}")
    return value


def as_text(value: Any, origin: str) -> str:
    """A cell or JSON value as text. A list is sentences or paragraphs."""
    if isinstance(value, str):
        # JSON can escape half of a surrogate pair, which Parquet cannot store.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if value is None or value != value:  # pandas writes a missing value as NaN
        return ""
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    if isinstance(value, list) and not any(isinstance(item, list) for item in value):
        return "\n\n".join(as_text(item, origin) for item in value)
    raise GistmillError(f"{origin}: expected text, found {type(value).__name__}")
