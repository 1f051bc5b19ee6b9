"""How slow work learns that its run has been abandoned, as after Ctrl-C."""

from __future__ import annotations

import os
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from threading import Event

from .._support.errors import quote

_CURRENT: ContextVar[Halt | None] = ContextVar("halt", default=None)


class Halt:
    """Tells the tasks of a run that nobody waits for them. A copy in another process is never told."""

    def __init__(self, *, travels: bool, event: Event | None = None) -> None:
        self.called = False
        self._event = event
        # A run that starts inside a task is abandoned together with that task's run.
        self._outer = _CURRENT.get()
        # Dask merges tasks whose pickles are equal. Without this token, one run could cancel another's tasks.
        self._token = os.urandom(16) if travels else b""

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_event": None}

    def check(self) -> None:
        if self.called or (self._event is not None and self._event.is_set()):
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


def cancel_on(event: Event) -> AbstractContextManager[None]:
    """Lets another thread stop the slow calls in a `with` block, such as `hint` or `simulate`.

    Once the event is set, such a call ends its threads and raises `concurrent.futures.CancelledError`.

    Args:
        event: A `threading.Event`.

    >>> import threading
    >>> caller_left = threading.Event()
    >>> caller_left.set()
    >>> with pn.cancel_on(caller_left):
    ...     pn.simulate(10**9)
    Traceback (most recent call last):
    concurrent.futures._base.CancelledError
    """
    if not callable(getattr(event, "is_set", None)):
        raise TypeError(f"event must be a threading.Event, got {quote(event)}")
    return Halt(travels=False, event=event).in_force()


def check_halt() -> None:
    """Raise `CancelledError` if this code runs in a task of an abandoned run, and otherwise do nothing.

    A run waits for its threads as it ends, so slow work must call this every few hundredths of a second.
    """
    if (halt := _CURRENT.get()) is not None:
        halt.check()
