"""The score of one deal."""

from collections.abc import Iterable
from dataclasses import dataclass

from .. import _core
from .._cards.suits import Suit
from .._cards.types import TrumpLike
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._ruleset.bids import checked_contract
from .._ruleset.options import MAX_POINTS
from .._support.checks import one_a_seat, whole
from .._support.errors import RulesError, quote
from .._support.results import Result

# Above any hand's meld under the largest point values, and low enough for eight to add up in 32 bits.
MAX_MELD = 50 * MAX_POINTS


@dataclass(frozen=True, slots=True)
class DealScore(Result):
    """How a deal ended. `points`, `meld` and `trick_points` are by seat. A redeal has no bidder."""

    __module__ = "pinochle"

    points: tuple[int, ...]
    made: bool
    bidding_side: tuple[int, ...]
    bidder: int | None
    partner: int | None
    bid: int | None
    trump: Suit | None
    conceded: bool
    meld: tuple[int, ...]
    trick_points: tuple[int, ...]


def score_deal(
    *,
    bidder: int | None,
    partner: int | None = None,
    bid: int | None = None,
    meld: Iterable[int] | None = None,
    trick_points: Iterable[int] | None = None,
    trump: TrumpLike = None,
    conceded: bool = False,
    rules: RulesLike = DEFAULT_RULES,
) -> DealScore:
    """Score a deal that was played at a real table, from each seat's meld and trick points.

    Trick points include the last trick and buried counters; a conceded deal has none. Leave out
    `partner` for a bidder who is alone, or where partners are fixed. `bidder=None` is a redeal.
    """
    rules = resolve_rules(rules)
    if conceded not in (True, False):
        raise TypeError(f"conceded must be True or False, got {quote(conceded)}")
    melds = _by_seat("meld", meld, rules, MAX_MELD)
    tricks = _by_seat("trick_points", trick_points, rules, rules.total_trick_points)
    if bidder is None:
        _check_redeal(rules, partner is not None or bid is not None or conceded or any(melds + tricks))
        return DealScore(**_core.settle_deal(rules, None, None, 0, None, False, melds, tricks))
    bidder = whole("bidder", bidder, 0, rules.players - 1, RulesError)
    if meld is None and not conceded:
        raise RulesError("meld is missing: give each seat's, with 0 for none")
    _check_tricks(rules, tricks, conceded)
    if bid is None:
        raise RulesError("the bid is missing")
    partner, bid = _checked_partner(rules, bidder, partner), checked_contract(rules, bid)
    return DealScore(**_core.settle_deal(rules, bidder, partner, bid, trump, conceded, melds, tricks))


def _by_seat(name: str, figures: Iterable[int] | None, rules: Rules, most: int) -> tuple[int, ...]:
    if figures is None:
        return (0,) * rules.players
    listed = one_a_seat(name, figures, "a number", rules.players + 1)
    if len(listed) != rules.players:
        raise RulesError(f"{name} needs a number for each of {rules.players} seats, got {quote(figures)}")
    return tuple(
        whole(f"{name} of seat {seat}", each, 0, most, RulesError) for seat, each in enumerate(listed)
    )


def _check_redeal(rules: Rules, has_figures: bool) -> None:
    if rules.all_pass != "redeal":
        raise RulesError(f"a deal needs a bidder: when all pass, the dealer takes it at {rules.min_bid}")
    if has_figures:
        raise RulesError(
            "a deal with no bidder has no partner, bid, meld or trick points, and is not conceded"
        )


def _check_tricks(rules: Rules, tricks: tuple[int, ...], conceded: bool) -> None:
    if conceded and any(tricks):
        raise RulesError(f"a conceded deal has no trick points, got {list(tricks)}")
    if not conceded and sum(tricks) != rules.total_trick_points:
        raise RulesError(
            f"trick points must add up to {rules.total_trick_points}, with the last trick and any buried "
            f"counters; {list(tricks)} add up to {sum(tricks)}"
        )


def _checked_partner(rules: Rules, bidder: int, partner: int | None) -> int | None:
    seated = _core.partner_by_seat(rules, bidder)
    if partner is None:
        return seated if rules.partner == "fixed" else None
    partner = whole("partner", partner, 0, rules.players - 1, RulesError)
    if rules.partner == "none":
        raise RulesError(f"under these rules everyone plays alone, got partner {partner}")
    if partner == bidder:
        raise RulesError(
            f"the bidder (seat {bidder}) cannot be its own partner: give none if it played alone"
        )
    if rules.partner != "first-ace" and partner != seated:
        raise RulesError(
            f"under these rules only seat {seated} can be seat {bidder}'s partner, got {partner}"
        )
    return partner
