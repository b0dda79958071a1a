"""A web page's main text, without its menus, comments and scripts."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pipeline.datasets.records import Paper
from pipeline.datasets.textfiles import check_size, read_bytes
from pipeline.inputs.outline import sections_of

with warnings.catch_warnings(action="ignore"):  # urllib3's, about proxies that nothing here uses
    import trafilatura

_NOT_SAID = "//del | //s | //strike | //sup[a] | //*[@hidden]"
_BLOCKS = ("head", "p", "list", "item", "quote", "table", "row", "cell", "div")


def read(path: Path) -> Paper:
    tree = trafilatura.load_html(content := read_bytes(path))
    # With the prefix, a fragment passes for a page.
    tree = trafilatura.load_html(b"<html><body>" + content) if tree is None else tree
    if tree is None:
        return Paper("", "", [])
    title = tree.findtext(".//title") or ""
    found: Any = trafilatura.bare_extraction(tree, include_comments=False, prune_xpath=_NOT_SAID)
    sections = sections_of(_blocks(found.body)) if found else []
    check_size(sum(len(section.text) for section in sections), str(path))
    return Paper(title, "", sections)


def _blocks(element: Any) -> Iterator[tuple[bool, str]]:
    text = element.text or ""
    for child in element:
        if child.tag in _BLOCKS:
            yield element.tag == "head", text
            yield from _blocks(child)
            text = ""
        elif child.tag == "lb":
            text += " "
        elif child.tag != "code" or element.tag != "body":  # a listing is no prose
            text += "".join(child.itertext())
        text += child.tail or ""
    yield element.tag == "head", text
