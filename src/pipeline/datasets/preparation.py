"""From a record to a document, or to the reason that it cannot be one."""

from pipeline.datasets.paper_cleaning import PaperCleaner
from pipeline.datasets.records import Record, Unusable
from pipeline.datasets.screening import Fault, summary_fault, text_fault
from pipeline.tables import Row
from pipeline.text.cleaning import clean
from pipeline.text.sentences import one_sentence_a_line, split_sentences


def prepare(
    record: Record, *, is_test: bool, is_paper: bool, cleaner: PaperCleaner | None = None
) -> Row | Unusable:
    """A test record is kept whenever it has text: dropping hard rows would raise the scores."""
    texts = [clean(section.text) for section in record.sections]
    parts = cleaner(texts) if cleaner else []
    if not any(parts):  # a text that is all debris is judged as it stands
        parts = [split_sentences(text) for text in texts]
    sentences: list[str] = []
    sections = []
    for section, found in zip(record.sections, parts, strict=True):
        if found:
            sections.append({"heading": _one_line(section.heading), "start": len(sentences)})
            sentences += found
    if not sentences:
        return Unusable(record.id, "no text", "the text is empty", record.origin)

    text = " ".join(texts)
    faults = [summary_fault(reference, text, is_paper) for reference in record.references]
    sound = [ref for ref, fault in zip(record.references, faults, strict=True) if not fault]
    fault = Fault("no text", "the parse has only an abstract") if record.lacks_body else None
    fault = fault or text_fault(text)
    if not fault and not sound:
        fault = faults[0] if faults else Fault("no summary", "the summary is missing or empty")
    if fault and not is_test:
        return Unusable(record.id, *fault, record.origin)
    return {
        "id": record.id,
        "title": _one_line(record.title),
        "sentences": sentences,
        "sections": sections,
        "references": [
            one_sentence_a_line(ref) for ref in (record.references if is_test else sound)
        ],
        "query": _one_line(record.query) or None,
        "slice": record.slice,
        "doubt": fault.reason if fault else None,
    }


def _one_line(text: str) -> str:
    return " ".join(clean(text).split())
