"""Markdown's prose, without front matter, code, tables and pictures."""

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
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]{1,20}\]:?")


def read(path: Path) -> Paper:
    text = _FRONT_MATTER.sub("", read_text(path))
    tokens = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").parse(text)
    blocks = list(_blocks(tokens))
    return Paper(blocks[0][1] if blocks and blocks[0][0] else "", "", sections_of(blocks))


def _blocks(tokens: list[Token]) -> Iterator[tuple[bool, str]]:
    for opening, inline in pairwise(tokens):
        if opening.type in ("heading_open", "paragraph_open"):
            text = "".join(map(_words, inline.children or ()))
            yield opening.type == "heading_open", _FOOTNOTE_MARK.sub("", text)


def _words(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
        return " "
    return token.content if token.type in ("text", "code_inline") else ""
