"""Short stretches of work that a request to stop must not cut in half."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


@contextlib.contextmanager
def signals_deferred() -> Iterator[None]:
    """Ctrl-C, `kill` and a closed terminal take effect when the block ends."""

    def defer(number: int, frame: object) -> None:
        deliveries.callback(signal.raise_signal, number)

    # The handlers are restored first, and then each signal is raised again.
    with contextlib.ExitStack() as deliveries, contextlib.ExitStack() as handlers:
        if threading.current_thread() is threading.main_thread():  # no other thread may set a handler
            for number in _STOPS:
                if signal.getsignal(number) is not None:  # None means a handler set outside Python
                    handlers.callback(signal.signal, number, signal.signal(number, defer))
        yield
