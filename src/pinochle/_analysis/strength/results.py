"""The results of `hand_strength`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ..._cards.suits import Suit
from ..._cards.types import SuitLike
from ..._core import Hand
from ..._ruleset import Rules
from ..._ruleset.bids import greatest_bid_to
from ..._stats.estimate import Estimate
from ..._stats.histogram import Histogram, estimate_of, joined
from ..._support.checks import checked_share, whole
from ..._support.frozen import FrozenMap
from ..._support.results import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

V = TypeVar("V")

SAFE_CHANCE = 0.75
_LARGEST_BID = 2**31 - 1


@dataclass(frozen=True, slots=True)
class SuitStrength(Result):
    """What a hand makes with one suit as `trump`.

    `meld` is the bidder's own, after the widow or the pass, and `partner_meld` the rest of the side's.
    `trick_points` is the side's, and `total` the sum of the three, whose histogram is `distribution`.
    `makes` is the part of that histogram in which the side meets the rules' minimums and may name the suit.

    A suit that lacks a marriage which the rules ask for is not `nameable`, or if the widow may bring one,
    has a `nameable_chance` below 1. Its estimates are as if it could be named, but it then makes no bid.
    """

    __module__ = "pinochle"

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

    def chance(self, bid: int) -> float:
        """The chance of making this bid."""
        bid = whole("bid", bid, 0, _LARGEST_BID)
        return sum(times for total, times in self.makes.items() if total >= bid) / self.total.samples

    def safe_bid(self, chance: float = SAFE_CHANCE) -> int | None:
        """The highest legal bid that is made at least this often, or None if there is none."""
        chance, made = checked_share("chance", chance), 0
        if chance == 0:
            return greatest_bid_to(self._rules, self._rules.max_bid)
        for total in sorted(self.makes, reverse=True):
            made += self.makes[total]
            if made / self.total.samples >= chance:
                return greatest_bid_to(self._rules, total)
        return None

    def expected_score(self, bid: int) -> Estimate:
        """The bidder's score at this bid: the total if it is made, and otherwise minus the bid."""
        bid = whole("bid", bid, 0, _LARGEST_BID)
        scores = Counter({total: times for total, times in self.makes.items() if total >= bid})
        scores[-bid] += self.total.samples - scores.total()
        return estimate_of(scores)

    def _rank(self) -> tuple[float, float]:
        return self.nameable_chance * self.total.mean, self.total.mean

    def _repr_html_(self) -> str:
        from .wording import strength_html

        return strength_html(f"{self.total.samples:,} samples", [self], self._rules)


class BySuit(FrozenMap[Suit, V]):
    """A mapping from suits, which any name of a suit looks up."""

    __slots__ = ()

    def __getitem__(self, suit: SuitLike) -> V:
        try:
            return self._items[Suit(suit)]
        except ValueError:
            raise KeyError(suit) from None


@dataclass(frozen=True, slots=True)
class Strength(Result, Mapping[Suit, SuitStrength]):
    """What a hand is worth: a mapping from each suit, or its name, to a `SuitStrength`.

    `best` has the highest mean total, weighted by the chance that the suit may be named. Where trump is
    named after the widow, `after_widow` is what comes of choosing then; elsewhere it is None.
    """

    __module__ = "pinochle"

    hand: Hand
    samples: int
    suits: Mapping[Suit, SuitStrength] = field(repr=False)
    best: SuitStrength
    after_widow: SuitStrength | None = field(repr=False)
    known: Mapping[int, Hand] = field(repr=False)
    widow: Hand = field(repr=False)
    rules: Rules = field(repr=False)
    seed: int = field(repr=False)

    def __getitem__(self, suit: SuitLike) -> SuitStrength:
        return self.suits[suit]  # type: ignore[index]  # BySuit takes more than a Mapping promises.

    def __iter__(self) -> Iterator[Suit]:
        return iter(self.suits)

    def __len__(self) -> int:
        return len(self.suits)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the chance of making each bid, a curve for each suit, on these axes or on new ones."""
        from .plots import plot_chances

        return plot_chances(self, ax)

    def _repr_html_(self) -> str:
        from .wording import advice, columns, strength_html

        caption = f"{self.hand}: {self.rules.name} rules, {self.samples:,} samples. {advice(self)}"
        return strength_html(caption, columns(self), self.rules)


def suit_strength(trump: Suit | None, topics: Sequence[Mapping[int, int]], rules: Rules) -> SuitStrength:
    """From the core's figures for one suit."""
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
    )
