"""A hand's strength in words and rows, for the terminal, a notebook and a plot alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..._display.notebook import html_table
from ..._ruleset import Rules
from ..._ruleset.bids import least_bid
from ..._stats.estimate import Estimate
from .results import SAFE_CHANCE, Strength, SuitStrength


def columns(strength: Strength) -> list[SuitStrength]:
    """The four suits, and the choice after the widow where there is one."""
    return [*strength.values(), *filter(None, [strength.after_widow])]


def title(suit: SuitStrength) -> str:
    return "after widow" if suit.trump is None else f"{suit.trump.symbol} {suit.trump.name.lower()}"


def percent(share: float) -> str:
    """Rounded down, so that no bid looks safer than it is. Only what never came up reads 0%."""
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    nearest = round(100 * share)  # and not floor: 100 * 0.29 is just under 29
    return f"{nearest - (share < nearest / 100)}%"


def recommended(strength: Strength, chance: float) -> SuitStrength:
    """What allows the highest safe bid. That is not always `best`, whose mean may owe much to rare melds."""
    return strength.after_widow or max(
        strength.values(), key=lambda suit: (suit.safe_bid(chance) or 0, suit is strength.best)
    )


def advice(strength: Strength, chance: float = SAFE_CHANCE) -> str:
    """One sentence on how to bid the hand."""
    suit = recommended(strength, chance)
    if not suit.nameable:
        return "Pass: without a marriage this hand cannot name trump."
    how = "choosing trump after the widow" if suit.trump is None else f"in {suit.trump.name.lower()}"
    if (bid := suit.safe_bid(chance)) is not None:
        return f"Bid up to {bid}, {how}: you make it {percent(suit.chance(bid))} of the time."
    bid = least_bid(strength.rules)
    return f"Pass: {how}, you make even {bid} only {percent(suit.chance(bid))} of the time."


def rows(
    suits: Sequence[SuitStrength], rules: Rules, chance: float = SAFE_CHANCE, bids: Sequence[int] = ()
) -> list[list[str]]:
    """Each row's heading and then a cell for each suit. `bids` get a row each, besides the least."""

    def row(heading: str, cell: Callable[[SuitStrength], str]) -> list[str]:
        return [heading, *(cell(suit) if suit.nameable else "-" for suit in suits)]

    def at_safe_bid(suit: SuitStrength) -> str:
        bid = suit.safe_bid(chance)
        return "-" if bid is None else _mean(suit.expected_score(bid))

    def chances(bid: int) -> list[str]:
        return row(f"Makes {bid}", lambda suit: percent(suit.chance(bid)))

    table = []
    if any(suit.nameable_chance < 1 for suit in suits):
        words = {0.0: "no marriage", 1.0: "yes"}
        shares = (suit.nameable_chance for suit in suits)
        table.append(["Can be named", *(words.get(share, percent(share)) for share in shares)])
    table.append(row("Your meld", lambda suit: _mean(suit.meld)))
    if rules.partner != "none":
        table.append(row("Partner's meld", lambda suit: _mean(suit.partner_meld)))
    return [
        *table,
        row("Trick points", lambda suit: _mean(suit.trick_points)),
        row("Total", lambda suit: _mean(suit.total)),
        row("  its error", lambda suit: f"{suit.total.error:.2f}" if suit.total.samples > 1 else "unknown"),
        *map(chances, sorted({least_bid(rules), *bids})),
        row(f"Safe bid, {100 * chance:g}%", lambda suit: str(suit.safe_bid(chance) or "none")),
        row("  mean score", at_safe_bid),
    ]


def strength_html(caption: str, suits: Sequence[SuitStrength], rules: Rules) -> str:
    return html_table(caption, ["Trump", *map(title, suits)], rows(suits, rules))


def _mean(estimate: Estimate) -> str:
    return f"{estimate.mean:.1f}"
