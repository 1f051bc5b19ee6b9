"""From a person's notes to their view. This fills in what they could not see; the library checks it."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar

from ... import (
    Action,
    Card,
    Deal,
    Hand,
    PinochleError,
    Rules,
    RulesError,
    Suit,
    View,
    read_cards,
    trick_winner,
)
from ..._support.errors import quote
from ..auction import after_bids, read_bids
from .notes import Notes, means_none, unquoted
from .plays import Play
from .seats import Seats

T = TypeVar("T")

_OF_A_CONTRACT = ("bids", "widow", "trump", "call", "partner", "gave", "got", "buried")
_OF_A_STOCK = ("turned", "tabled")
_AFTER_TRUMP = ("call", "partner", "gave", "got", "meld", "buried")


def view_from(notes: Notes, seats: Seats, rules: Rules) -> View:
    if notes.one("hand") is None:
        raise PinochleError(
            "give your hand as it was dealt, or a file; 'pinochle advise --help' has examples"
        )
    game = _StockGame if rules.stock else _ContractGame
    table, word = game(notes, seats, rules), notes.one("dealer")
    dealer = table.likely_dealer() if word is None else seats.find(word, "the dealer")
    try:
        return View.from_table(table.hand, seat=seats.own, dealer=dealer, rules=rules, **table.seen(dealer))
    except PinochleError as cause:
        # The person numbered no actions.
        message = re.sub(r"^in action [0-9]+(?: \((?:(after) )?(.*?)\))?: ", _place, str(cause))
        if word is None and table.has_begun:
            message += f"\nThis takes {seats.name(dealer)} for the dealer, so that it is your turn. "
            message += "If that is wrong, give the dealer, or go on to your turn."
        raise PinochleError(seats.in_message(message)) from None


def _place(match: re.Match[str]) -> str:
    return f"{match[1] or 'in'} {match[2]}: " if match[2] else ""


def _as_written(text: str) -> tuple[Card, ...]:
    """In their order, unless the notation has none."""
    try:
        return read_cards(text)
    except PinochleError:
        return tuple(Hand(text))


class _Table:
    def __init__(self, notes: Notes, seats: Seats, rules: Rules) -> None:
        self._notes, self._seats, self._rules = notes, seats, rules
        self.hand = self._read("hand", Hand) or Hand()
        if len(self.hand) != rules.hand_size:
            raise RulesError(
                f"give the {rules.hand_size} cards that you were dealt under the {rules.name} rules, "
                f"whatever you have played, passed or taken since; got {len(self.hand)}: {self.hand}"
            )
        self._play = Play(notes, rules)
        self.has_begun = bool(self._play.actions or notes.all("bids"))

    def _read(self, heading: str, read: Callable[[str], T]) -> T | None:
        text = self._notes.one(heading)
        try:
            return None if text is None else read(text)
        except PinochleError as cause:
            raise type(cause)(f"in '{heading}': {cause}") from None

    def _refuse(self, headings: tuple[str, ...], why: str) -> None:
        for heading in filter(self._notes.all, headings):
            raise RulesError(f"'{heading}' has no place here: {why}")

    def _turn_in_play(self, leader: int, trump: Suit) -> int:
        players, cards = self._rules.players, self._play.cards
        for end in range(players, len(cards) + 1, players):
            leader += trick_winner(cards[end - players : end], trump)
        return leader + len(cards)

    def _dealer_if(self, turn: int) -> int:
        """`turn` is the seat on turn when seat 0 deals."""
        return (self._seats.own - turn) % self._rules.players


class _StockGame(_Table):
    def __init__(self, notes: Notes, seats: Seats, rules: Rules) -> None:
        super().__init__(notes, seats, rules)
        self._refuse(_OF_A_CONTRACT, "this game has a stock and a turned trump, and no auction or contract")
        if (turned := self._read("turned", Card)) is None:
            raise RulesError("'turned' is missing: give the card that was first turned for trump")
        self._turned = turned

    def likely_dealer(self) -> int:
        return self._dealer_if(self._turn_in_play(1, self._turned.suit))

    def seen(self, dealer: int) -> dict[str, Any]:
        tabled = self._read("tabled", read_cards)
        melds = [None if seat == self._seats.own else tabled for seat in range(2)]
        return {
            "actions": self._play.actions,
            "turned": self._turned,
            "drawn": self._play.drawn,
            "melds": melds,
        }


class _ContractGame(_Table):
    def __init__(self, notes: Notes, seats: Seats, rules: Rules) -> None:
        super().__init__(notes, seats, rules)
        self._refuse(_OF_A_STOCK, "these rules have no stock")
        self._bids, self._trump = read_bids(" ".join(notes.all("bids"))), self._read("trump", Suit)
        self._auction = after_bids(self._bids, rules)
        self._call, self._melds = self._read("call", Card), self._read_melds()
        self._moved = {name: self._read(name, _as_written) or () for name in ("gave", "got", "buried")}
        self._is_calling = rules.partner.startswith("called") and self._call is None
        self._check_order()

    def _check_order(self) -> None:
        if self._auction.phase == "auction":
            due = "the auction is not over, so list every bid and pass"
        elif self._auction.is_over:
            due = "every seat has passed, so the cards are dealt again"
        elif self._trump is None:
            due = "'trump' is missing"
        elif self._is_calling:
            due = "'call' is missing"
        else:
            return
        self._refuse(
            ("trump",) * (self._auction.phase != "trump") + _AFTER_TRUMP + ("play", "trick", "moon"), due
        )

    def likely_dealer(self) -> int:
        bidder = self._auction.turn or 0
        if self._trump is None or self._is_calling:
            return self._dealer_if(bidder)
        partner = self._partner(self._auction)
        if self._rules.passing and partner is not None and not self._moved["got"] and not self._melds:
            if self._rules.partner != "fixed":
                raise RulesError("'dealer' is missing: here the turn does not show who dealt")
            return self._dealer_if(partner)
        return self._dealer_if(self._turn_in_play(bidder, self._trump))

    def seen(self, dealer: int) -> dict[str, Any]:
        seen = {"actions": self._bids, "widow": self._read("widow", Hand)}
        if self._trump is None:
            return seen
        actions = [*self._bids, Action(f"trump {self._trump}")]
        if self._is_calling:
            return seen | {"actions": actions}
        auction = after_bids(self._bids, self._rules, dealer)
        partner = self._partner(auction)
        actions += [Action(f"call {self._call}")] if self._call else []
        return seen | {
            "actions": actions + self._after_call(auction.bidder, partner),
            "partner": partner,
            "melds": self._melds or None,
        }

    def _partner(self, auction: Deal) -> int | None:
        word = self._notes.one("partner")
        if self._rules.partner in ("fixed", "none"):
            self._refuse(("partner",), "the rules say who is on whose side")
            return auction.partner
        if word is None:
            raise RulesError("'partner' is missing: give the bidder's partner, or none for a lone bidder")
        return None if means_none(word) else self._seats.find(word, "the partner")

    def _after_call(self, bidder: int | None, partner: int | None) -> list[Action]:
        """The pass, the burial and the play. Each may stop short only if nothing follows it."""
        own, rules = self._seats.own, self._rules
        passing = 0 if partner is None else rules.passing
        passes = {bidder: ("got", "gave"), partner: ("gave", "got")}.get(own, (None, None))
        steps = [("give", heading, passing) for heading in passes]
        steps.append(("bury", "buried" if own == bidder else None, rules.widow))
        used = [heading for _, heading, size in steps if size]
        self._refuse(
            tuple(name for name in self._moved if name not in used), "you move no such cards in this deal"
        )
        actions = []
        for place, (kind, heading, size) in enumerate(steps):
            if kind == "bury" and not self._melds:
                raise RulesError(
                    f"'meld' is missing: give what the {rules.players - 1} others laid down, from your left, "
                    'as in "KH QH; none; ..."'
                )
            cards = ["?"] * size if heading is None else list(map(str, self._moved[heading]))
            actions += [Action(f"{kind} {card}") for card in cards]
            if len(cards) != size:
                later = any(self._moved[each] for _, each, _ in steps[place + 1 :] if each)
                if len(cards) > size or later or self._play.actions or (kind == "give" and self._melds):
                    raise RulesError(f"'{heading}' needs {size} cards, got {len(cards)}")
                return actions
        return actions + self._play.actions

    def _read_melds(self) -> list[Hand | None]:
        """The cards of each seat, or nothing before the meld is shown."""
        seats = self._seats
        parts = [part for text in self._notes.all("meld") for part in (text.strip(" ;") or "-").split(";")]
        labelled = [self._labelled(part) for part in parts]
        if not parts:
            return []
        if all(seat is None for seat, _ in labelled):
            if len(parts) != len(seats.others):
                raise RulesError(
                    f"give the meld of each of the {len(seats.others)} others, from your left, as in "
                    f'"KH QH; none; ..."; got {len(parts)}: {quote("; ".join(parts))}'
                )
            labelled = [(seat, cards) for seat, (_, cards) in zip(seats.others, labelled, strict=True)]
        melds: list[Hand | None] = [None] * self._rules.players
        for seat, cards in labelled:
            if seat is None:
                raise RulesError(f"say whose meld is {cards or 'none'}, as the other melds do")
            if melds[seat] is not None:
                raise RulesError(f"the meld of {seats.name(seat)} is given twice")
            melds[seat] = cards
        return melds

    def _labelled(self, text: str) -> tuple[int | None, Hand]:
        """A meld, and its seat if that is written before it."""
        label, cards = ["", *re.split("[:=]", text, maxsplit=1)][-2:]
        if self._seats.knows(label):
            return self._seats.find(label, "a seat"), Hand("" if means_none(cards) else unquoted(cards))
        try:
            return None, Hand("" if means_none(text) else text)
        except PinochleError as cause:
            if label:
                self._seats.find(label.strip(), "the seat of a meld")
            raise type(cause)(f"in 'meld': {cause}") from None
