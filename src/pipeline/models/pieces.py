"""Text to subword pieces. Training and decoding both come through here, so they cannot differ."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Protocol

from tokenizers import Tokenizer

from pipeline.errors import GistmillError
from pipeline.models.task import Source


class SourcePieces(NamedTuple):
    ids: list[int]
    cut: int  # how many pieces of the text the limit left out


class Pieces(Protocol):
    pad: int
    vocabulary_size: int
    target_markers: int  # the pieces before and after a target's text

    def source(self, source: Source, limit: int) -> SourcePieces: ...

    def sentences_read(self, source: Source, limit: int) -> list[int]:
        """Which of the sentences reach the encoder whole."""

    def target(self, sentences: Sequence[str]) -> list[int]:
        """From the decoder's start piece to the end piece, uncut."""


def require_room(key: str, limit: int | None, room: int | None, hint: str = "") -> None:
    """Refuse a limit past the model's position table, if it has one."""
    if limit and room is not None and limit > room:
        raise GistmillError(
            f"{key} is {limit}, but this model's position table allows {room}{hint}"
        )


def plain_tokenizer(tokenizer: Tokenizer) -> Tokenizer:
    """A copy that neither pads nor cuts, and to which a "</s>" in a document is only text."""
    tokenizer = Tokenizer.from_str(tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True
    return tokenizer


class Seq2SeqPieces:
    """The layout that a transformers model's own tokenizer gives, with the query first."""

    def __init__(self, tokenizer: Tokenizer, prefix: str = "", start: int = 0, pad: int = 0):
        self.tokenizer = plain_tokenizer(tokenizer)
        self.pad, self.vocabulary_size = pad, self.tokenizer.get_vocab_size()
        self._prefix, self._start = prefix, start
        self._markers: int = self.tokenizer.num_special_tokens_to_add(False)
        self.target_markers = 1 + self._markers

    def source(self, source: Source, limit: int) -> SourcePieces:
        asked = "" if source.query is None else f"Query: {source.query} Text: "
        text = self._prefix + asked + " ".join(source.sentences)
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        cut = max(len(encoding) + self._markers - limit, 0)
        encoding.truncate(limit - self._markers)
        return SourcePieces(self.tokenizer.post_process(encoding).ids, cut)

    def sentences_read(self, source: Source, limit: int) -> list[int]:
        def is_cut(last: int) -> int:
            return self.source(source._replace(sentences=source.sentences[: last + 1]), limit).cut

        return list(range(bisect_right(range(len(source.sentences)), 0, key=is_cut)))

    def target(self, sentences: Sequence[str]) -> list[int]:
        return [self._start, *self.tokenizer.encode(" ".join(sentences)).ids]


def fitted(pieces: Pieces, source: Source, limit: int, splits: bool) -> list[SourcePieces]:
    """The source, cut to the limit or, if it `splits`, in as few even parts as fit whole."""
    whole = pieces.source(source, limit)
    if not (splits and whole.cut and len(source.sentences) > 1):
        return [whole]
    parts = max(-(-(len(whole.ids) + whole.cut) // limit), 2)
    ends = list(accumulate(map(len, source.sentences)))
    inner = (bisect_right(ends, ends[-1] * part / parts) for part in range(1, parts))
    bounds = sorted({0, *(max(bound, 1) for bound in inner), len(ends)})
    return [
        part
        for start, end in pairwise(bounds)
        for part in fitted(
            pieces, source._replace(sentences=source.sentences[start:end]), limit, True
        )
    ]


def like_lengths(lengths: Sequence[int], batch_places: int) -> Iterator[list[int]]:
    """Batches of indices, longest first, each within so many places after padding."""
    order = sorted(range(len(lengths)), key=lambda at: -lengths[at])
    start = 0
    while start < len(order):
        size = max(batch_places // max(lengths[order[start]], 1), 1)
        yield order[start : start + size]
        start += size


def decoding_batches(
    sources: Sequence[SourcePieces], batch_pieces: int, min_pieces: int
) -> Iterator[tuple[list[int], int]]:
    """Indices of sources of like length, with their summaries' least length."""
    # Made to outrun a short source, a model invents things.
    leasts = [min_pieces * (len(ids) + cut >= 2 * min_pieces) for ids, cut in sources]
    for least in sorted(set(leasts), reverse=True):
        alike = [at for at, own in enumerate(leasts) if own == least]
        for batch in like_lengths([len(sources[at].ids) for at in alike], batch_pieces):
            yield [alike[index] for index in batch], least
