"""Shares a checked loop over rows among threads."""

from __future__ import annotations

from collections.abc import Callable

from .._core import MELD_ROWS_A_TASK
from .._runs.runner import Runner


class _BadRowError(Exception):
    """Ends a run at the row that is its argument."""


def first_bad_row(
    task: Callable[[slice], int], count: int, threads: int | None, size: int = MELD_ROWS_A_TASK
) -> int:
    """Give the task each slice of `count` rows. It returns the place of a bad row in its slice, or -1."""

    def run(rows: range) -> None:
        if (bad := task(slice(rows.start, rows.stop))) >= 0:
            raise _BadRowError(rows.start + bad)

    try:
        with Runner("Working", threads, None, None) as runner:
            runner.run(run, range(count), lambda _: None, least=size)
    except _BadRowError as first:
        return int(first.args[0])
    return -1
