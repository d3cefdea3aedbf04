"""What goes to standard error: notes, errors and the progress bar."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from game.basics.progress import watching

_SHOW_AFTER = 0.4  # seconds

_bars: list[Any] = []


def tell(message: str) -> None:
    hide_bar()
    print("maze:", " ".join(message.splitlines()), file=sys.stderr)


def hide_bar() -> None:
    while _bars:
        _bars.pop().close()


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show the reports of slow work, if a person is watching."""
    started = time.monotonic()

    def show(task: str, share: float) -> None:
        if not _bars:
            if time.monotonic() - started < _SHOW_AFTER or not sys.stderr.isatty():
                return
            from tqdm import tqdm

            layout = "{desc} {percentage:3.0f}% |{bar}| {elapsed}"
            _bars.append(tqdm(total=1.0, desc=task, bar_format=layout, leave=False, miniters=0))
        _bars[0].set_description_str(task, refresh=False)
        _bars[0].update(min(1, share) - _bars[0].n)

    try:
        with watching(show):
            yield
    finally:
        hide_bar()


def show_result(text: str) -> None:
    hide_bar()
    print(text)
