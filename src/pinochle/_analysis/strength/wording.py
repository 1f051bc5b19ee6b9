"""How to bid a hand of known strength, in words, at the point that its auction has reached."""

import re
from collections.abc import Iterable

from ..._game.deal import View
from ..._players.limits import can_bid
from ..._ruleset.bids import stuck_contract
from ..advice.auction import can_be_outbid
from ..advice.hints import call_in_words, how_to_name
from .bidding import Bidding
from .suits import SuitStrength, percent


def in_the_auction(bidding: Bidding, suit: SuitStrength, chance: float) -> str:
    """Advice on bidding the recommended `suit`. `chance` is how often a safe bid must be made."""
    view, hint, valuation = bidding.view, bidding.hint(), bidding.outlook().valuation
    if hint is None or valuation is None:
        return _while_waiting(view, suit, chance)
    call, *others = (call_in_words(view, bidding.model, each.plan[0]) for each in valuation.standings)
    bid, close = hint.actions[0].bid, f" It is about as good to {others[0]}." if hint.is_close else ""
    if bid is None:
        why = _why_pass(view, suit, hint.reason) if call == "pass" else hint.reason
        return f"{call.capitalize()}: {why}.{close}"
    if not suit.limit:
        return f"{call.capitalize()}, though without a marriage this hand cannot name trump.{close}"
    if not can_be_outbid(view):
        how = how_to_name(suit.trump)
        return f"Bid {bid}, {how}, since nobody can outbid you: {_made(suit, bid)}.{close}"
    return f"{_limit(suit, suit.limit, chance)} For now, {call}.{close}"


def _while_waiting(view: View, suit: SuitStrength, chance: float) -> str:
    if not can_bid(view):
        return "You have no more turns in this auction."
    if suit.limit:
        return _limit(suit, suit.limit, chance)
    if view.bidder == view.seat:
        return f"The bid of {view.bid} is yours: go no higher."
    already = f"the bid is already {view.bid}, and " if view.bid else ""
    return f"Pass: {already}defending pays better."


def _limit(suit: SuitStrength, limit: int, chance: float) -> str:
    beside = f"No bid is made {100 * chance:g}% of the time."
    if (safe := suit.safe_bid(chance)) is not None:
        but = f", but above {limit} defending pays better" if safe > limit else ""
        beside = f"The safe bid is {safe} ({percent(suit.chance(safe))}){but}."
    how, made = how_to_name(suit.trump), percent(suit.chance(limit))
    return f"Your limit is {limit}, {how} (made {made} of the time). {beside}"


def _why_pass(view: View, suit: SuitStrength, reason: str) -> str:
    how, bid = how_to_name(suit.trump), view.least_bid
    if view.bid is None and not can_be_outbid(view) and (stuck := stuck_contract(view.rules)):
        outlook = f"{how}, {_made(suit, stuck)}" if suit.nameable else "without a marriage you must concede"
        return f"the contract is yours at {stuck} even so, and {outlook}"
    if not suit.nameable:
        return "without a marriage this hand cannot name trump"
    if bid is None:
        return f"the bid is already {view.bid}, and none is higher"
    already = f"the bid is already {view.bid}, and " if view.bid else ""
    outlook = f"{already}{how}{'' if already else ','} you make {bid} in {percent(suit.chance(bid))} of deals"
    reason = re.sub("^it ", "passing ", reason)
    return f"{outlook}. {reason[0].upper()}{reason[1:]}"


def after_the_auction(view: View, contract: int, suits: Iterable[SuitStrength]) -> str:
    if view.bidder != view.seat:
        return f"The auction is over: seat {view.bidder} has the contract at {contract}."
    best = max(suits, key=lambda suit: (suit.nameable, suit.expected_score(contract).mean))
    if best.trump is None or not best.nameable:
        return f"You have the contract at {contract}, but no marriage, so you must concede."
    return f"You have the contract at {contract}: name {best.trump.name.lower()}."


def _made(suit: SuitStrength, bid: int) -> str:
    return f"you make it {percent(suit.chance(bid))} of the time"
