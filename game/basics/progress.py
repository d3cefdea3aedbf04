"""Lets slow work say how far it is without knowing who listens.

A listener cancels the work by raising an exception.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, share: float) -> None:
    """Say that this share of the task, from 0 to 1, is done."""
    if listener := _listener.get():
        listener(task, share)


def unwatched() -> AbstractContextManager[None]:
    """Drop the reports of this thread."""
    return watching(lambda task, share: None)


@contextmanager
def watching(listener: Listener) -> Iterator[None]:
    """Send the reports of this thread to the listener."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
