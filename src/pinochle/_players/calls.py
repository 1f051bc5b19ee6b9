"""The one valuation of the auction: what to say now, and how far to go on.

Each call is played out with the auction going on after it. So a pass leaves the contract to whoever will take
it, the partner included, and a meld bid is worth what the partner makes of it.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import partial

from .._core import Action, choose_action, meld_points, meld_shown_by, options_of
from .._game.deal import View
from .limits import Ladder, can_bid, climb, has_spoken
from .lookahead import Lookahead, Plan, trifle
from .models import Model
from .racing import Standing, race, unless_outdone

CLOSE = 2.0  # standard errors

# Shares of the playouts. They add up to less than the whole, since a playout from the auction is a long one.
_FOR_THE_LIMIT, _FOR_THE_FIRST_RACE = 0.12, 0.14
_FOR_THE_SECOND_RACE = 0.5  # spent only if the first does not settle the kind of call
_FEWEST_FOR_A_LIMIT = 300  # samples. With fewer, the net knows better where to stop.
_SETTLED = 4.0  # standard errors
_TO_CHANGE_THE_AMOUNT = 1.5  # standard errors
_NET_ERROR = 3  # trifles: with an error this large, a call must lead the net's by one error
_NO_ERROR = 1e-9


@dataclass(frozen=True, slots=True)
class Valuation:
    """The best call of each kind: a pass, a bid, a meld bid or a misdeal. The one to make comes first."""

    standings: list[Standing]
    is_close: bool  # whether other samples might well put the second first
    ladder: Ladder | None  # if there were samples enough to bid by it

    @property
    def call(self) -> Action:
        return self.standings[0].plan[0]


def weigh_calls(look: Lookahead, view: View, model: Model, playouts: int) -> Valuation:
    """The seat must be on turn."""
    ladder, for_the_limit = None, int(_FOR_THE_LIMIT * playouts)
    if can_bid(view) and for_the_limit >= _FEWEST_FOR_A_LIMIT * (2 + look.cost_of_a_sample):
        (ladder,) = climb(look, view, [None], for_the_limit)
    meld = meld_points(view.hand, None, rules=view.rules)
    # A trifle grows with the hand's meld, and fastest where that dwarfs the tricks and anyone would speak.
    size = meld / max(view.rules.total_trick_points, 1)
    slight = trifle(view) * (1 + size + size * size)
    kinds = _plans_by_kind(view, model, _habit(view, model, ladder, meld), ladder.best() if ladder else None)
    standings = race(look, [plan for plans in kinds for plan in plans], int(_FOR_THE_FIRST_RACE * playouts))
    finalists = [
        unless_outdone([each for each in standings if each.plan in plans], plans[0], _TO_CHANGE_THE_AMOUNT)
        for plans in kinds
    ]
    ranked, clearance = _rank(finalists, finalists[0].plan, slight)
    if clearance < _SETTLED:
        standings = race(look, [each.plan for each in finalists], int(_FOR_THE_SECOND_RACE * playouts))
        ranked, clearance = _rank(standings, finalists[0].plan, slight)
    return Valuation(ranked, clearance <= CLOSE, ladder)


def _habit(view: View, model: Model, ladder: Ladder | None, meld: int) -> Action:
    """The call to make if the samples favour none.

    It is the net's, but as a person would, a seat speaks once if its meld alone covers the bid, and does not
    drift on to where defending pays better.
    """
    call = choose_action(view, model, 0)
    if ladder and has_spoken(view):
        return call if ladder.break_even() else Action("pass")
    is_covered = view.least_bid is not None and meld >= view.least_bid
    return Action(f"bid {view.least_bid}") if call.kind == "pass" and is_covered else call


def _plans_by_kind(view: View, model: Model, habit: Action, limit: int | None) -> list[list[Plan]]:
    """The calls that the net weighs, by kind. The habit comes first, unless it is past the limit."""
    least = [Action(f"bid {view.least_bid}")] if view.least_bid else []
    kinds: dict[str, list[Plan]] = {}
    for call in dict.fromkeys([habit, Action("pass"), *least, *options_of(view, model)]):
        if call.bid and meld_shown_by(view, call.bid, model)[0]:
            kinds["meld"] = [(call,)]
        else:
            kinds.setdefault(call.kind, []).append(going_on(call, limit))
    if limit and (bids := kinds.get("bid")):
        bids.append(bids[0][:1])  # The net, which listens to its partner, may do better than a limit.
        bids.sort(key=lambda plan: (plan[0].bid or 0) > limit)
    return list(kinds.values())


def going_on(call: Action, limit: int | None) -> Plan:
    """After a bid the seat raises as far as the limit, or without one, as the net would."""
    return (call, Action(f"bid {max(call.bid, limit)}")) if call.bid and limit else (call,)


def _rank(standings: list[Standing], habit: Plan, trifle: float) -> tuple[list[Standing], float]:
    """The call to make and then its rivals, nearest first; and by how many errors it is clear of that one.

    A call gives way to one less like the `habit` only for more than a trifle. A low bid that someone is sure
    to top changes nothing, and luck would otherwise decide whether to make it.
    """

    def likeness(standing: Standing) -> tuple[bool, bool]:
        return standing.plan[0].kind == habit[0].kind, standing.plan == habit

    def clearance(standing: Standing, other: Standing) -> float:
        lead, ours, theirs = standing.lead_over(other), likeness(standing), likeness(other)
        return (lead.mean + trifle * ((ours > theirs) - (ours < theirs))) / max(lead.error, _NO_ERROR)

    best, *others = sorted(standings, key=likeness, reverse=True)
    for each in others:
        # The rougher the samples, the more the net's opinion counts beside them.
        doubt = min(each.lead_over(best).error / max(_NET_ERROR * trifle, _NO_ERROR), CLOSE)
        if clearance(each, best) > doubt:
            best = each
    rivals = sorted((each for each in standings if each is not best), key=partial(clearance, best))
    return [best, *rivals], clearance(best, rivals[0]) if rivals else math.inf
