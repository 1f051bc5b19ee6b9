"""Playing deals into the rows of a structured array."""

from __future__ import annotations

from functools import partial

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._parallel.runner import Halt, Runner, familiar
from .._simulation.lineup import Lineup
from . import checks as _arrays


def play_rows(lineup: Lineup, first: int, count: int, runner: Runner) -> NDArray[np.void]:
    """A row for each of `count` deals, from number `first` on."""
    out = _arrays.allocate((count,), np.dtype(_core.row_fields(lineup.rules)))
    # NumPy copies records field by field, which is many times slower than their bytes.
    target = out.view(np.uint8)

    def collect(result: tuple[int, NDArray[np.void]]) -> None:
        start, rows = result
        target[start * out.itemsize :][: rows.nbytes] = rows.view(np.uint8)

    task = partial(_play, lineup, first)
    runner.run(task, range(count), collect, least=lineup.least_deals, threadsafe=lineup.threadsafe)
    return out


def _play(lineup: Lineup, first: int, part: range, halt: Halt) -> tuple[int, NDArray[np.void]]:
    rules = familiar(lineup.rules)
    rows = np.empty(len(part), _core.row_fields(rules))
    if seating := lineup.seating():
        _core.play_rows(seating, lineup.seed, first + part.start, rows)
    else:
        for row, number in enumerate(part):
            _core.played_row(lineup.play(first + number, halt), rows[row : row + 1])
    return part.start, rows
