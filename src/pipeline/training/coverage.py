"""Fitting the networks of `focused` and `long`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from pipeline.models.coverage import network
from pipeline.models.coverage.features import Floats
from pipeline.models.coverage.grams import Grams, Indices, text_of
from pipeline.models.coverage.reading import Reading, read
from pipeline.models.task import Example
from pipeline.progress import log, track
from pipeline.queries.asking import asked_about

_WIDTH, _VECTOR_WIDTH = 48, 4
_EPOCHS, _BATCH, _RATE = 6, 1024, 6e-3
_MOST_TIMES = {"words": 24, "pairs": 4}
_ABSENT_KEPT = 4  # a document's grams that its summary lacks, for each word of the summary
# A gram gets a vector only if so many of every data set's documents have it: no topic's words do.
_COMMON_SHARE = 0.03
_REFERENCE_WORDS = 600


class _Rows(NamedTuple):
    features: Floats
    keys: Indices
    in_document: Indices
    in_summary: Indices
    weights: Floats


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int, common: Indices) -> None:
        super().__init__()
        self.register_buffer("keys", torch.from_numpy(common))
        self.vectors = nn.Embedding(len(common) + 1, _VECTOR_WIDTH)
        nn.init.zeros_(self.vectors.weight)
        self.layers = nn.Sequential(
            *(nn.Linear(features + _VECTOR_WIDTH, _WIDTH), nn.ReLU()),
            *(nn.Linear(_WIDTH, _WIDTH), nn.ReLU()),
            nn.Linear(_WIDTH, 2),
        )


def fit(datasets: Sequence[Iterable[Example]], seed: int) -> dict[str, Any]:
    """The parameters, from examples with references."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    rows: dict[str, list[_Rows]] = {"words": [], "pairs": []}
    halves: list[tuple[Floats, Indices]] = []
    common: dict[str, list[set[int]]] = {"words": [], "pairs": []}
    for examples in datasets:
        having: dict[str, Counter[int]] = {"words": Counter(), "pairs": Counter()}
        count = 0
        for example in track(examples, "documents"):
            reading, count = read(example), count + 1
            for kind, own, kept in _sampled(reading, example.references[0], random):
                rows[kind].append(own)
                having[kind].update(getattr(reading.text, kind).keys.tolist())
                if kind == "pairs":
                    words = reading.text.halves[kept].ravel()
                    halves.append((reading.features.words[words], reading.text.words.keys[words]))
        for kind, counts in having.items():
            common[kind].append(
                {key for key, n in counts.items() if n >= _COMMON_SHARE * count + 1}
            )

    parameters = _fit("words", rows["words"], common["words"])
    for at, (own, words) in enumerate(zip(rows["pairs"], halves, strict=True)):
        levels = network.forward(parameters, "words", *words)[:, 0].reshape(-1, 2)
        rows["pairs"][at] = own._replace(features=network.pair_inputs(own.features, levels))
    return parameters | _fit("pairs", rows["pairs"], common["pairs"])


def with_made_up_queries(examples: Iterable[Example], seed: int) -> Iterator[Example]:
    """Up to three sentences of the reference as the answer, and some of their words as query."""
    random = np.random.default_rng(seed)
    for example in examples:
        sentences = example.references[0].split("\n")
        start = random.integers(len(sentences))
        answer = "\n".join(sentences[start : start + random.integers(1, 4)])
        if words := asked_about(answer):
            query = " ".join(random.permutation(words)[: random.integers(2, 6)])
            yield replace(example, references=[answer], query=query, is_asked=True)


def _sampled(
    reading: Reading, reference: str, random: np.random.Generator
) -> Iterator[tuple[str, _Rows, Any]]:
    summary = text_of([" ".join(reference.split()[:_REFERENCE_WORDS])])
    for kind in _MOST_TIMES:
        grams: Grams = getattr(reading.text, kind)
        in_document, in_summary = np.bincount(grams.which), grams.counts_in(getattr(summary, kind))
        odds = np.minimum(
            _ABSENT_KEPT
            * max(len(summary.words.which), 40)
            * np.sqrt(in_document)
            / np.sqrt(in_document).sum(),
            1,
        )
        odds[in_summary > 0] = 1
        kept = random.random(len(odds)) < odds
        columns = (getattr(reading.features, kind), grams.keys, in_document, in_summary, 1 / odds)
        yield kind, _Rows(*(column[kept] for column in columns)), kept


def _fit(kind: str, documents: list[_Rows], common_in_each: list[set[int]]) -> dict[str, Any]:
    rows = _Rows(*map(np.concatenate, zip(*documents, strict=True)))
    common = np.array(sorted(set.intersection(*common_in_each)), np.int64)
    model = _Network(rows.features.shape[1], common)
    features, vector_rows, in_document, in_summary, weights = map(
        torch.from_numpy, rows._replace(keys=network.rows_of(rows.keys, common))
    )
    times = torch.arange(1, _MOST_TIMES[kind] + 1)
    groups = [
        {"params": model.layers.parameters()},
        {"params": model.vectors.parameters(), "weight_decay": 0.3},
    ]
    optimizer = torch.optim.AdamW(groups, _RATE, weight_decay=0.03)
    batches = [own for _ in range(_EPOCHS) for own in torch.randperm(len(weights)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _RATE, len(batches) + 1, pct_start=0.1
    )
    for batch in batches:
        outlook = model.layers(torch.cat([features[batch], model.vectors(vector_rows[batch])], 1))
        # A summary made of the document's sentences can have a gram only as often as that does.
        counted = (times <= in_document[batch, None]) * weights[batch, None].float()
        reached = (times <= in_summary[batch, None]).float()
        logits = network.logit(outlook[:, None], times.log())
        loss = functional.binary_cross_entropy_with_logits(logits, reached, counted)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    with torch.no_grad():  # what never occurred, such as a query for `long`, must count for nothing
        model.layers[0].weight[:, : features.shape[1]] *= features.any(0)
    log.info(f"{kind}: {len(weights):,} rows, {len(common):,} with a vector")
    return {f"{kind}.{name}": value.numpy() for name, value in model.state_dict().items()}
