"""The result of `hand_strength`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ..._cards.suits import Suit
from ..._cards.types import SuitLike
from ..._core import Hand
from ..._game.deal import View
from ..._ruleset import Rules
from ..._support.frozen import FrozenMap
from ..._support.notebook import html_table
from ..._support.results import Result
from ..._support.wording import name_players
from .bidding import after_the_auction, in_the_auction
from .plots import plot_chances
from .suits import SAFE_CHANCE, SuitStrength, table_of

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
        limit: Where to stop bidding: the highest bid at which declaring beats defending, or None.
        known: The cards that other seats were known to hold, by seat.
        widow: Those known to lie in the widow.
        players: The kind of player in each seat, such as "learned".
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
    limit: int | None
    known: Mapping[int, Hand] = field(repr=False)
    widow: Hand = field(repr=False)
    players: tuple[str, ...] = field(repr=False, compare=False)
    rules: Rules = field(repr=False)
    seed: int = field(repr=False)
    _view: View = field(repr=False, compare=False)

    def __getitem__(self, suit: SuitLike) -> SuitStrength:
        return self.suits[suit]  # type: ignore[index]  # BySuit takes more than a Mapping promises.

    def __iter__(self) -> Iterator[Suit]:
        return iter(self.suits)

    def __len__(self) -> int:
        return len(self.suits)

    def recommended(self, chance: float = SAFE_CHANCE) -> SuitStrength:
        """The suit that is worth the highest bid. It is not always `best`, whose mean counts rare melds.

        Args:
            chance: How often a safe bid is made. The safe bid decides between suits with the same limit.

        >>> strength = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1)
        >>> strength.recommended().trump
        Suit.SPADES
        """
        return self.after_widow or max(
            self.values(), key=lambda suit: (suit.limit or 0, suit.safe_bid(chance) or 0, suit is self.best)
        )

    def advice(self, chance: float = SAFE_CHANCE) -> str:
        """How to bid the hand, in words: where to stop, and the safe bid beside that.

        For a view, it allows for what has been bid, and names a trump once the auction is won.

        Args:
            chance: How often a safe bid is made.

        >>> pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1).advice()
        'Your limit is ..., in spades (made ...% of the time). The safe bid is ...'
        """
        suit, view = self.recommended(chance), self._view
        if view.bid is not None and view.phase == "trump":
            return after_the_auction(view, view.bid, self.values())
        return in_the_auction(view, suit, chance)

    def table(self, chance: float = SAFE_CHANCE, bids: Iterable[int] = ()) -> list[list[str]]:
        """The figures as rows of text, with a column for each suit. The first row and column are headings.

        Args:
            chance: How often a safe bid is made.
            bids: Each gets a row with the chance of making it, as the least bid always does.

        >>> pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1).table()[0]
        ['Trump', '♠ spades', '♥ hearts', '♦ diamonds', '♣ clubs']
        """
        return table_of(self._columns(), self.rules, chance, tuple(bids))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the chance of making each bid, with a curve for each suit and a mark at the limit.

        It needs the extra `plot`.

        Args:
            ax: The matplotlib `Axes` to draw on; by default new ones. They are returned.

        >>> ax = pn.hand_strength("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC", 500, seed=1).plot()
        >>> ax.figure.savefig("strength.svg")
        """
        return plot_chances(self.hand, self._columns(), self.recommended(), self.rules, ax)

    def _columns(self) -> list[SuitStrength]:
        return [*self.values(), *filter(None, [self.after_widow])]

    def _repr_html_(self) -> str:
        heading, *rows = self.table()
        samples = f"{self.samples:,} samples among {name_players(self.players)}"
        caption = f"{self.hand}: {self.rules.name} rules, {samples}. {self.advice()}"
        return html_table(caption, heading, rows)
