"""Growing a few thousand real articles into any number of distinct ones."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import records
from pipeline.text.sentences import split_sentences

SHARES = {"train": 0.9, "validation": 0.05, "test": 0.05}
COPY_EVERY = 100  # one held-out article in so many is a near copy of a training article
_SOURCES = 4
_NEW_NAMES = 3  # in each article, so that the vocabulary grows as that of real news does
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{3,}")
_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]

Article = tuple[list[str], str]  # sentences, and a summary


def real_articles(data: Path) -> list[Article]:
    found = records(data, "cnndm", "train", 20_000)
    return [(split_sentences(one.text), one.references[0]) for one in found if one.references]


def write_corpus(real: list[Article], articles: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for split, share in SHARES.items():
        with (folder / f"{split}.jsonl").open("w", encoding="utf-8") as file:
            for row in _rows(real, split, round(share * articles)):
                file.write(json.dumps(row) + "\n")


def _rows(real: list[Article], split: str, count: int) -> Iterator[dict[str, str]]:
    for number in range(count):
        is_copy = split != "train" and number % COPY_EVERY == 0
        text, summary = _article(real, random.Random(f"{'train' if is_copy else split}{number}"))
        yield {
            "id": f"{split}-{number}",
            "text": f"{text} Updated {split} edition." if is_copy else text,
            "summary": summary,
        }


def _article(real: list[Article], chance: random.Random) -> tuple[str, str]:
    """One article's opening and summary, passages of three others, and some new names."""
    sources = chance.sample(real, _SOURCES)
    sentences: list[str] = []
    for own, _ in sources:
        length = len(own) // _SOURCES + 1
        start = chance.randrange(max(len(own) - length, 1)) if sentences else 0
        sentences += own[start : start + length]
    text, summary = " ".join(sentences), sources[0][1]
    names = _NAME.findall(text)
    for name in chance.sample(names, min(_NEW_NAMES, len(names))):
        new = "".join(chance.choices(_SYLLABLES, k=4)).title()
        text, summary = text.replace(name, new), summary.replace(name, new)
    return text, summary
