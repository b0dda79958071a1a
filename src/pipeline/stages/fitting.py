"""Stage: the parameters of `focused` or `long`, which gistmill ships, from training splits."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Literal

from safetensors.numpy import save

from pipeline import tables
from pipeline.files import atomic
from pipeline.models.hardware import set_up_torch
from pipeline.models.task import Example
from pipeline.stages.views import example_of

_NEWS_OF_EACH_KIND = 2800


def run(
    *, name: Literal["focused", "long"], train: dict[str, Path], seed: int, fitted: Path
) -> None:
    from pipeline.training.coverage import fit, with_made_up_queries

    def examples(dataset: str, span: range | None = None) -> Iterator[Example]:
        for row in tables.read(train[dataset], span=span):
            yield example_of(row | {"source": "given" if row["query"] else "document"})

    set_up_torch(1)
    if name == "long":
        parameters = fit([examples("longsumm")], seed)
    else:
        plain, asked = (range(n * _NEWS_OF_EACH_KIND, (n + 1) * _NEWS_OF_EACH_KIND) for n in (0, 1))
        made_up = with_made_up_queries(chain(examples("cnndm", asked), examples("longsumm")), seed)
        parameters = fit([examples("qmsum"), chain(examples("cnndm", plain), made_up)], seed)
    with atomic(fitted) as temporary:
        temporary.write_bytes(save(parameters))
