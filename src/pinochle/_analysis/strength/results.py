"""The result of `hand_strength`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ..._cards.suits import Suit
from ..._cards.types import SuitLike
from ..._core import Hand
from ..._ruleset import Rules
from ..._support.frozen import FrozenMap
from ..._support.notebook import html_table
from ..._support.results import Result
from ..._support.wording import name_players
from ..advice.hints import Hint
from .bidding import Bidding
from .plots import bids_worth_showing, plot_chances
from .suits import SAFE_CHANCE, SuitStrength, table_of
from .wording import after_the_auction, in_the_auction

if TYPE_CHECKING:
    from matplotlib.axes import Axes

V = TypeVar("V")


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

    Attributes:
        hand: The hand.
        samples: The deals that were played in the best suit. Each suit's own number is its `total.samples`.
        suits: The same mapping.
        best: The suit with the highest mean total, weighted by the chance that it may be named.
        after_widow: Where trump is named after the widow, what comes of choosing then. Elsewhere None.
        known: The cards that other seats were known to hold, by seat.
        widow: Those known to lie in the widow.
        players: The kind of player in each seat, such as "learned".
        meld_bids: Whether first bids were taken to show meld.
        rules: The rule set.
        seed: Repeats the estimate, even if it was given none.

    >>> strength = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)
    >>> strength.best.trump, strength["spades"].total.mean > strength["hearts"].total.mean
    (Suit.SPADES, True)
    """

    hand: Hand
    samples: int
    suits: Mapping[Suit, SuitStrength] = field(repr=False)
    best: SuitStrength
    after_widow: SuitStrength | None = field(repr=False)
    known: Mapping[int, Hand] = field(repr=False)
    widow: Hand = field(repr=False)
    players: tuple[str, ...] = field(repr=False, compare=False)
    meld_bids: bool = field(repr=False, compare=False)
    rules: Rules = field(repr=False)
    seed: int = field(repr=False)
    _bidding: Bidding = field(repr=False, compare=False)

    _properties = ("limit",)

    def __getitem__(self, suit: SuitLike) -> SuitStrength:
        return self.suits[suit]  # type: ignore[index]  # BySuit takes more than a Mapping promises.

    def __iter__(self) -> Iterator[Suit]:
        return iter(self.suits)

    def __len__(self) -> int:
        return len(self.suits)

    @property
    def limit(self) -> int | None:
        """Where to stop bidding, or None if it is better to pass."""
        return self._bidding.outlook().limit

    @property
    def bids(self) -> tuple[int, ...]:
        """The bids that are at stake: the least of all, and the seat's next one or else the contract."""
        view = self._bidding.view
        now = view.least_bid if view.phase == "auction" else view.bid
        return tuple(sorted(filter(None, {self.rules.least_bid, now})))

    def hint(self) -> Hint | None:
        """The call to make now, with its limit and its reason. None unless it is the hand's turn to bid.

        By default it is what `pinochle.hint` gives with the same seed.

        >>> strength = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)
        >>> strength.hint().actions[0].kind, strength.hint().limit == strength.limit
        ('bid', True)
        """
        return self._bidding.hint()

    def recommended(self, chance: float = SAFE_CHANCE) -> SuitStrength:
        """The suit that is worth the highest bid. It is not always `best`, whose mean counts rare melds.

        Args:
            chance: How often a safe bid is made. The safe bid decides between suits that have no limit.

        >>> strength = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)
        >>> strength.recommended().trump
        Suit.SPADES
        """
        safest = max(self.values(), key=lambda suit: (suit.safe_bid(chance) or 0, suit is self.best))
        trump = self._bidding.outlook().trump
        return self.after_widow or (safest if trump is None or self.limit is None else self[trump])

    def advice(self, chance: float = SAFE_CHANCE) -> str:
        """How to bid the hand, in words: where to stop, the safe bid beside that, and the call to make now.

        It starts with "Pass" just when the call is a pass. Once the auction is won, it names a trump.

        Args:
            chance: How often a safe bid is made.

        >>> pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1).advice()
        'Your limit is ..., in spades (made ...% of the time). The safe bid is ...'
        """
        suit, view = self.recommended(chance), self._bidding.view
        if view.bid is not None and view.phase == "trump":
            return after_the_auction(view, view.bid, self.values())
        return in_the_auction(self._bidding, suit, chance)

    def table(self, chance: float = SAFE_CHANCE, bids: Iterable[int] = ()) -> list[list[str]]:
        """The figures as rows of text, with a column for each suit. The first row and column are headings.

        Args:
            chance: How often a safe bid is made.
            bids: Each gets a row with the chance of making it, as each of the strength's own `bids` does.

        >>> pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1).table()[0]
        ['Trump', '♠ spades', '♥ hearts', '♦ diamonds', '♣ clubs']
        """
        return table_of(self._columns(), self.rules, chance, (*self.bids, *bids))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the chance of making each bid, with a curve for each suit and a mark at the limit.

        It needs the extra `plot`.

        Args:
            ax: The matplotlib `Axes` to draw on; by default new ones. They are returned.

        >>> ax = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1).plot()
        >>> ax.figure.savefig("strength.svg")
        """
        return plot_chances(self.hand, self._columns(), self.recommended(), self.rules, ax)

    def chances(self) -> dict[Suit | None, dict[int, float]]:
        """For each suit, the chance of each legal bid from the least to one that is seldom made.

        `after_widow` is under None. Where there are many hundreds of bids, they are thinned evenly.

        >>> strength = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)
        >>> strength.chances()[pn.Suit.SPADES][60] == strength["S"].chance(60)
        True
        """
        bids = bids_worth_showing(self._columns(), self.rules)
        return {suit.trump: {bid: suit.chance(bid) for bid in bids} for suit in self._columns()}

    def _columns(self) -> list[SuitStrength]:
        return [*self.values(), *filter(None, [self.after_widow])]

    def _repr_html_(self) -> str:
        heading, *rows = self.table()
        samples = f"{self.samples:,} samples among {name_players(self.players)}"
        rules = f"{self.rules.name} rules{' with meld bids' * self.meld_bids}"
        caption = f"{self.hand}: {rules}, {samples}. {self.advice()}"
        return html_table(caption, heading, rows)
