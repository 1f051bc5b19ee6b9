"""`Deal`, which referees one deal, and `View`, which is what one seat knows of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from types import EllipsisType
from typing import Any, Self

from .._cards.types import CardLike, HandLike
from .._core import Action, Card, Hand, Meld, MeldScore, NoLayoutError, Position, Referee
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.checks import one_a_seat, resolve_seed, whole
from .._support.errors import PinochleError, RulesError, quote
from .._support.frames import is_frame
from .._support.schemas import as_result
from . import dicts
from .contradictions import cause_of
from .inference import infer
from .overlooked import Leeway, least_leeway, overlooked_melds
from .records import read_deal, write_deal
from .refusals import explain, explain_set
from .scoring import DealScore, score_of, signed_by_seat
from .stock_sample import draw_deal
from .transcript import Transcript, follow, transcript_of
from .tricks import Trick, finished_tricks

_LARGEST_TOTAL = 2**53


class Deal(Referee):
    """One deal, from the first action to the score, with every action checked.

    Args:
        seed: Gives the cards of deal 0 of `batch.deal` with that seed.
        dealer: The dealer's seat. The seat on its left acts first.
        rules: The rule set.

    >>> deal = pn.Deal(seed=7)
    >>> deal.apply("bid 40")
    >>> deal.phase, deal.turn, deal.legal_actions()[:2]
    ('auction', 2, (Action('pass'), Action('bid 41')))
    """

    __slots__ = ()

    __get_pydantic_core_schema__ = as_result(lambda _: dicts.DEAL)

    def __init__(self, *, seed: int | None = None, dealer: int = 0, rules: RulesLike = DEFAULT_RULES) -> None:
        self._deal(rules, resolve_seed(seed), 0, dealer)

    @classmethod
    def from_hands(
        cls,
        hands: Iterable[HandLike],
        widow: HandLike = "",
        dealer: int = 0,
        *,
        stock: HandLike = (),
        rules: RulesLike = DEFAULT_RULES,
    ) -> Self:
        """A deal of given cards, which together must be the whole deck.

        Args:
            hands: A hand for each seat.
            widow: The cards left for the bidder, if the rules have any.
            dealer: The dealer's seat.
            stock: If the rules have one, its cards from the top. The last is turned for trump.
            rules: The rule set.

        >>> other = pn.Deal(seed=7)
        >>> pn.Deal.from_hands(other.hands, other.widow) == other
        True
        """
        if isinstance(hands, Hand) or is_frame(hands):
            raise TypeError(f"hands must be a list with a hand for each seat, got {quote(hands)}")
        deal = cls.__new__(cls)
        deal._take_hands(rules, one_a_seat("hands", hands, "a hand", 100), widow, stock, dealer)
        return deal

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Each seat's cards as they are now, tabled ones included."""
        return tuple(map(self._hand, range(self.rules.players)))

    @property
    def dealt(self) -> tuple[Hand, ...]:
        """Each seat's cards as they were dealt."""
        return tuple(map(self._dealt, range(self.rules.players)))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock as it lies now, from the top. Its last card is the turned one."""
        turned = self.turned
        return () if turned is None else (*self._dealt_stock()[-self.stock_size : -1], turned)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return finished_tricks(self)

    @property
    def score(self) -> DealScore | None:
        """The deal's score, or None until it is over."""
        return score_of(self)

    def view(self, seat: int) -> View:
        """What that `seat` may know now. The view does not change as the deal goes on.

        >>> view = pn.Deal(seed=7).view(1)
        >>> len(view.hand), len(view.widow)
        (15, 0)
        """
        if seat is None:
            raise TypeError("seat must be a whole number, got None")
        return view_of(self, seat)

    def copy(self) -> Self:
        """An independent deal at the same point.

        >>> deal = pn.Deal(seed=7)
        >>> deal.copy().apply("bid 40")
        >>> deal.actions
        ()
        """
        deal = type(self).__new__(type(self))
        deal._copy_from(self)
        if hasattr(self, "__dict__"):  # An instance of a subclass may have attributes of its own.
            vars(deal).update(vars(self))
        return deal

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types. They show every hand, so send a player a `view` instead.

        >>> pn.Deal(seed=7).to_dict()["phase"]
        'auction'
        """
        return dicts.write(self, dicts.DEAL)

    def to_json(self) -> str:
        """A versioned record: the whole rule set, the cards as dealt, the dealer and the actions.

        >>> '"format": "pinochle-deal"' in pn.Deal(seed=7).to_json()
        True
        """
        return write_deal(self)

    @classmethod
    def from_json(cls, text: str | bytes | bytearray) -> Self:
        """The deal in a record, with every action replayed and checked.

        Args:
            text: What `to_json` wrote, in this release or an earlier one.

        >>> deal = pn.Deal(seed=7)
        >>> pn.Deal.from_json(deal.to_json()) == deal
        True
        """
        return read_deal(text, cls.from_hands)

    def _refusal(self, *actions: Action) -> str:
        return explain(self, *actions) if len(actions) == 1 else explain_set(self, actions)

    def _content(self) -> tuple[Rules, tuple[Hand, ...], Hand, tuple[Card, ...], int, tuple[Action, ...]]:
        return self.rules, self.dealt, self.widow, self._dealt_stock(), self.dealer, self.actions

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Deal):
            return NotImplemented
        return self._content() == other._content() and self.melds == other.melds

    def __reduce__(self) -> tuple[object, ...]:
        at_table = self._unnoted(), self._overlooked(), self._laid_down()
        return (
            _replay,
            (type(self), *self._content(), self._totals(), *at_table),
            getattr(self, "__dict__", None),
        )

    def __repr__(self) -> str:
        return f"<Deal: {_progress(self)}>"


class View(Position):
    """What one seat may know of a deal, under the names that a `Deal` has.

    It comes from `deal.view(seat)`, or without a deal from `View.from_table`. A card that the seat did not
    see passed or buried is an action whose `card` is None.

    >>> view = pn.Deal(seed=7).view(1)
    >>> view.seat, view.turn, view.legal_actions()[0]
    (1, 1, Action('pass'))
    """

    __slots__ = ()

    __get_pydantic_core_schema__ = as_result(lambda _: dicts.VIEW)

    def __init__(self) -> None:
        raise TypeError("a View comes from deal.view(seat), or from View.from_table")

    @staticmethod
    def from_table(
        hand: HandLike,
        actions: Iterable[Action | str] = (),
        *,
        seat: int | None = 0,
        dealer: int | None = None,
        rules: RulesLike = DEFAULT_RULES,
        bidder: int | None = None,
        bid: int | None = None,
        widow: HandLike | None = None,
        partner: int | EllipsisType | None = ...,
        melds: Iterable[HandLike | MeldScore | None] | None = None,
        turned: CardLike | None = None,
        drawn: HandLike | None = None,
        totals: Iterable[int] | None = None,
    ) -> View:
        """The view of someone at a real table. What is missing or impossible is an error that says why.

        Args:
            hand: The seat's cards as they were dealt.
            actions: Every action so far, with `give ?` and `bury ?` for cards that the seat did not see.
            seat: Its number. None, with an empty hand, is an onlooker.
            dealer: The dealer's seat. By default 0, or the first with which `bidder` could have had `bid`.
            rules: The rule set.
            bidder: With `bid`, it stands for an auction that was not noted, and `actions` start after that.
            bid: The contract.
            widow: Its cards, once the seat has seen them.
            partner: Once announced, where the rules do not fix it. None for a lone bidder.
            melds: Once shown, the cards that each seat laid down. This seat's may be None, for all its meld.
                Meld that was overlooked is not scored.
                With a stock, every card that a seat has put on the table, in order.
            turned: With a stock, the card that was first turned.
            drawn: With a stock, this seat's draws in order.
            totals: Each seat's or team's score in the game before this deal.

        >>> hand = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
        >>> view = pn.View.from_table(hand, ["bid 42", "pass"], seat=0, dealer=2)
        >>> view.bid, view.bidder, view.turn
        (42, 3, 0)
        """
        rules = resolve_rules(rules)
        if isinstance(actions, str | bytes) or is_frame(actions) or not isinstance(actions, Iterable):
            raise TypeError(f"actions must be a list, as in ['bid 52', 'pass'], got {quote(actions)}")
        transcript = Transcript(
            rules=rules,
            seat=None if seat is None else whole("seat", seat, 0, rules.players - 1),
            dealer=dealer,
            hand=hand,
            actions=actions,
            widow=widow,
            partner=partner,
            melds=() if melds is None else one_a_seat("melds", melds, "the cards", rules.players + 1),
            turned=turned,
            drawn=() if drawn is None else drawn,
            totals=None if totals is None else signed_by_seat("totals", totals, rules, _LARGEST_TOTAL),
            bidder=bidder,
            bid=bid,
        )
        return fitting_view(transcript)

    @staticmethod
    def from_notes(text: str | bytes, *, rules: RulesLike | None = None) -> View:
        """The view of whoever wrote these notes. `read_notes` also gives the names, and what is missing.

        Args:
            text: Lines such as "trump: S", as `pinochle advise` reads them; or the bytes of such a file.
            rules: In place of a `rules` line, which may name only a preset. Any `set` lines still apply.

        >>> view = pn.View.from_notes("hand: AATKQJ.KQ.AJJ.ATKJ\\nbids: 42 pass")
        >>> view.bid, view.bidder, view.turn
        (42, 3, 0)
        """
        from .notes import view_in_notes

        return view_in_notes(text, rules, fitting_view)[0]

    @staticmethod
    def from_dict(fields: Mapping[str, Any]) -> View:
        """The view whose `to_dict()` this is, checked as `from_table` checks one.

        Args:
            fields: The dict. Keys that a view does not have are passed over.

        >>> view = pn.Deal(seed=7).view(1)
        >>> pn.View.from_dict(view.to_dict()) == view
        True
        """
        return dicts.read_view(fields, View.from_table)

    @property
    def seat(self) -> int:
        """The seat whose view this is. In the view of an onlooker it is None."""
        return self._viewer()  # type: ignore[return-value]  # None is only for onlookers.

    @property
    def hand(self) -> Hand:
        """That seat's cards as they are now, tabled ones included."""
        return Hand() if (seat := self._viewer()) is None else self._hand(seat)

    @property
    def totals(self) -> tuple[int, ...] | None:
        """Each seat's score in the game before this deal, or None if the deal is not part of one."""
        return self._totals()

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return finished_tricks(self)

    @property
    def score(self) -> DealScore | None:
        """The deal's score, or None until it is over."""
        return score_of(self)

    @property
    def overlooked(self) -> tuple[tuple[int | None, Meld | None], ...]:
        """At a real table, the meld that was held and not laid down, as (seat, Meld). None is unknown."""
        return tuple(overlooked_melds(self))

    def offered_melds(self) -> dict[Action, Meld]:
        """With a stock, each legal `meld` or `dix`, with what it would score.

        >>> hand, trick = "AS TS KS QS 9S KH QH AD JD 9D AC QC", ["play 9C", "play QC"]
        >>> view = pn.View.from_table(hand, trick, turned="JH", rules="two-handed")
        >>> [(str(action), meld.points) for action, meld in view.offered_melds().items()]
        [('meld KS QS', 20), ('meld KH QH', 40), ('meld QS JD', 40)]
        """
        offers = {}
        for action in self.legal_actions() if self.phase == "meld" else ():
            if action.kind != "draw":
                table = follow(transcript_of(self))
                table.hear(action, "")
                offers[action] = table.melds[self.seat].melds[-1]
        return offers

    def sample(self, *, seed: int | None = None) -> Deal:
        """A deal that this seat could not tell from the real one. Every such deal is as likely.

        Args:
            seed: Fixes the sample.

        >>> view = pn.Deal(seed=7).view(1)
        >>> view.sample(seed=1).view(1) == view
        True
        """
        if self.rules.stock:
            return _sample_with_stock(self, resolve_seed(seed))
        deal = Deal.__new__(Deal)
        infer(self).draw_into(deal, resolve_seed(seed))
        return deal

    def to_dict(self) -> dict[str, object]:
        """The attributes and the legal actions, as JSON's types. `View.from_dict` reads them back.

        >>> pn.Deal(seed=7).view(1).to_dict()["legal_actions"][:2]
        ['pass', 'bid 40']
        """
        return dicts.write_view(self)

    def _content(self) -> tuple[object, ...]:
        melds = tuple((meld.total, meld.cards) for meld in self.melds)
        own = self.seat, self.hand, self.widow, self._drawn()
        stock = self._first_turned(), tuple(self._tablings().items())
        contract = self.bidder, self.bid, self.partner
        return self.rules, self.dealer, self.actions, contract, melds, self.totals, own, stock

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._content())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return unchecked_view, (transcript_of(self),)

    def __repr__(self) -> str:
        who = "an onlooker" if self._viewer() is None else f"seat {self.seat}"
        return f"<View of {who}: {_progress(self)}>"


