"""What a hand makes with one suit as trump."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..._cards.suits import Suit
from ..._core import partners_for, payoff
from ..._ruleset import Rules
from ..._ruleset.bids import greatest_bid_to, least_bid
from ..._runs.estimate import Estimate
from ..._runs.histogram import Histogram, estimate_of, joined
from ..._support.checks import checked_share, whole
from ..._support.notebook import html_table
from ..._support.results import Result
from .bidding import Bidding

SAFE_CHANCE = 0.75
_LARGEST_BID = 2**31 - 1


@dataclass(frozen=True, slots=True)
class SuitStrength(Result):
    """What a hand makes with one suit as trump.

    A suit that lacks a marriage which the rules ask for has estimates as if it could be named, but it makes
    no bid.

    Attributes:
        trump: The suit. None stands for choosing after the widow.
        total: An `Estimate` of the sum of the next three.
        meld: The bidder's own, after the widow or the pass.
        partner_meld: That of the rest of the side.
        trick_points: The side's.
        nameable: Whether the suit could be named in any sample.
        nameable_chance: In what share of them. It is below 1 if the widow must bring the marriage.
        distribution: The `Histogram` of the total.
        makes: The part of it in which the side meets the rules' minimums and may name the suit.

    >>> spades = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)["S"]
    >>> spades.chance(spades.safe_bid(0.9)) >= 0.9, spades.expected_score(40).mean > 60
    (True, True)
    """

    trump: Suit | None
    total: Estimate
    meld: Estimate = field(repr=False)
    partner_meld: Estimate = field(repr=False)
    trick_points: Estimate = field(repr=False)
    nameable: bool
    nameable_chance: float = field(repr=False)
    distribution: Histogram = field(repr=False)
    makes: Histogram = field(repr=False)
    _rules: Rules = field(repr=False)
    _bidding: Bidding = field(repr=False, compare=False)

    _properties = ("limit",)

    @property
    def limit(self) -> int | None:
        """Where to stop bidding with this suit as trump, or None if it is better to pass."""
        return self._bidding.outlook().limits.get(self.trump)

    def chance(self, bid: int) -> float:
        """The chance of making this `bid`, from 0 to 1.

        >>> spades = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)["S"]
        >>> spades.chance(50) > 0.9, spades.chance(120) < 0.5
        (True, True)
        """
        bid = whole("bid", bid, 0, _LARGEST_BID)
        return sum(times for total, times in self.makes.items() if total >= bid) / self.total.samples

    def safe_bid(self, chance: float = SAFE_CHANCE) -> int | None:
        """The highest legal bid that is made with at least this `chance`, or None if there is none.

        >>> spades = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)["S"]
        >>> cautious, bold = spades.safe_bid(0.9), spades.safe_bid(0.5)
        >>> cautious < bold, spades.chance(cautious) >= 0.9
        (True, True)
        """
        chance, made = checked_share("chance", chance), 0
        if chance == 0:
            return greatest_bid_to(self._rules, self._rules.max_bid)
        for total in sorted(self.makes, reverse=True):
            made += self.makes[total]
            if made / self.total.samples >= chance:
                return greatest_bid_to(self._rules, total)
        return None

    def expected_score(self, bid: int) -> Estimate:
        """The bidder's score at this `bid`: the total if it is made, and otherwise minus the bid.

        >>> spades = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)["S"]
        >>> spades.expected_score(50).mean > 0 > spades.expected_score(120).mean
        True
        """
        bid, rules = whole("bid", bid, 0, _LARGEST_BID), self._rules
        scores = Counter({payoff(rules, bid, 0): self.total.samples - self.makes.count})
        for total, times in self.makes.items():
            scores[payoff(rules, bid, total)] += times
        return estimate_of(scores)

    def _rank(self) -> tuple[float, float]:
        return self.nameable_chance * self.total.mean, self.total.mean

    def _repr_html_(self) -> str:
        heading, *rows = table_of([self], self._rules, SAFE_CHANCE, ())
        return html_table(f"{self.total.samples:,} samples", heading, rows)


def suit_strength(
    trump: Suit | None, topics: Sequence[Mapping[int, int]], rules: Rules, bidding: Bidding
) -> SuitStrength:
    """A suit's result, from the core's counts for declaring in it."""
    meld, partner_meld, tricks, counted, under_minimum, unnameable = topics
    totals = joined(counted, under_minimum, unnameable)
    named = totals.count - sum(unnameable.values())
    return SuitStrength(
        trump=trump,
        total=estimate_of(totals),
        meld=estimate_of(meld),
        partner_meld=estimate_of(partner_meld),
        trick_points=estimate_of(tricks),
        nameable=named > 0,
        nameable_chance=named / totals.count,
        distribution=totals,
        makes=Histogram(counted),
        _rules=rules,
        _bidding=bidding,
    )


def title(suit: SuitStrength) -> str:
    return "after widow" if suit.trump is None else f"{suit.trump.symbol} {suit.trump.name.lower()}"


def percent(share: float) -> str:
    """Rounded down, so that no bid looks safer than it is. Only what never came up reads 0%."""
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    # floor(100 * share) would show 0.29 as 28%, since in floating point 100 * 0.29 is just under 29.
    # So round to the nearest, and step down if that is above the share.
    nearest = round(100 * share)
    return f"{nearest - (share < nearest / 100)}%"


def table_of(
    suits: Sequence[SuitStrength], rules: Rules, chance: float, bids: Sequence[int]
) -> list[list[str]]:
    """Each row's heading and then a cell for each suit. `bids` get a row each, besides the least."""

    def row(heading: str, cell: Callable[[SuitStrength], str]) -> list[str]:
        return [heading, *(cell(suit) if suit.nameable else "-" for suit in suits)]

    def at_safe_bid(suit: SuitStrength) -> str:
        bid = suit.safe_bid(chance)
        return "-" if bid is None else _mean(suit.expected_score(bid))

    def chances(bid: int) -> list[str]:
        return row(f"Chance of {bid}", lambda suit: percent(suit.chance(bid)))

    table = [["Trump", *map(title, suits)]]
    if any(suit.nameable_chance < 1 for suit in suits):
        words = {0.0: "no marriage", 1.0: "yes"}
        shares = (suit.nameable_chance for suit in suits)
        table.append(["Can be named", *(words.get(share, percent(share)) for share in shares)])
    table.append(row("Your meld", lambda suit: _mean(suit.meld)))
    if partners_for(rules, 0):
        table.append(row("Partner's meld", lambda suit: _mean(suit.partner_meld)))
    table += [
        row("Trick points", lambda suit: _mean(suit.trick_points)),
        row("Total", lambda suit: _mean(suit.total)),
        row("  its error", lambda suit: f"{suit.total.error:.2f}" if suit.total.samples > 1 else "unknown"),
    ]
    if len({suit.total.samples for suit in suits if suit.nameable}) > 1:
        table.append(row("  samples", lambda suit: f"{suit.total.samples:,}"))
    return [
        *table,
        *map(chances, sorted({least_bid(rules), *bids})),
        row(f"Safe bid, {100 * chance:g}%", lambda suit: str(suit.safe_bid(chance) or "none")),
        row("  expected score", at_safe_bid),
        row("Limit", lambda suit: str(suit.limit or "none")),
    ]


def _mean(estimate: Estimate) -> str:
    return f"{estimate.mean:.1f}"
