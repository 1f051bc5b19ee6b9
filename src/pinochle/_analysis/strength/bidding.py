"""How to bid a hand of known strength, in words, at the point that its auction has reached."""

from collections.abc import Iterable

from ..._core import Action
from ..._game.deal import View
from ..._ruleset.bids import least_bid, stuck_contract
from .suits import SuitStrength, how_to_name, percent


def in_the_auction(view: View, suit: SuitStrength, chance: float) -> str:
    """Advice on bidding the recommended `suit`. `chance` is how often a safe bid must be made."""
    rules, limit, how, safe = view.rules, suit.limit, how_to_name(suit), suit.safe_bid(chance)
    has_spoken = any(seat == view.seat for seat, _ in view.bids)
    if view.seat in view.passed or (has_spoken and rules.auction == "one-round"):
        return "You have no more turns in this auction."
    if view.bid is not None and view.bidder == view.seat and (limit or 0) <= view.bid:
        return f"The bid of {view.bid} is yours: go no higher."
    others_passed = view.bid is None and len(view.passed) == rules.players - 1
    if others_passed and (stuck := stuck_contract(rules)):
        outlook = f"{how}, {_made(suit, stuck)}" if suit.nameable else "without a marriage you must concede"
        return f"The contract is yours at {stuck} even if you pass: {outlook}."
    if not suit.nameable:
        return "Pass: without a marriage this hand cannot name trump."
    if view.bid is not None and (limit or 0) <= view.bid:
        why = f"this hand's limit is {limit}" if limit else "defending pays better"
        return f"Pass: the bid is already {view.bid}, and {why}."
    if limit is None:
        bid, why = least_bid(rules), "" if others_passed else ", and defending pays better"
        return f"Pass: {how}, you make {bid} in {percent(suit.chance(bid))} of deals{why}."
    least = next((action for action in view.legal_actions() if action.bid), None)
    if least is not None and least.bid and ends_the_auction(view, least):
        return f"Bid {least.bid}, {how}, since nobody can outbid you: {_made(suit, least.bid)}."
    beside = f"No bid is made {100 * chance:g}% of the time."
    if safe is not None:
        but = f", but above {limit} defending pays better" if safe > limit else ""
        beside = f"The safe bid is {safe} ({percent(suit.chance(safe))}){but}."
    return f"Your limit is {limit}, {how} (made {percent(suit.chance(limit))} of the time). {beside}"


def after_the_auction(view: View, contract: int, suits: Iterable[SuitStrength]) -> str:
    if view.bidder != view.seat:
        return f"The auction is over: seat {view.bidder} has the contract at {contract}."
    best = max(suits, key=lambda suit: (suit.nameable, suit.expected_score(contract).mean))
    if best.trump is None or not best.nameable:
        return f"You have the contract at {contract}, but no marriage, so you must concede."
    return f"You have the contract at {contract}: name {best.trump.name.lower()}."


def ends_the_auction(view: View, bid: Action) -> bool:
    """Whether this bid would end the auction. That depends on no card, so any sampled deal can tell."""
    deal = view.sample(seed=0)
    deal.apply(bid)
    return deal.phase != "auction"


def _made(suit: SuitStrength, bid: int) -> str:
    return f"you make it {percent(suit.chance(bid))} of the time"
