"""What one seat saw of a deal, and replaying that to make a position."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, tee
from types import EllipsisType

from .._cards.types import CardLike, HandLike
from .._core import (
    Action,
    Card,
    Follower,
    Hand,
    MeldScore,
    Position,
    hand_in_deck,
    partners_for,
    read_actions,
    score_meld,
)
from .._ruleset import Rules
from .._support.checks import whole
from .._support.errors import IllegalActionError, RulesError, about, quote
from .refusals import explain, explain_unseen
from .scoring import MAX_MELD
from .shortest_auction import shortest_auction
from .tricks import read_cards

_UNSEEN_SET = re.compile(r"\s*(give|bury)((?:[\s,]+\?){2,})\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Transcript:
    """The arguments of `View.from_table`, unchecked but for the rules and the seat."""

    rules: Rules
    seat: int | None
    dealer: int | None
    hand: HandLike
    actions: Iterable[Action | str]
    widow: HandLike | None = None
    partner: int | EllipsisType | None = ...
    melds: Sequence[HandLike | MeldScore | None] = ()
    turned: CardLike | None = None
    drawn: HandLike = ()
    totals: tuple[int, ...] | None = None
    bidder: int | None = None
    bid: int | None = None
    leeway: tuple[Hand, ...] = ()  # for overlooked meld
    numbers_actions: bool = True  # in errors. Someone who wrote notes never numbered them.


def transcript_of(view: Position) -> Transcript:
    """The transcript that would rebuild this view. It holds nothing that the seat did not see."""
    seat, turns = view._viewer(), view._turns()
    melds: Sequence[HandLike | MeldScore] = view.melds
    if view.rules.stock:
        tablings = view._tablings().items()
        melds = [
            [card for place, cards in tablings if turns[place] == each for card in cards] for each in (0, 1)
        ]
    hand = Hand() if seat is None else view._dealt(seat)
    known = view.widow, view.partner, melds, view._first_turned(), view._drawn(), view._totals()
    contract = (view.bidder, view.bid) if view._unnoted() else (None, None)
    return Transcript(
        view.rules, seat, view.dealer, hand, view.actions, *known, *contract, view._overlooked()
    )


def follow(transcript: Transcript) -> Follower:
    """The table after the transcript's actions and the announcements that are then due."""
    *_, table = retrace(transcript)
    return table


def retrace(transcript: Transcript) -> Iterator[Follower]:
    """Yield the table before each action and announcement, and at the end. It is one object throughout."""
    return _Reader(transcript).read()


