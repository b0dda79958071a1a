"""Markdown's prose, without front matter, code and pictures."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pipeline.datasets.records import Paper
from pipeline.datasets.textfiles import read_text
from pipeline.inputs.outline import sections_of

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n[\w-]+ ?[:=].*?\n\1 *\n", re.DOTALL)
# Marks of footnotes, tasks and alerts; struck text; and displayed formulas.
_NOT_SAID = re.compile(r"\[\^[\w-]{1,20}\]:?|^\[(?:[ xX]|![A-Z]+)\]|~~[^~]+~~|\$\$[^$]+\$\$")


def read(path: Path) -> Paper:
    text = _FRONT_MATTER.sub("", read_text(path))
    tokens = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").parse(text)
    blocks = list(_blocks(tokens))
    return Paper(blocks[0][1] if blocks and blocks[0][0] else "", "", sections_of(blocks))


def _blocks(tokens: list[Token]) -> Iterator[tuple[bool, str]]:
    for opening, inline in pairwise(tokens):
        if opening.type in ("heading_open", "paragraph_open", "td_open"):
            text = "".join(map(_words, inline.children or ()))
            yield opening.type == "heading_open", _NOT_SAID.sub("", text)


def _words(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
        return " "
    return token.content if token.type in ("text", "code_inline") else ""
