"""An auction as people write it down, and what the referee makes of it."""

from __future__ import annotations

import re

from .. import Action, Deal, IllegalActionError, NotationError, Rules, RulesError, View
from .._support.errors import quote
from .._support.text import fold

_PASSES = ("pass", "p", "passes", "passed", "-")
_BIDS = ("bid", "bids")


def read_bids(text: str) -> list[Action]:
    """The bids and passes of "52 pass 54", "52, p, 54" or "bid 52; pass; bid 54"."""
    words = re.findall(r"[^\s,;|/>→\"'\[\]-]+|(?<![^\s,;|/])-(?![^\s,;|/])", fold(text))
    words = [word.removesuffix(".") for word in words]
    for word, following in zip(words, [*words[1:], ""], strict=False):
        is_number = re.fullmatch("[0-9]{1,8}", following if word in _BIDS else word)
        if not is_number and word not in _PASSES:
            raise NotationError(f'cannot read {quote(word)} among the bids: write them as in "52 pass 54"')
    return [Action("pass" if word in _PASSES else f"bid {word}") for word in words if word not in _BIDS]


def after_bids(bids: list[Action], rules: Rules, dealer: int = 0) -> Deal:
    """A deal of arbitrary cards after these bids, which tells whose turn it is and who has the contract."""
    if rules.stock:
        raise RulesError("this game is played with a stock, and has no auction and no contract")
    deal = Deal(seed=0, dealer=dealer, rules=rules)
    for number, bid in enumerate(bids):
        if deal.phase != "auction":
            said = " ".join(str(each.bid or each) for each in bids[:number])
            raise IllegalActionError(
                f"the auction is over after {quote(said)}, so there is no room for {bid}"
            )
        try:
            deal.apply(bid)
        except IllegalActionError as cause:
            raise IllegalActionError(f"in the bids: {cause}") from None
    return deal


def next_bid(position: Deal | View) -> int | None:
    """The least that the seat on turn may bid, if it may."""
    return next((action.bid for action in position.legal_actions() if action.bid), None)


def least_contract(rules: Rules) -> int | None:
    """What a stuck dealer must take, or else the least bid."""
    return after_bids([Action("pass")] * rules.players, rules).bid or next_bid(after_bids([], rules))
