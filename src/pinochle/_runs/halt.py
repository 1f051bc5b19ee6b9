"""How slow work learns that its run has been abandoned, as after Ctrl-C."""

from __future__ import annotations

import os
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar

_CURRENT: ContextVar[Halt | None] = ContextVar("halt", default=None)


class Halt:
    """Tells the tasks of a run that nobody waits for them. A copy in another process is never told."""

    def __init__(self, *, travels: bool) -> None:
        self.called = False
        # A run that starts inside a task is abandoned together with that task's run.
        self._outer = _CURRENT.get()
        # Dask merges tasks whose pickles are equal. Without this token, one run could cancel another's tasks.
        self._token = os.urandom(16) if travels else b""

    def check(self) -> None:
        if self.called:
            raise CancelledError
        if self._outer is not None:
            self._outer.check()

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Make this the halt that `check_halt` consults on this thread."""
        before = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(before)


def check_halt() -> None:
    """Raise `CancelledError` if this code runs in a task of an abandoned run, and otherwise do nothing.

    A run waits for its threads as it ends, so slow work must call this every few hundredths of a second.
    """
    if (halt := _CURRENT.get()) is not None:
        halt.check()
