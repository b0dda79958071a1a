"""Bringing any system's summary to the length that was asked for."""

from dataclasses import replace

from pipeline.config import Length
from pipeline.models.fitting import fit, is_near
from pipeline.models.support import sources_of
from pipeline.models.task import Summary
from pipeline.rouge.selection import without_near_copies
from pipeline.summarizing.choice import Setup
from pipeline.summarizing.documents import Document
from pipeline.summarizing.running import run_system
from pipeline.text.words import count_words

_REPEAT = 1.0  # ROUGE-1 F1 + ROUGE-2 F1, of 2


def to_length(made: Summary, document: Document, extractor: Setup, words: int) -> Summary:
    """Too long a summary is summarized again. Sentences of the source make up what then lacks."""
    total = sum(map(count_words, made.sentences))
    if is_near(total, Length(words=words)):
        return made
    order = list(range(len(made.sentences)))
    if total > words and not made.sources:
        draft = replace(document, row=document.row | {"sentences": made.sentences, "sections": []})
        order = list(dict.fromkeys([*_extract(draft, extractor, words), *order]))
    source = document.row["sentences"]
    spare = _extract(document, extractor, words) + _extract(document, extractor, 2 * words + 200)
    spare = [at for at in dict.fromkeys(spare) if at not in (made.sources or ())]
    texts = [*made.sentences, *(source[at] for at in spare)]
    order += range(len(made.sentences), len(texts))
    if not made.sources:  # written sentences often say what one of the source does
        order = list(filter(set(without_near_copies(texts, order, _REPEAT)).__contains__, order))
    chosen = fit(texts, order, Length(words=words))

    supports = sources_of(made.sentences, made.sources, source)
    places = [min(own, default=0) for own in supports] + spare
    chosen.sort(key=places.__getitem__ if max(chosen) >= len(made.sentences) else None)
    sources = [places[at] for at in chosen] if made.sources else None
    return replace(made, sentences=[texts[at] for at in chosen], sources=sources, places=None)


def _extract(document: Document, extractor: Setup, words: int) -> list[int]:
    return next(run_system([document], extractor, words)).sources or []
