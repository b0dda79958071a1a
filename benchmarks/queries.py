"""The first paper's queries and sorting from raw text, against the whole spaCy pipeline."""

import json
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

from benchmarks.common import Result, records, timed
from pipeline import tables
from pipeline.config import Sorting, Source
from pipeline.datasets.records import Record
from pipeline.stages.running import run_stage
from pipeline.text.lexicon import default_model_folder, lexicon_folder, load_lexicon

WORDS = 5


def run(data: Path) -> Iterator[Result]:
    lexicon_folder(None)
    for count in (100, 1000):
        articles = records(data, "cnndm", "train", count)
        peer_seconds, expected = timed(_plain_spacy, articles)
        with tempfile.TemporaryDirectory() as name:
            rows = [json.dumps({"text": row.text, "summary": row.references}) for row in articles]
            Path(name, "test.jsonl").write_text("\n".join(rows))
            seconds, found = timed(_stages, Path(name))
        pairs = list(zip(found, expected, strict=True))
        same = sum(len(set(ours) & set(theirs)) for ours, (theirs, _) in pairs) / (
            WORDS * len(pairs)
        )
        work = f"Queries and sorting, {len(articles):,} articles"
        check = f"{same:.0%} of the query words the same"
        yield Result(work, "spaCy", peer_seconds, seconds, 30, check)


def _stages(folder: Path) -> list[list[str]]:
    """Raw text to three Parquet files. Each stage loads the lexicon, as its job would."""
    docs, made = folder / "documents.out", folder / "queries.out"
    source = Source(format="table", path=str(folder))
    outputs = {"documents": docs, "dropped": folder / "dropped.out"}
    run_stage("documents", outputs, source=source, split="test", limit=None)
    common = {"spacy_model": None, "documents": docs}
    load_lexicon.cache_clear()
    run_stage("queries", {"queries": made}, source="reference", words=WORDS, **common)
    load_lexicon.cache_clear()
    view = Sorting(query="reference")
    run_stage("sorting", {"orders": folder / "sorted.out"}, view=view, queries=made, **common)
    return [row["query"].split() for row in tables.read(made)]


def _plain_spacy(articles: list[Record]) -> list[tuple[list[str], list[int]]]:
    nlp = spacy.load(default_model_folder())
    warnings.filterwarnings("ignore", r"\[W008\]")  # similarity with an empty vector

    def cleaned(tokens: Any) -> Doc:
        kept = (token for token in tokens if token.text[0].isalpha() and not token.is_stop)
        lemmas = (token.lemma_.lower() if token.pos_ == "NOUN" else token.lower_ for token in kept)
        return Doc(nlp.vocab, list(dict.fromkeys(lemmas)))

    results = []
    texts = nlp.pipe(article.text for article in articles)
    for text, summary in zip(texts, nlp.pipe(row.references[0] for row in articles), strict=True):
        centre = np.mean(
            [word.vector / word.vector_norm for word in cleaned(text) if word.vector_norm], axis=0
        )
        scores = {
            word.text: word.vector @ centre / (word.vector_norm or 1) for word in cleaned(summary)
        }
        words = sorted(scores, key=scores.get, reverse=True)[:WORDS]
        query = Doc(nlp.vocab, words)
        similarities = np.array([cleaned(sentence).similarity(query) for sentence in text.sents])
        results.append((words, np.argsort(-similarities, kind="stable").tolist()))
    return results
