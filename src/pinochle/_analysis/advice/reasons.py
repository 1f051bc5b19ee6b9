"""Why one choice comes before the next, in words made from their figures."""

from __future__ import annotations

from dataclasses import replace

from ..._core import Action
from ..._game.deal import View
from ..._players.calls import CLOSE
from ..._players.lookahead import Plan
from ..._players.racing import Standing
from ..._players.search import is_near_the_end
from .sets import cards_of

_TELLING = 0.03  # the least gap between two chances that is worth giving as a reason

_DOING = {
    "pass": "passing",
    "misdeal": "claiming a misdeal",
    "concede": "conceding",
    "moon": "shooting the moon",
    "draw": "drawing",
    "dix": "the dix",
    "bury": "burying",
    "give": "giving",
    "call": "calling",
    "meld": "melding",
}


def is_close(best: Standing, rival: Standing) -> bool:
    lead = best.lead_over(rival)
    return lead.mean <= CLOSE * lead.error


def reason_for(view: View, best: Standing, rival: Standing | None, close: bool) -> str:
    """By the chance of the contract where that explains the choice, and otherwise by its value."""
    if rival is None:
        return "there is no other choice"
    if close and best.lead_over(rival).mean == 0:
        return f"it does just as well as {_doing(rival.plan)}"
    if close:
        return f"it differs from {_doing(rival.plan)} by only {_lead(view, best, rival)}"
    if best.lead_over(rival).mean <= 0 or is_close(best, rival):
        return f"{_doing(rival.plan)} would gain next to nothing"
    if view.phase != "auction" and (by_contract := _by_contract(best, rival)):
        return by_contract
    perfectly = "" if best.rounds else "with perfect play "
    return f"{perfectly}it gains {_lead(view, best, rival)} over {_doing(rival.plan)}"


def _by_contract(best: Standing, rival: Standing) -> str | None:
    """Conceding makes no contract, so its chance says nothing."""
    if best.chance is None or rival.chance is None or "concede" in (best.plan[0].kind, rival.plan[0].kind):
        return None
    is_ours = 2 * best.rounds[-1].declared > best.rounds[-1].samples
    ours, theirs = (each if is_ours else 1 - each for each in (best.chance, rival.chance))
    if ours - theirs < _TELLING:
        return None
    fate = f"the contract is then {'made' if is_ours else 'set'} in {ours:.0%} of deals"
    return f"{fate}, against {theirs:.0%} after {_doing(rival.plan)}"


def _lead(view: View, best: Standing, rival: Standing) -> str:
    lead = best.lead_over(rival)
    if best.rounds and is_near_the_end(view):
        return f"about a {abs(lead.mean) / view.rules.target:.1%} chance of winning the game"
    if not lead.error:
        return f"{abs(lead.mean):g} point{'s' * (abs(lead.mean) != 1)}"
    return f"{replace(lead, mean=abs(lead.mean)):.{1 if lead.error >= 0.05 else 2}f} points a deal"


def _doing(plan: Plan) -> str:
    action: Action = plan[0]
    if action.bid:
        return f"bidding {action.bid}"
    if action.suit is not None:
        return f"naming {action.suit.name.lower()}"
    cards = (f"{card.rank}{card.suit.symbol}".replace("T", "10") for card in action.cards or cards_of(plan))
    return " ".join([*filter(None, [_DOING.get(action.kind)]), *cards])
