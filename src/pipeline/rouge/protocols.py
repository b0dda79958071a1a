"""The ways to score, and the signature that says which one made a figure."""

import re

from pipeline import __version__
from pipeline.errors import named

# Each protocol's cut: how many tokens of the summary and of the reference count.
PROTOCOLS: dict[str, int | None] = {"standard": None, "longsumm": 600}


def token_cut(protocol: str) -> int | None:
    return named("protocol", protocol, PROTOCOLS)


def signature(protocol: str, **more: object) -> str:
    return signature_parts(
        gistmill=__version__,
        rouge="as-rouge-score-0.1.2",
        protocol=protocol,
        stem="porter",
        cut=token_cut(protocol) or "none",
        **more,
    )


def signature_parts(**parts: object) -> str:
    text = "|".join(f"{key}:{value}" for key, value in parts.items() if value is not None)
    # A file's name could otherwise start a cell, and so a formula, in some spreadsheet's reading.
    return re.sub(r'[,;"\t\r\n=]', "_", text)
