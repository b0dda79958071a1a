"""Errors that a user can act on, shown as a message with no traceback."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class GistmillError(Exception):
    """Bad input, a bad setting or a missing resource."""


OnFault = Callable[[GistmillError], None]


@contextmanager
def passing_to(on_fault: OnFault | None) -> Iterator[None]:
    """With a handler, a fault in the block goes to it, and the work goes on after the block."""
    try:
        yield
    except GistmillError as error:
        if not on_fault:
            raise
        on_fault(error)


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Say that `name` is not among `choices`, and which one was probably meant."""
    listed = list(choices)
    close = get_close_matches(str(name), listed, n=1)
    hint = f" Did you mean '{close[0]}'?" if close else ""
    return f"unknown {what} '{name}'.{hint} Choices: {', '.join(listed)}."


def named(what: str, name: str, catalogue: Mapping[str, T]) -> T:
    """The catalogue's entry of that name, or an error that lists the choices."""
    if name not in catalogue:
        raise GistmillError(unknown(what, name, catalogue))
    return catalogue[name]