class _Reader:
    def __init__(self, transcript: Transcript) -> None:
        self._given, self._rules, self._seat = transcript, transcript.rules, transcript.seat
        with about("hand", "the hand"):
            hand = self._dealt = hand_in_deck(transcript.hand, self._rules)
        if len(hand) != (size := 0 if self._seat is None else self._rules.hand_size):
            why = f"the hand as it was dealt has {size} cards, got {len(hand)}: {quote(str(hand))}"
            raise RulesError(why, code="wrong_count", field="hand")
        actions, self._actions = tee(_numbered(transcript.actions))
        dealer, self._unnoted = transcript.dealer, list[Action]()
        if (transcript.bidder, transcript.bid) != (None, None) and not any(
            action.kind in ("pass", "bid", "misdeal") for _, action in islice(actions, 1)
        ):
            dealer, self._unnoted = shortest_auction(self._rules, dealer, transcript.bidder, transcript.bid)
        self._table = Follower(
            self._rules,
            self._seat,
            0 if dealer is None else dealer,
            hand,
            transcript.totals,
            len(self._unnoted),
            transcript.leeway,
        )
        with about("widow", "the widow"):
            self._widow = hand_in_deck("" if transcript.widow is None else transcript.widow, self._rules)
        with about("drawn", "drawn"):
            self._drawn = list(read_cards(transcript.drawn))
            # The last draw is checked by itself. It may be a nine that this seat drew earlier and swapped for
            # the turned card, which would otherwise count as one copy too many.
            last = max(self._rules.stock // 2 - 1, 0)
            for cards in (self._drawn[:last], self._drawn[last:]):
                hand_in_deck(cards, self._rules)
        self._melds = list(transcript.melds)
        if self._melds and len(self._melds) != self._rules.players:
            why = f"melds needs an entry for each of {self._rules.players} seats, got {quote(self._melds)}"
            raise RulesError(why, code="wrong_count", field="melds")
        self._to_table = [self._listed(seat) for seat in range(2 if self._rules.stock else 0)]
        self._exchanger: int | None = None  # the seat that took the turned card for the dix
        self._plays = 0

    def read(self) -> Iterator[Follower]:
        for call in self._unnoted:
            self._table.hear(call, "")
        yield from self._announce()
        for number, action in self._actions:
            yield self._table
            with about(None, self._place_of(number, action)):
                self._hear(action)
            self._plays += action.kind == "play"
            yield from self._announce()
        with about(None, code="contradiction"):
            self._check_nothing_is_left()
        yield self._table

    def _place_of(self, number: int, action: Action) -> str | None:
        finished = self._plays // self._rules.players
        if action.kind == "play":
            trick = f"trick {finished + 1}"
        else:
            trick = f"the turn after trick {finished}" if self._table.phase == "meld" else ""
        if self._given.numbers_actions:
            return f"action {number} ({trick})" if trick else f"action {number}"
        return trick or None

    def _announce(self) -> Iterator[Follower]:
        announcements = {  # by phase, which is also the name of the argument that is read
            "widow": self._see_widow,
            "partner": self._hear_partner,
            "melds": self._see_meld,
            "turned": self._see_turned,
            "drawn": self._see_draw,
        }
        while announce := announcements.get(phase := self._table.phase):
            yield self._table
            with about(phase, code="impossible"):
                announce()

    def _hear(self, action: Action) -> None:
        table, seat, turned = self._table, self._table.turn, self._table.turned
        concealed = Hand() if seat in (None, self._seat) else self._concealed_for(action)
        if not table.hear(action, concealed):
            is_own = seat in (None, self._seat)
            why = explain(table, action) if is_own else explain_unseen(table, action)
            raise IllegalActionError(why, code="deal_over" if seat is None else None, field="actions")
        if seat is None or not self._rules.stock:
            return
        laid = table._tablings().get(table._count() - 1, Hand())
        if turned != table.turned:
            self._exchanger = seat
        for card in laid if self._melds and self._melds[seat] is not None else ():
            if card not in self._to_table[seat]:
                why = f"seat {seat} put {card} on the table for this, but its melds do not list it"
                raise RulesError(why, code="contradiction", field="melds")
            self._to_table[seat].remove(card)

    def _listed(self, seat: int) -> list[Card]:
        cards = self._melds[seat] if self._melds else None
        with about("melds", f"the melds of seat {seat}", is_item=True):
            cards = cards.cards if isinstance(cards, MeldScore) else "" if cards is None else cards
            return list(cards if isinstance(cards, Hand) else read_cards(cards))

    def _concealed_for(self, action: Action) -> Hand:
        """The cards that the other seat takes from its hand for this meld or dix.

        They are the ones that it lacks on the table. If it lacks none, its listed melds must say which.
        """
        table = self._table
        if table.phase != "meld" or table.turn is None:
            return Hand()
        if action.kind == "dix":
            return Hand(f"9{table.trump}")
        if action.cards is None or (lacking := table.lacking(action)) is None:
            return Hand()
        if not lacking and (not self._melds or self._melds[table.turn] is None):
            why = f"the melds of seat {table.turn} are missing: they say which card it laid down for {action}"
            raise RulesError(why, code="missing", field="melds")
        return lacking or Hand([card for card in self._to_table[table.turn] if card in action.cards][:1])

    def _see_widow(self) -> None:
        size = self._rules.widow
        if not self._table.sees_next():
            self._table.see_widow("")
        elif len(self._widow) == size:
            hand_in_deck(self._widow + self._dealt, self._rules)
            self._table.see_widow(self._widow)
        elif self._widow:
            why = f"the widow has {size} cards, got {len(self._widow)}: {self._widow}"
            raise RulesError(why, code="wrong_count")
        else:
            why = f"the widow is missing: by now this seat has seen its {size} cards"
            raise RulesError(why, code="missing")

    def _hear_partner(self) -> None:
        partner, bidder = self._given.partner, self._table.bidder
        if partner is ...:
            why = "the partner is missing: give the seat that was announced, or None for a lone bidder"
            raise RulesError(why, code="missing")
        if partner is not None:
            partner = whole("partner", partner, 0, self._rules.players - 1, RulesError)
            if partner not in partners_for(self._rules, bidder):
                raise RulesError(f"under these rules seat {partner} cannot be the partner of seat {bidder}")
        self._table.hear_partner(partner)

    def _see_meld(self) -> None:
        seat = len(self._table.melds)
        given = self._melds[seat] if self._melds else None
        if given is None and seat != self._seat:
            why = f"the meld of seat {seat} is missing: give the cards that it laid down, or '' for none"
            raise RulesError(why, code="missing")
        with about("melds", f"the meld of seat {seat}", is_item=True):
            meld = None if given is None else self._meld_from(given)
        if seat == self._seat:
            hand = self._table._hand(seat)
            own = score_meld(hand, self._table.trump, rules=self._rules).cards
            if meld is not None and meld.cards not in hand:
                raise RulesError(f"this seat's own meld is {own or 'nothing'}, not {meld.cards}")
            if meld is not None and meld.cards == own:
                meld = None
        if meld is None:
            self._table.show_own_meld()
        else:
            self._table.see_meld(meld)

    def _meld_from(self, given: HandLike | MeldScore) -> MeldScore:
        cards = given.cards if isinstance(given, MeldScore) else Hand(given)
        meld = score_meld(cards, self._table.trump, rules=self._rules)
        if isinstance(given, MeldScore) and (given.total, cards) != (meld.total, meld.cards):
            # Under house rules where a double meld is worth less than a single, the cards laid down can score
            # differently from the whole hand. So accept the total here: `from_table` checks later that some
            # deal fits it.
            whole("the total", given.total, 0, MAX_MELD, RulesError)
            return given
        if meld.cards != cards:
            spare = cards - meld.cards
            hint = " (a card that serves in two melds is listed once)" * (spare in meld.cards)
            raise RulesError(f"{cards} was laid down, but {spare} is part of no meld{hint}")
        return meld

    def _see_turned(self) -> None:
        if self._given.turned is None:
            why = "turned is missing: give the card that was first turned for trump"
            raise RulesError(why, code="missing")
        with about("turned", "turned"):
            hand_in_deck([card := Card(self._given.turned)], self._rules)
        self._table.see_turned(card)

    def _see_draw(self) -> None:
        table, is_own = self._table, self._table.turn == self._seat
        if table.stock_size == 1:
            if is_own and self._drawn and (last := self._drawn.pop(0)) != table.turned:
                raise RulesError(f"the last draw is the turned card, {table.turned}, got {last}")
            table.see_draw(table.turned)
        elif is_own and not self._drawn:
            why = f"a draw is missing: this seat drew a card after trick {len(table._drawn()) + 1}"
            raise RulesError(why, code="missing")
        else:
            table.see_draw(self._drawn.pop(0) if is_own else None)

    def _check_nothing_is_left(self) -> None:
        """Refuse arguments that the actions never used, since they must describe some other position."""
        table, partner = self._table, self._given.partner
        for name in ("bidder", "bid"):
            if (given := getattr(self._given, name)) not in (None, actual := getattr(table, name)):
                raise RulesError(f"{name} is {quote(given)}, but the auction makes it {actual}", field=name)
        if self._widow != table.widow:
            raise RulesError(
                f"this seat has not seen a widow at this point, got {self._widow}", field="widow"
            )
        if partner not in (..., None, table.partner):
            known = (
                "no partner is known at this point"
                if table.partner is None
                else f"it is seat {table.partner}"
            )
            raise RulesError(f"the partner cannot be {quote(partner)}: {known}", field="partner")
        with about("melds", is_item=True):
            shown = (isinstance(each, MeldScore) or (each is not None and Hand(each)) for each in self._melds)
            is_early = not table.melds and any(shown)
        if is_early:
            raise RulesError(f"no meld has been shown at this point, got {quote(self._melds)}", field="melds")
        if self._given.turned is not None and not self._rules.stock:
            raise RulesError(
                f"these rules have no stock and no turned card, got {quote(self._given.turned)}",
                field="turned",
            )
        if self._drawn:
            raise RulesError(
                f"too many draws: this seat has drawn {len(table._drawn())}, and not yet {self._drawn[0]}",
                field="drawn",
            )
        for seat, cards in enumerate(self._to_table):
            # People may list the nine that they swapped for the turned card as laid down, so allow that.
            if cards and (seat, cards) != (self._exchanger, [Card(f"9{table.trump}")]):
                raise RulesError(f"no action of seat {seat} puts {Hand(cards)} on the table", field="melds")


def _numbered(actions: Iterable[Action | str]) -> Iterator[tuple[int, Action]]:
    """Each action with its place in the list, from 1. The cards of a whole set share a place."""
    for number, text in enumerate(actions, 1):
        with about("actions", f"action {number}", is_item=True):
            unseen = isinstance(text, str) and _UNSEEN_SET.fullmatch(text)
            read = read_actions(f"{unseen[1]} ?") * unseen[2].count("?") if unseen else read_actions(text)
        yield from ((number, action) for action in read)
