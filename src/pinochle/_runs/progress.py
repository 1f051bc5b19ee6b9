"""What a `progress=` argument stands for."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from .._support.errors import quote

if TYPE_CHECKING:
    import rich.progress

ProgressLike: TypeAlias = bool | Callable[[int, int], object] | None

QUIET_SECONDS = 0.5


class Progress:
    """Calls the caller's function, or draws a bar on a terminal once the run has lasted long enough."""

    def __init__(self, progress: ProgressLike, description: str) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise TypeError(
                f"progress must be True, False or a function of (done, total), got {quote(progress)}"
            )
        self._callback = progress if callable(progress) else None
        self._draws = progress is True and _on_terminal()
        self._description = description
        self._start = time.monotonic()
        self._bar: rich.progress.Progress | None = None

    def report(self, done: int, total: int) -> None:
        if self._callback is not None:
            self._callback(done, total)
        elif self._bar is not None:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)
        elif self._draws and done < total and time.monotonic() - self._start >= QUIET_SECONDS:
            self._open(done, total)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()

    def _open(self, done: int, total: int) -> None:
        import rich.console
        import rich.progress

        self._bar = rich.progress.Progress(
            console=rich.console.Console(stderr=True), transient=True, redirect_stdout=False
        )
        self._bar.add_task(self._description, completed=done, total=total)
        self._bar.start()


def _on_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # A program may have no standard error, or have closed it.
        return False
