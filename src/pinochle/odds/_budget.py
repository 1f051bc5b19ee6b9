"""The limit on the work of one question, and a forecast of that work, so that a refusal comes early."""

from __future__ import annotations

from .._support.errors import PinochleError

MAX_FORECAST = 1_200_000
MAX_STEPS = 2_000_000  # for the rare question that takes far more than its forecast
# The forecast is heeded between these counts of steps. Before them it is too rough, and after them too late.
_JUDGED = (60_000, 250_000)
_LASTING_GROWTH = 2.5  # A table may grow more than this, but the next one seldom does so again.


class Budget:
    """Counts the steps of a question that is answered by a series of tables of states, one for each pile."""

    def __init__(self, fault: str, remedy: str) -> None:
        self._refusal = f"{fault}: it would take over a million steps. {remedy}"
        self._steps = self._steps_before_table = 0
        self._states = 1

    def begin_table(self, states: int, tables_left: int) -> None:
        """Refuse the question if tables that grow as this one did would take too long.

        Tables grow and then shrink, so the rest take on average about half of what the next one will.
        """
        growth = states / self._states
        this_table = (self._steps - self._steps_before_table) * growth
        forecast = self._steps + this_table * min(growth, _LASTING_GROWTH) * tables_left / 2
        if self._steps + this_table > _JUDGED[0] and self._steps < _JUDGED[1] and forecast > MAX_FORECAST:
            raise PinochleError(self._refusal, code="too_large")
        self._steps_before_table, self._states = self._steps, max(states, 1)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise PinochleError(self._refusal, code="too_large")
