"""Gathering headings and paragraphs into sections."""

from collections.abc import Iterable

from pipeline.datasets.records import Section


def sections_of(blocks: Iterable[tuple[bool, str]]) -> list[Section]:
    """Each block is whether it is a heading, and its text."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    for is_heading, raw in blocks:
        if text := " ".join(raw.split()):
            if is_heading:
                parts.append((text, []))
            else:
                parts[-1][1].append(text)
    if not any(paragraphs for _, paragraphs in parts):  # then the headings are all that it says
        return [Section("", "\n\n".join(heading for heading, _ in parts))]
    return [Section(heading, "\n\n".join(paragraphs)) for heading, paragraphs in parts]
