"""`Deal`, which referees one deal, and `View`, which is what one seat knows of it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from .._cards.types import HandLike
from .._core import Action, Hand, Referee, sample_into
from .._ruleset import DEFAULT_RULES, Rules, RulesLike
from .._support.checks import one_a_seat, resolve_seed
from .._support.errors import quote
from .history import History
from .records import read_deal, write_deal
from .refusals import explain


class Deal(Referee, History):
    """One deal, from the auction to the score, with every action checked.

    `Deal(seed=s)` has the cards of deal 0 of `batch.deal(n, seed=s)`.
    """

    __module__ = "pinochle"
    __slots__ = ()

    def __init__(self, *, seed: int | None = None, dealer: int = 0, rules: RulesLike = DEFAULT_RULES) -> None:
        self._deal(rules, resolve_seed(seed), 0, dealer)

    @classmethod
    def from_hands(
        cls,
        hands: Iterable[HandLike],
        widow: HandLike = "",
        dealer: int = 0,
        *,
        rules: RulesLike = DEFAULT_RULES,
    ) -> Self:
        """A deal of these cards: a hand for each seat and the widow, which together are the whole deck."""
        if isinstance(hands, Hand):
            raise TypeError(f"hands must be a list with a hand for each seat, got {quote(hands)}")
        deal = cls.__new__(cls)
        deal._take_hands(rules, one_a_seat("hands", hands, "a hand", 100), widow, dealer)
        return deal

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Each seat's cards as they are now."""
        return tuple(map(self._hand, range(self.rules.players)))

    @property
    def dealt(self) -> tuple[Hand, ...]:
        """Each seat's cards as they were dealt."""
        return self._dealt()

    def view(self, seat: int) -> View:
        """What that seat may know now. The view does not change as the deal goes on."""
        view = View.__new__(View)
        self._show(seat, view)
        return view

    def copy(self) -> Self:
        """An independent deal at the same point."""
        deal = type(self).__new__(type(self))
        deal._copy_from(self)
        if hasattr(self, "__dict__"):  # of a subclass
            vars(deal).update(vars(self))
        return deal

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types."""
        return self._fields("hands", "dealt")

    def to_json(self) -> str:
        """A versioned record: the whole rule set, the cards as dealt, the dealer and the actions."""
        return write_deal(self)

    @classmethod
    def from_json(cls, text: str | bytes | bytearray) -> Self:
        """The deal in a record, with every action replayed and checked."""
        return read_deal(text, cls.from_hands)

    def _refusal(self, action: Action) -> str:
        return explain(self, action)

    def _content(self) -> tuple[Rules, tuple[Hand, ...], Hand, int, tuple[Action, ...]]:
        return self.rules, self.dealt, self.widow, self.dealer, self.actions

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Deal) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return _replay, (type(self), *self._content()), getattr(self, "__dict__", None)

    def __repr__(self) -> str:
        return f"<Deal: {self._progress()}>"


def _replay(
    cls: type[Deal],
    rules: Rules,
    hands: tuple[Hand, ...],
    widow: Hand,
    dealer: int,
    actions: Iterable[Action],
) -> Deal:
    deal = cls.from_hands(hands, widow, dealer, rules=rules)
    for action in actions:
        deal.apply(action)
    return deal


def numbered_deal(rules: Rules, seed: int, number: int) -> Deal:
    """Deal `number` of a run: the cards of that row of `batch.deal`, with the dealer moved on each time."""
    deal = Deal.__new__(Deal)
    deal._deal(rules, seed, number, number % rules.players)
    return deal


class View(History):
    """What one seat may know of a deal, under the same names. Made by `Deal.view`.

    A card that the seat did not see passed or buried is an action whose `card` is None.
    """

    __module__ = "pinochle"
    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("a View comes from deal.view(seat)")

    @property
    def seat(self) -> int:
        """The seat whose view this is."""
        return self._viewer()

    @property
    def hand(self) -> Hand:
        """That seat's cards as they are now."""
        return self._hand(self.seat)

    def sample(self, *, seed: int | None = None) -> Deal:
        """A deal that this seat could not tell from the real one. Every such deal is about as likely."""
        deal = Deal.__new__(Deal)
        sample_into(deal, self, resolve_seed(seed))
        return deal

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types."""
        return self._fields("seat", "hand")

    def _content(self) -> tuple[object, ...]:
        return (
            self.rules,
            self.seat,
            self.hand,
            self.widow,
            self.dealer,
            self.actions,
            self.partner,
            self.melds,
        )

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._content())

    def __reduce__(self) -> tuple[object, ...]:
        # Any sample gives this view again, and tells nothing more.
        return Deal.view, (self.sample(seed=0), self.seat)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {self._progress()}>"
