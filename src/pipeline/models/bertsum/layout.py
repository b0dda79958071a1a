"""How BertSum lays out a document and a summary as pieces."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from pipeline.config import Bertsum
from pipeline.errors import GistmillError
from pipeline.models.pieces import SourcePieces, plain_tokenizer
from pipeline.models.task import Source

_MARKERS = ("[unused0]", "[unused1]", "[unused2]")  # a summary's start, end and sentence break


class Layout:
    target_markers = 2

    def __init__(self, tokenizer: Any, settings: Bertsum) -> None:
        """`tokenizer` is the encoder's, from transformers."""
        specials = (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id)
        if None in specials:
            raise GistmillError("it is not BERT-like: its tokenizer lacks [CLS], [SEP] or [PAD]")
        self.cls, self.sep, self.pad = specials
        self._tokenizer = plain_tokenizer(tokenizer.backend_tokenizer)
        self._settings = settings
        size = self._tokenizer.get_vocab_size()
        # A vocabulary without BERT's spare pieces gets three more, in the decoder alone.
        self.start, self.end, self.sentence_break = (
            self._tokenizer.token_to_id(marker) or size + number
            for number, marker in enumerate(_MARKERS)
        )
        self.vocabulary_size = max(size, self.sentence_break + 1)

    def source(self, source: Source, limit: int) -> SourcePieces:
        return self._lay_out(source.sentences, limit)[0]

    def sentences_read(self, source: Source, limit: int) -> list[int]:
        return self._lay_out(source.sentences, limit)[1]

    def _lay_out(self, sentences: Sequence[str], limit: int) -> tuple[SourcePieces, list[int]]:
        settings = self._settings
        ids: list[int] = []
        whole, cut = [], 0
        for number, (index, encoding) in enumerate(self._readable(sentences).items()):
            room = max(limit - len(ids) - 2, 0) if number < settings.max_sentences else 0
            kept = min(room, bisect_left(encoding.word_ids, settings.max_sentence_tokens))
            if kept:
                ids += [self.cls, *encoding.ids[:kept], self.sep]
            if kept == len(encoding):
                whole.append(index)
            cut += len(encoding) - kept
        return SourcePieces(ids or [self.cls, self.sep], cut), whole

    def windows(self, sentences: Sequence[str], limit: int) -> Iterator[dict[int, list[int]]]:
        """The whole text, split at sentence ends: each sentence's pieces, by its index."""
        settings = self._settings
        window: dict[int, list[int]] = {}
        used = 0
        for index, encoding in self._readable(sentences).items():
            kept = min(limit - 2, bisect_left(encoding.word_ids, settings.max_sentence_tokens))
            if used + kept + 2 > limit or len(window) == settings.max_sentences:
                yield window
                window, used = {}, 0
            window[index] = [self.cls, *encoding.ids[:kept], self.sep]
            used += kept + 2
        if window:
            yield window

    def _readable(self, sentences: Sequence[str]) -> dict[int, Any]:
        # A token is a word or a punctuation mark: what the tokenizer splits before it makes pieces.
        encodings = dict(enumerate(self._encode(sentences)))
        long_enough = {
            index: encoding
            for index, encoding in encodings.items()
            if len(set(encoding.word_ids)) >= self._settings.min_sentence_tokens
        }
        return long_enough or encodings

    def target(self, sentences: Sequence[str]) -> list[int]:
        ids = [id for part in self._encode(sentences) for id in (self.sentence_break, *part.ids)]
        return [self.start, *ids[1:], self.end]

    def sentences(self, ids: Sequence[int]) -> list[str]:
        kept = [id for id in ids if id not in (self.start, self.end)]
        parts = groupby(kept, key=lambda id: id == self.sentence_break)
        texts = (self._tokenizer.decode(list(part)) for is_break, part in parts if not is_break)
        return [" ".join(text.split()) for text in texts if text.strip()]

    @cached_property
    def is_uncased(self) -> bool:
        normalizer = self._tokenizer.normalizer
        return bool(normalizer and normalizer.normalize_str("A") == "a")

    @cached_property
    def continuations(self) -> frozenset[int]:
        """The pieces that go on with a word, and do not begin one."""
        vocabulary = self._tokenizer.get_vocab()
        if prefix := getattr(self._tokenizer.model, "continuing_subword_prefix", None):
            return frozenset(id for piece, id in vocabulary.items() if piece.startswith(prefix))
        # Byte-level and SentencePiece vocabularies mark the space before a word instead.
        return frozenset(
            id for piece, id in vocabulary.items() if piece[0].isalnum() and piece[0] != "Ġ"
        )

    def _encode(self, sentences: Sequence[str]) -> list[Any]:
        # With the space, a byte-level vocabulary spells a first word as it does any other.
        return [self._tokenizer.encode(f" {text}", add_special_tokens=False) for text in sentences]
