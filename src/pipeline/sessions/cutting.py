"""Cutting a document into sessions at sentence ends."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple


class Session(NamedTuple):
    """Sentences [start, end), read after the buffer [buffer_start, start)."""

    buffer_start: int
    start: int
    end: int
    words: int  # without the buffer


def nltk_words(sentence: str) -> int:
    """The second paper's unit of length, in which punctuation counts."""
    # NLTK is slow, but only at a sentence's end does it look beyond the spaces around a chunk.
    chunks = sentence.split(" ")
    last = len(chunks) - 1
    while last and not any(map(str.isalnum, chunks[last])):
        last -= 1
    if not last or not sentence.isprintable():
        return _tokens(sentence)
    inner = sum(map(_inner_tokens, chunks[1:last]))
    return (
        _outer_tokens(f"{chunks[0]} x") + inner + _outer_tokens(" ".join(["x", *chunks[last:]])) - 2
    )


@lru_cache(maxsize=2**19)
def _inner_tokens(chunk: str) -> int:
    return _tokens(f"x {chunk} x") - 2


def _tokens(text: str) -> int:
    return len(_tokenizer().tokenize(text))


_outer_tokens = lru_cache(maxsize=2**17)(_tokens)


@cache
def _tokenizer() -> Any:
    from nltk.tokenize import NLTKWordTokenizer

    return NLTKWordTokenizer()


def cut_sessions(lengths: Sequence[int], size: int, buffer: int) -> list[Session]:
    """Sessions of at most `size` words; a longer sentence is a session by itself."""
    sessions = []
    start = 0
    while start < len(lengths):
        end, words = start + 1, lengths[start]
        while end < len(lengths) and words + lengths[end] <= size:
            words += lengths[end]
            end += 1
        buffer_start, room = start, buffer
        while buffer_start > 0 and lengths[buffer_start - 1] <= room:
            buffer_start -= 1
            room -= lengths[buffer_start]
        sessions.append(Session(buffer_start, start, end, words))
        start = end
    return sessions
