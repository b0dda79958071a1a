"""Errors that a user can act on, shown as a message with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class GistmillError(Exception):
    """Bad input, a bad setting or a missing resource."""


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Say that `name` is not among `choices`, and which one was probably meant."""
    listed = list(choices)
    close = get_close_matches(str(name), listed, n=1)
    hint = f" Did you mean '{close[0]}'?" if close else ""
    return f"unknown {what} '{name}'.{hint} Choices: {', '.join(listed)}."