def view_of(position: Position, seat: int | None) -> View:
    """That seat's view, or for None an onlooker's."""
    view = View.__new__(View)
    position._show(seat, view)
    return view


def unchecked_view(transcript: Transcript) -> View:
    """The transcript's view. Each action is checked, but not that one deal could explain them all."""
    return view_of(follow(transcript), transcript.seat)


def fitting_view(transcript: Transcript) -> View:
    """The transcript's view if some deal fits it, if need be by allowing for meld that was overlooked."""
    view = unchecked_view(transcript)
    if (failure := _misfit(view)) is None:
        return view

    def allowing(leeway: Leeway) -> View:
        return unchecked_view(replace(transcript_of(view), leeway=leeway))

    if leeway := least_leeway(view, lambda leeway: _misfit(allowing(leeway)) is None):
        return allowing(leeway)
    raise RulesError(f"no deal fits this: {cause_of(view, failure)}", code="impossible")


def _misfit(view: View) -> PinochleError | None:
    """Why no sample of the view can be drawn, or None if one can."""
    try:
        return None if view_of(view.sample(seed=0), view.seat) == view else NoLayoutError()
    except PinochleError as failure:
        return failure


def numbered_deal(rules: Rules, seed: int, number: int) -> Deal:
    """Deal `number` of a run: the cards of that row of `batch.deal`, with the dealer moved on each time."""
    deal = Deal.__new__(Deal)
    deal._deal(rules, seed, number, ...)
    return deal


def _replay(
    cls: type[Deal],
    rules: Rules,
    hands: Iterable[Hand],
    widow: Hand,
    stock: Iterable[Card],
    dealer: int,
    actions: Iterable[Action],
    totals: tuple[int, ...] | None,
    unnoted: int = 0,
    leeway: Leeway = (),
    laid_down: tuple[Hand | None, ...] = (),
) -> Deal:
    deal = cls.from_hands(hands, widow, dealer, stock=stock, rules=rules)
    deal._set_totals(totals)
    deal._set_unnoted(unnoted)
    deal._overlook(leeway, laid_down)
    for action in actions:
        deal.apply(action)
    return deal


def _sample_with_stock(view: View, seed: int) -> Deal:
    hands, stock = draw_deal(view, infer(view), seed)
    deal = _replay(Deal, view.rules, hands, Hand(), stock, view.dealer, view.actions, view.totals)
    if deal._tablings() != view._tablings():
        raise NoLayoutError
    return deal


def _progress(position: Position) -> str:
    turn = "" if position.is_over else f", seat {position.turn} to act"
    return f"{position.rules.name}, {position.phase}{turn}, after {position._count()} actions"
