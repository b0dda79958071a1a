"""Noun lemmas and word vectors from a spaCy model, exported once so that jobs need no spaCy."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import chain, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pipeline.cache import cached_folder
from pipeline.errors import GistmillError
from pipeline.files import files_under, fingerprint
from pipeline.progress import log
from pipeline.text.words import content_words

Vectors = NDArray[np.float32]

_PACKAGE = "spacy-model-en_core_web_md ==3.8.0 pyhd8ed1ab_0"
_PACKAGE_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
_DEFAULT_MODEL = "en_core_web_md-3.8.0"
_EXPORT_VERSION = 1


class Lexicon:
    def __init__(self, lemmas: dict[str, str], rows: dict[str, int], vectors: Vectors) -> None:
        """`rows` indexes `vectors`, whose row 0 is all zeros and stands for unknown words."""
        self._lemmas = lemmas
        self._rows = rows
        self._vectors = vectors
        # Text repeats its space-separated chunks, so each one is analysed once.
        self._chunk_terms = lru_cache(maxsize=2**19)(self._analyse)

    def _analyse(self, chunk: str) -> tuple[str, ...]:
        return tuple(self._lemmas.get(word, word) for word in content_words(chunk))

    def terms(self, text: str) -> list[str]:
        """The first paper's cleaning: distinct content words, lemmatised as nouns, in order."""
        return list(dict.fromkeys(chain.from_iterable(map(self._chunk_terms, text.split()))))

    def vectors(self, terms: Iterable[str]) -> Vectors:
        return self._vectors.take(list(map(self._rows.get, terms, repeat(0))), axis=0)

    def directions(self, texts: Sequence[str]) -> Vectors:
        """Each text's mean term vector at length 1; zeros if it has no known term."""
        sums = np.zeros((len(texts), self._vectors.shape[1]), dtype=np.float32)
        for row, text in zip(sums, texts, strict=True):
            np.add.reduce(self.vectors(self.terms(text)), out=row)
        return unit(sums)


def unit(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-12)[:, None])


@cache
def load_lexicon(spacy_model: str | None = None) -> Lexicon:
    folder = lexicon_folder(spacy_model)
    words, lemmas = (
        (folder / name).read_text(encoding="utf-8").split("\n") for name in ("words", "lemmas")
    )
    return Lexicon(
        dict(line.split("\t") for line in lemmas if line),
        dict(zip(words, np.load(folder / "rows.npy").tolist(), strict=True)),
        np.load(folder / "vectors.npy"),
    )


def lexicon_folder(spacy_model: str | None) -> Path:
    """The exported lexicon of an installed model or a folder or, by default, en_core_web_md."""
    return cached_folder(
        f"lexicon-{_EXPORT_VERSION}/{model_identity(spacy_model)}",
        lambda folder: _export(spacy_model or str(default_model_folder()), folder),
    )


def model_identity(spacy_model: str | None) -> str:
    if spacy_model is None:
        return _DEFAULT_MODEL
    installed = find_spec(spacy_model) if spacy_model.isidentifier() else None
    folder = Path(installed.origin).parent if installed and installed.origin else Path(spacy_model)
    if not (folder / "meta.json").is_file():
        raise GistmillError(
            f"spacy_model: '{spacy_model}' is neither an installed spaCy model nor a model's "
            "folder. Leave the key out, and gistmill fetches en_core_web_md."
        )
    return fingerprint(files_under(folder.resolve()))


def default_model_folder() -> Path:
    package = cached_folder(f"spacy/{_DEFAULT_MODEL}", lambda into: asyncio.run(_fetch(into)))
    return package / "site-packages" / "en_core_web_md" / _DEFAULT_MODEL


async def _fetch(into: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    log.info(f"fetching {_DEFAULT_MODEL} from conda-forge (30 MB)")
    try:
        found = await Gateway().query(["conda-forge"], ["noarch"], [_PACKAGE], recursive=False)
        sha256, _ = await download_and_extract(Client(), found[0][0].url, into)
    except Exception as error:  # rattler's errors have no common base
        raise GistmillError(
            f"could not fetch en_core_web_md ({error}). Check the network, or install the model "
            "yourself and name it in the config: spacy_model: en_core_web_md"
        ) from error
    # rattler takes an expected hash, but unpacks the package whether or not it matches.
    if sha256.hex() != _PACKAGE_SHA256:
        raise GistmillError("the download of en_core_web_md has the wrong checksum. Run again.")


def _export(spacy_model: str, folder: Path) -> None:
    import spacy
    from spacy.tokens import Doc

    log.info("exporting lemmas and word vectors (once)")
    nlp = spacy.load(spacy_model)
    if not nlp.vocab.vectors.n_keys or "lemmatizer" not in nlp.pipe_names:
        raise GistmillError(
            f"spacy_model: '{spacy_model}' lacks word vectors or a lemmatizer. "
            "Use en_core_web_md or en_core_web_lg."
        )
    every_word = ((nlp.vocab.strings[key], row) for key, row in nlp.vocab.vectors.key2row.items())
    rows = {word: row + 1 for word, row in every_word if content_words(word) == [word]}

    lemmatizer = nlp.get_pipe("lemmatizer")
    nouns = set(lemmatizer.lookups.get_table("lemma_index")["noun"])
    irregular = lemmatizer.lookups.get_table("lemma_exc")["noun"]
    endings = tuple(old for old, _ in lemmatizer.lookups.get_table("lemma_rules")["noun"])
    inflected = [word for word in rows if word.endswith(endings) or word in irregular]
    # spaCy keeps its nouns in a list, and scans it for every word.
    lemmatizer.lookups.get_table("lemma_index")["noun"] = nouns
    lemmas = []
    for token in Doc(nlp.vocab, words=inflected, pos=["NOUN"] * len(inflected)):
        lemma = lemmatizer.rule_lemmatize(token)[0]
        # As in WordNet, the lemma is the shortest form that is a real noun: data, not datum.
        is_longer = token.text in nouns and len(lemma) > len(token.text)
        if lemma != token.text and lemma in nouns and lemma in rows and not is_longer:
            lemmas.append(f"{token.text}\t{lemma}")

    vectors = np.asarray(nlp.vocab.vectors.data, dtype=np.float32)
    np.save(folder / "vectors.npy", np.vstack([np.zeros_like(vectors[:1]), vectors]))
    np.save(folder / "rows.npy", np.array(list(rows.values()), dtype=np.int32))
    (folder / "words").write_text("\n".join(rows), encoding="utf-8")
    (folder / "lemmas").write_text("\n".join(lemmas), encoding="utf-8")
