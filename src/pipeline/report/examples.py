"""The test documents that the page's browser shows, with each system's summary."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from pipeline import tables
from pipeline.models.support import sources_of
from pipeline.report.inputs import Reported, SystemFiles
from pipeline.text.sentences import lines_of

EXAMPLES = 25
# Of a longer document, only the opening and the summaries' sources go into the page.
_SENTENCES_SHOWN = 600


def chosen(dataset: Reported) -> list[dict[str, Any]]:
    """Evenly spread over the test split."""
    path = dataset.splits["test"].documents
    total = tables.row_count(path)
    places = {number * total // EXAMPLES for number in range(EXAMPLES)}
    documents = [row for at, row in enumerate(tables.read(path)) if at in places]
    outputs = {name: _outputs(own, documents) for name, own in dataset.systems.items()}
    return [
        _example(row, [{"system": name, **own[at]} for name, own in outputs.items()])
        for at, row in enumerate(documents)
    ]


def _outputs(system: SystemFiles, documents: list[tables.Row]) -> list[dict[str, Any]]:
    ids = {row["id"] for row in documents}
    predictions, scores, queries = (
        _by_id(path, ids) for path in (system.predictions, system.scores[0], system.queries)
    )
    outputs = []
    for document in documents:
        made, query = predictions[id := document["id"]], queries.get(id, {})
        sentences = lines_of(made["summary"])
        outputs.append(
            {
                "usesReference": system.uses_reference,
                "rouge1": scores.get(id, {}).get("rouge1_f"),
                "query": query["query"] if query.get("source") == "reference" else None,
                "sentences": sentences,
                "sources": sources_of(sentences, made["sources"], document["sentences"]),
            }
        )
    return outputs


def _by_id(path: Path | None, ids: Collection[str]) -> dict[str, tables.Row]:
    return {row["id"]: row for row in tables.read(path) if row["id"] in ids} if path else {}


def _example(document: tables.Row, outputs: list[dict[str, Any]]) -> dict[str, Any]:
    sentences = document["sentences"]
    sources = {at for output in outputs for own in output["sources"] for at in own}
    headings = {section["start"]: section["heading"] for section in document["sections"]}
    return {
        **{key: document[key] for key in ("id", "title", "query", "references")},
        "length": len(sentences),
        "sentences": [
            [at, sentences[at], headings.get(at)]
            for at in sorted(sources.union(range(min(len(sentences), _SENTENCES_SHOWN))))
        ],
        "outputs": outputs,
    }
