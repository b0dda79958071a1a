"""Repairs to a document's text. References never pass through here: they are scored as given."""

import re

import ftfy

URL = re.compile(
    r"""(?:(?:https?|ftp)://|(?<![A-Za-z])www\.)
        (?:[^\s<>"”()]|\([^\s()]{0,100}\))+(?<![.,;:!?\]])""",
    re.VERBOSE,
)
_REPAIRS = ftfy.TextFixerConfig(
    unescape_html=True, uncurl_quotes=False, fix_character_width=False, explain=False
)
_INVISIBLE = re.compile("[\u00ad\u200b\u2060]")
_NEEDS_REPAIR = re.compile(r"[^ -~\n\t\u00a0‘’“”–—…£]|&#?\w+;")


def clean(text: str) -> str:
    """Mend garbled accents, ligatures, HTML entities and control characters; keep line breaks."""
    # Most text has nothing for ftfy to mend, and one search shows that.
    if _NEEDS_REPAIR.search(text):
        text = _INVISIBLE.sub("", ftfy.fix_text(text, _REPAIRS))
    return text
