"""What advice adds to the valuation of the auction: a limit for each suit, and a value for every bid."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from itertools import islice

from ..._cards.suits import Suit
from ..._core import Action, may_name_suit
from ..._game.deal import View
from ..._players.calls import Valuation, going_on, weigh_calls
from ..._players.limits import can_bid, climb
from ..._players.lookahead import Lookahead
from ..._players.models import Model
from ..._players.racing import Standing, race
from ..._players.reading import Knowledge
from ..._players.search import is_near_the_end
from ..._runs.estimate import Estimate

MAX_BIDS_ADVISED = 1000

# Shares of the effort.
_FOR_THE_SUITS, _FOR_OTHER_BIDS, _FOR_THE_LIMIT = 0.06, 0.3, 0.25


@dataclass(frozen=True, slots=True)
class Outlook:
    """How to bid a hand. A seat that is to pass, or has no turn left, has no limits."""

    valuation: Valuation | None  # None unless the seat is on turn in the auction
    limit: int | None = None
    trump: Suit | None = None  # that goes with the limit. None stands for choosing after the widow.
    limits: dict[Suit | None, int | None] = field(default_factory=dict)  # for each trump that may be named


def outlook_for(knowledge: Knowledge, model: Model, effort: int, seed: int, threads: int) -> Outlook:
    """Near the end of a game whose totals the view has, it bids for the win and not for points."""
    view = knowledge.view
    is_on_turn = view.phase == "auction" and view.turn == view.seat
    if not is_on_turn and not can_bid(view):
        return Outlook(None)
    look = Lookahead(knowledge, model, seed, to_win=is_near_the_end(view), threads=threads)
    valuation = weigh_calls(look, view, model, effort) if is_on_turn else None
    limit = _limit(look, view, valuation, effort)
    after_widow = view.rules.widow and not view.rules.trump_before_widow
    suits = [suit for suit in Suit if after_widow or may_name_suit(view, suit.value)]
    if limit is None or not suits:
        return Outlook(valuation, limit)
    ladders = dict(zip(suits, climb(look, view, suits, int(_FOR_THE_SUITS * effort)), strict=True))
    trump = None if after_widow else max(suits, key=lambda suit: ladders[suit].declaring(limit))
    # Only luck could put a lesser suit's limit higher.
    limits: dict[Suit | None, int | None] = {
        suit: min(ladders[suit].limit() or 0, limit) or None for suit in suits
    }
    return Outlook(valuation, limit, trump, limits | {trump: limit})


def _limit(look: Lookahead, view: View, valuation: Valuation | None, effort: int) -> int | None:
    """A seat that is waiting for its turn has a limit if it would be glad to be left with the next bid."""
    if valuation and not valuation.call.bid:
        return None
    ladder = (valuation and valuation.ladder) or climb(look, view, [None], int(_FOR_THE_LIMIT * effort))[0]
    if valuation:
        return max(valuation.call.bid or 0, ladder.limit() or 0)
    return ladder.limit() if ladder.break_even() else None


def rank_calls(look: Lookahead, view: View, model: Model, effort: int, only: Action | None) -> list[Standing]:
    """The call that `outlook_for` makes, and then the others, best first.

    The bids that it does not consider, or `only` one of them, get few samples. Some are then ahead by luck,
    and others by misleading the partner, so none is put above the call.
    """
    valuation = weigh_calls(look, view, model, effort)
    best, *others = valuation.standings
    others = [
        _behind(best, each, best.lead_over(each)) if each.value.mean > best.value.mean else each
        for each in others
    ]
    weighed = {each.plan[0] for each in valuation.standings}
    bids = [only] if only else islice((each for each in view.legal_actions() if each.bid), MAX_BIDS_ADVISED)
    limit = valuation.ladder.best() if valuation.ladder else None
    if rest := [going_on(bid, limit) for bid in bids if bid not in weighed]:
        standings = race(look, [best.plan, *rest], int(_FOR_OTHER_BIDS * effort), finalists=4)
        again = next(each for each in standings if each.plan == best.plan)
        others += [_behind(best, each, again.lead_over(each)) for each in standings if each is not again]
    return [best, *sorted(others, key=lambda each: -each.value.mean)]


def _behind(best: Standing, other: Standing, gap: Estimate) -> Standing:
    """The other call, valued as the best less the gap between them. A lead that is cut adds to the error."""
    error = math.sqrt(best.value.error**2 + gap.error**2 + min(gap.mean, 0) ** 2)
    return replace(other, value=Estimate(best.value.mean - max(gap.mean, 0), error, gap.samples))


def can_be_outbid(view: View) -> bool:
    """Whether anyone would speak after a bid by the seat on turn."""
    done = len(view.bids) if view.rules.auction == "one-round" else len(view.passed)
    return done < view.rules.players - 1
