"""Finds the best whole sets of cards to bury or pass."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..._core import Action, Hand
from ..._game.deal import Deal
from ..._players.lookahead import Lookahead, Plan
from ..._players.racing import Standing, race

_BEAM = 10
_FEW_SETS = 1000


class SetSearch:
    """Searches the sets of cards that the seat on turn in `deal` could bury or pass.

    `deal` is one sample, used only to learn which cards are legal. `lead_up` is any actions that must come
    between the lookahead's view and that point.
    """

    def __init__(self, look: Lookahead, deal: Deal, lead_up: Plan = ()) -> None:
        self._look, self._deal, self._lead_up = look, deal, lead_up

    def best(self, top: int, effort: int) -> list[Standing]:
        """Try all the sets if they are few, and otherwise grow the best ones a card at a time. Best first."""
        width, size = max(top, _BEAM), len(self.completed(()))
        if not (sets := self._every_set(size)):
            # An unfinished set is valued by letting the learned player finish it. Half the effort goes on
            # growing the sets, and half on ranking the whole ones.
            sets, effort = self._grown([()]), effort // 2
            for _ in range(size - 1):
                sets = self._grown(each.plan for each in self._finalists(sets, width, effort // (size - 1)))
        return sorted(self._finalists(sets, width, effort), key=lambda each: -each.value.mean)[:top]

    def rank(self, plans: Sequence[Plan], effort: int, finalists: int | None = None) -> list[Standing]:
        """The plans, best first."""
        whole = [(*self._lead_up, *plan) for plan in plans]
        standings = race(self._look, whole, effort, finalists=finalists)
        return [replace(each, plan=each.plan[len(self._lead_up) :]) for each in standings]

    def completed(self, plan: Plan, liked: Plan = ()) -> Plan:
        """A whole set that begins with the plan, and goes on with liked cards where they are legal."""
        spare = list(liked)
        while actions := self._next_actions(plan):
            action = next((each for each in spare if each in actions), actions[0])
            if action in spare:
                spare.remove(action)
            plan = (*plan, action)
        return plan

    def _finalists(self, plans: list[Plan], width: int, effort: int) -> list[Standing]:
        # A plan that dropped out early was measured too roughly to stand among the finalists.
        return sorted(self.rank(plans, effort, width), key=lambda each: -each.value.samples)[:width]

    def _every_set(self, size: int) -> list[Plan]:
        """Every legal set of this size, or an empty list if there are too many to try."""
        sets: list[Plan] = [()]
        for _ in range(size):
            if len(sets := self._grown(sets)) > _FEW_SETS:
                return []
        return sets

    def _grown(self, plans: Iterable[Plan]) -> list[Plan]:
        """Each distinct set that one more card makes of these."""
        grown = ((*plan, action) for plan in plans for action in self._next_actions(plan))
        return list({cards_of(plan): plan for plan in grown}.values())

    def _next_actions(self, plan: Plan) -> list[Action]:
        deal = self._deal.copy()
        for action in plan:
            deal.apply(action)
        if (deal.phase, deal.turn) != (self._deal.phase, self._deal.turn):
            return []
        return [action for action in deal.legal_actions() if action.card]


def cards_of(plan: Plan) -> Hand:
    return Hand([action.card for action in plan if action.card])
