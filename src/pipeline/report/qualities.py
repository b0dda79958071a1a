"""Each system's measures beside ROUGE, as percentages."""

from collections import Counter

from pipeline import tables
from pipeline.report.inputs import SystemFiles

# Each measure's count, and what it is a share of.
_SHARES = {
    "Follows the query": ("followed query pairs", "query pairs"),
    "Unsupported sentences": ("unsupported_sentences", "sentences"),
    "Entailed sentences": ("entailed_sentences", "sentences"),
    "Repeated trigrams": ("repeated_trigrams", "trigrams"),
    "Novel bigrams": ("novel_bigrams", "bigrams"),
    "Identical outputs": ("identical", "rows"),
}


def of_system(system: SystemFiles) -> dict[str, float | None]:
    counts: Counter[str] = Counter()
    for path in system.scores:
        counts.update(tables.counts(path))
    return {
        title: 100 * counts[part] / counts[whole] if counts[whole] else None
        for title, (part, whole) in _SHARES.items()
        if part in counts or part != "entailed_sentences"
    }
