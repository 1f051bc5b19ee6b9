"""The chance of making each bid, as a picture."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._cards.suits import Suit
from ..._core import Hand
from ..._ruleset import Rules
from ..._ruleset.bids import bid_ranges, least_bid
from ..._support.extras import NEEDS_MATPLOTLIB, needing
from .suits import SuitStrength, title

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_POINTS = 400
_FEWEST_BIDS = 10
# Black suits dark and red suits warm. The dashes tell them apart without colour.
_STYLES = [("#222222", "-"), ("#d62728", "-"), ("#e08214", "--"), ("#1f77b4", "--"), ("#1b9e77", ":")]


def plot_chances(
    hand: Hand, columns: Sequence[SuitStrength], choice: SuitStrength, rules: Rules, ax: Axes | None
) -> Axes:
    """A curve for each column, with a mark at the limit of the recommended `choice`."""
    with needing(*NEEDS_MATPLOTLIB):
        from matplotlib.ticker import MaxNLocator, PercentFormatter

        if ax is None:
            from matplotlib import pyplot

            _, ax = pyplot.subplots(layout="constrained")

    bids = bids_worth_showing(columns, rules)
    for suit, (colour, dashes) in zip(columns, _STYLES, strict=False):
        label = title(suit) + ("" if suit.nameable else " (no marriage)")
        chances = [suit.chance(bid) for bid in bids]
        ax.plot(bids, chances, color=colour, linestyle=dashes, marker="o" * (len(bids) == 1), label=label)
    if choice.limit is not None:
        point, arrow = (choice.limit, choice.chance(choice.limit)), {"arrowstyle": "->"}
        ax.annotate(f"limit {choice.limit}", point, (24, 12), textcoords="offset points", arrowprops=arrow)
    suits = (
        " ".join([suit.symbol, *(str(card.rank) for card in hand if card.suit is suit)]) for suit in Suit
    )
    ax.set_title("    ".join(suits).replace("T", "10"), fontsize="medium")
    ax.set(xlabel="Bid", ylabel="Chance of making it", ylim=(-0.02, 1.02))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.margins(x=0)
    ax.grid(alpha=0.3)
    ax.legend(title="Trump")
    return ax


def bids_worth_showing(columns: Sequence[SuitStrength], rules: Rules) -> list[int]:
    """Legal bids, from the least to one that every suit seldom makes."""
    last = max(max(suit.safe_bid(0.03) or least_bid(rules), suit.limit or 0) for suit in columns)
    legal = [bid for bids in bid_ranges(rules) for bid in bids]
    bids = legal[: legal.index(last) + _FEWEST_BIDS]
    return bids[:: 1 + len(bids) // _MOST_POINTS]
