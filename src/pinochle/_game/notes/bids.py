"""An auction as people write it down, and the table after it."""

from __future__ import annotations

import re

from ..._core import Action, Follower
from ..._ruleset import Rules
from ..._support.errors import IllegalActionError, NotationError, quote
from ..._support.text import fold
from ..refusals import public_reason

_PASSES = ("pass", "p", "passes", "passed", "-")
_BIDS = ("bid", "bids")


def read_calls(text: str) -> list[Action]:
    """The bids and passes of "52 pass 54", "52, p, 54" or "bid 52; pass; bid 54"."""
    words = re.findall(r"[^\s,;|/>→\"'\[\]-]+|(?<![^\s,;|/])-(?![^\s,;|/])", fold(text))
    words = [word.removesuffix(".") for word in words]
    for word, following in zip(words, [*words[1:], ""], strict=False):
        is_number = re.fullmatch("[0-9]{1,8}", following if word in _BIDS else word)
        if not is_number and word not in _PASSES:
            raise NotationError(f'cannot read {quote(word)} among the bids: write them as in "52 pass 54"')
    return [Action("pass" if word in _PASSES else f"bid {word}") for word in words if word not in _BIDS]


def table_after(calls: list[Action], rules: Rules, dealer: int) -> Follower:
    """What an onlooker knows after these calls: whose turn it is, and who has the contract."""
    table = Follower(rules, None, dealer, "", None)
    for number, call in enumerate(calls):
        if table.phase != "auction":
            said = " ".join(str(each.bid or each) for each in calls[:number])
            raise IllegalActionError(
                f"the auction is over after {quote(said)}, so there is no room for {call}"
            )
        if not table.hear(call, ""):
            raise IllegalActionError(f"in the bids: cannot {call}: {public_reason(table, call)}")
    return table
