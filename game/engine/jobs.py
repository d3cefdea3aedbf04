"""Slow work in a thread, with progress, that can be cancelled."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from game.basics.progress import watching

T = TypeVar("T")


class _Cancelled(BaseException):
    """Not an Exception, so that no handler inside the work swallows it."""


class Job(Generic[T]):
    def __init__(self, work: Callable[[], T], then: Callable[[T], object], note: str = "") -> None:
        self.task, self.share, self.note, self.age = "Working", 0.0, note, 0.0
        self._then = then
        self._result: list[T] = []
        self._error: Exception | None = None
        self._cancelled = False
        self._may_run = threading.Event()
        self._may_run.set()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with watching(self._listen):
                self._result.append(work())
        except _Cancelled:
            pass
        except Exception as error:  # raised again in the window's thread
            self._error = error

    def _listen(self, task: str, share: float) -> None:
        self.task, self.share = task, share
        self._may_run.wait()
        if self._cancelled:
            raise _Cancelled

    def hold(self) -> None:
        """Stop at the next report. Python runs one thread at a time, and a frame that has to
        win its turn back after every drawing call takes many times as long."""
        self._may_run.clear()

    def resume(self) -> None:
        self._may_run.set()

    def wait(self, seconds: float) -> bool:
        """Let it run for up to this long; True once it is over."""
        self.resume()
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancelled = True
        self.resume()

    def deliver(self) -> None:
        if self._error is not None:
            raise self._error
        self._then(self._result[0])
