"""The fixed numbers of a rule set's actions."""

from __future__ import annotations

from itertools import chain

from .._cards.suits import Rank, Suit
from .._core import NUMBERED_BIDS, Action, Card, meld_actions
from .._ruleset import Rules
from .._ruleset.bids import bid_ranges
from .._support.checks import whole
from .._support.errors import PinochleError, about


class Numbering:
    """Playing a card has the card's own number, suit * 6 + rank. The pass and the bids come last."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.bids = [] if rules.stock else _numbered_bids(rules)
        self.actions = [*map(Action, _each_card("play")), *map(Action, self._other_actions())]
        self._ids = {action: number for number, action in enumerate(self.actions)}

    def id_of(self, action: Action | str) -> int:
        action = Action(action)
        if action in self._ids:
            return self._ids[action]
        if any(action.bid in bids for bids in bid_ranges(self._rules) if self.bids and action.bid):
            raise PinochleError(
                f"{action} has no id: these rules have so many bids that "
                f"only {len(self.bids):,} are numbered",
                code="too_large",
                field="action",
            )
        why = f"{action} has no id: the {self._rules.name} rules have no such action"
        raise PinochleError(why, code="illegal_action", field="action")

    def action_of(self, number: int) -> Action:
        with about("id"):
            return self.actions[whole("an action's id", number, 0, len(self.actions) - 1)]

    def _other_actions(self) -> list[Action | str]:
        rules = self._rules
        if rules.stock:
            return ["draw", "dix", *meld_actions(rules)]
        return [
            *_each_card("bury") * bool(rules.widow),
            *_each_card("give") * bool(rules.passing),
            *_each_card("call") * rules.partner.startswith("called"),
            *(f"trump {suit}" for suit in Suit),
            "concede",
            *["moon"] * bool(rules.moon),
            *["misdeal"] * bool(rules.misdeal_nines),
            "pass",
            *(f"bid {bid}" for bid in self.bids),
        ]


def _each_card(verb: str) -> list[str]:
    return [f"{verb} {Card(rank, suit)}" for suit in Suit for rank in Rank]


def _numbered_bids(rules: Rules) -> list[int]:
    """The bids that get ids: all, if they fit. Otherwise half go to the lowest, and half are spread out."""
    bids, half = list(chain(*bid_ranges(rules))), NUMBERED_BIDS // 2
    if len(bids) <= NUMBERED_BIDS:
        return bids
    return bids[:half] + [bids[half - 1 + (len(bids) - half) * place // half] for place in range(1, half + 1)]
