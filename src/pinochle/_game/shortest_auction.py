"""A stand-in for an auction of which only the bidder and the bid were noted."""

from __future__ import annotations

from collections.abc import Iterator

from .._core import Action, Follower
from .._ruleset import Rules
from .._ruleset.bids import checked_contract, greatest_bid_to, least_bid, stuck_contract
from .._support.checks import whole
from .._support.errors import RulesError


def shortest_auction(
    rules: Rules, dealer: int | None, bidder: int | None, bid: int | None
) -> tuple[int, list[Action]]:
    """The dealer, and the fewest calls that give the bidder that contract.

    With no `dealer`, it is the first seat that could have dealt.
    """
    if bid is None or bidder is None:
        name = "bid" if bid is None else "bidder"
        why = f"the {name} is missing: the bidder and the bid together stand for the auction"
        raise RulesError(why, code="missing", field=name)
    bid, bidder = checked_contract(rules, bid), whole("bidder", bidder, 0, rules.players - 1, RulesError)
    for seat in range(rules.players) if dealer is None else [dealer]:
        for bids in _ways_to_win(rules, bidder, bid):
            table = Follower(rules, None, seat, "", None)
            if _speak(table, bids) and (table.bidder, table.bid) == (bidder, bid):
                return seat, list(table.actions)
    if bid == stuck_contract(rules):
        cause = "that is the contract of a dealer who is stuck"
    else:
        cause = f"the opening bid is at most {rules.max_opening_bid}"
    why = f"no auction gives seat {bidder} the bid at {bid}: {cause}"
    raise RulesError(why, code="impossible", field="bid")


def _ways_to_win(rules: Rules, bidder: int, bid: int) -> Iterator[list[tuple[int, int]]]:
    """Lists of (seat, bid), the shorter auctions first. A bid too high to open with needs others below it."""
    left, right, least = (bidder + 1) % rules.players, (bidder - 1) % rules.players, least_bid(rules)
    yield [(bidder, bid)]
    yield []
    yield [(right, least), (bidder, bid)]
    yield [(bidder, least), (left, greatest_bid_to(rules, bid - 1) or least), (bidder, bid)]


def _speak(table: Follower, bids: list[tuple[int, int]]) -> bool:
    """Make these bids in order, with a pass at every other turn. False if one of them is illegal."""
    while table.phase == "auction":
        is_due = bids and bids[0][0] == table.turn
        if not table.hear(Action(f"bid {bids.pop(0)[1]}" if is_due else "pass"), ""):
            return False
    return True
