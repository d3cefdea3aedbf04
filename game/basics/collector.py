"""Sparing Python's garbage collector work that would find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def making_lasting_objects() -> Iterator[None]:
    """For work, such as importing, that makes many objects and no garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # what a program has frozen stays so
            # There and back makes them old, so that the next collection passes them over too.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
