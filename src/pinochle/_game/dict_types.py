"""The keys of `Deal.to_dict` and `View.to_dict`, with the type under each."""

from typing import NotRequired

from .._cards.suits import Suit
from .._core import Action, Card, Hand, MeldScore
from .._ruleset import Rules
from .scoring import DealScore
from .tricks import Trick

COMMON: dict[str, object] = {
    "rules": Rules,
    "dealer": int,
    "phase": str,
    "turn": int | None,
    "is_over": bool,
    "bids": list[tuple[int, int | None]],
    "passed": list[int],
    "bid": int | None,
    "bidder": int | None,
    "trump": Suit | None,
    "called": Card | None,
    "partner": int | None,
    "sides": list[list[int]],
    "widow": Hand,
    "melds": list[MeldScore],
    "buried": Hand,
    "moon": bool,
    "leader": int | None,
    "trick": list[Card],
    "tricks": list[Trick],
    "actions": list[Action],
    "score": DealScore | None,
}
# Only where the rules have a stock.
STOCK: dict[str, object] = {
    "stock_size": NotRequired[int],
    "turned": NotRequired[Card | None],
    "tabled": NotRequired[list[Hand]],
}
DEAL = {"hands": list[Hand], "dealt": list[Hand], "stock": NotRequired[list[Card]], **COMMON, **STOCK}
VIEW = {
    "seat": int | None,
    "hand": Hand,
    "totals": list[int] | None,
    **COMMON,
    **STOCK,
    "legal_actions": list[Action],
    "hand_as_dealt": Hand,
    "first_turned": NotRequired[Card | None],
    "drawn": NotRequired[list[Card]],
    "laid_down": NotRequired[list[list[Hand]]],
}
