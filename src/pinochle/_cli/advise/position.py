"""From a person's notes to their view. This fills in what they could not see; the library checks it."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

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

_OF_A_CONTRACT = ("bids", "bidder", "widow", "trump", "call", "partner", "gave", "got", "buried")
_OF_A_STOCK = ("turned", "tabled")
_AFTER_TRUMP = ("call", "partner", "gave", "got", "meld", "buried")


class _Clue(NamedTuple):
    """The person says that `named` did `what`. Had seat 0 dealt, it would have fallen to `turn`."""

    named: int
    turn: int
    what: str


def view_from(notes: Notes, seats: Seats, rules: Rules) -> tuple[View, bool]:
    """The view, and whether the dealer was inferred only by assuming that it is the person's turn."""
    if notes.one("hand") is None:
        raise PinochleError(
            "give your hand as it was dealt, or a file; 'pinochle advise --help' has examples"
        )
    table = (_StockGame if rules.stock else _ContractGame)(notes, seats, rules)
    dealer = table.dealer()
    try:
        view = View.from_table(table.hand, seat=seats.own, dealer=dealer, rules=rules, **table.seen(dealer))
    except PinochleError as cause:
        # The person never numbered their actions, so "in action 9 (trick 2)" becomes "in trick 2".
        message = re.sub(r"^in action [0-9]+(?: \((?:(after) )?(.*?)\))?: ", _place, str(cause))
        raise PinochleError(seats.in_message(message)) from None
    return view, not table.clues


def _place(match: re.Match[str]) -> str:
    return f"{match[1] or 'in'} {match[2]}: " if match[2] else ""


def _as_written(text: str) -> tuple[Card, ...]:
    """The cards in the order written, or sorted if the notation has no order."""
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
        self._play, self.clues = Play(notes, seats, rules), list[_Clue]()
        if (word := notes.one("dealer")) is not None:
            self.clues.append(_Clue(seats.find(word, "the dealer"), 0, "the deal"))

    def dealer(self) -> int:
        """The dealer that the first clue implies. Every other clue must agree."""
        players, name = self._rules.players, self._seats.name
        if not self.clues:
            return (self._seats.own - self._turn_unless_in_doubt()) % players
        first = self.clues[0]
        dealer = (first.named - first.turn) % players
        for clue in self.clues:
            if (seat := (clue.turn + dealer) % players) != clue.named:
                raise RulesError(
                    f"{clue.what} falls to {name(seat)} and not to {name(clue.named)}, going round from "
                    f"{first.what} by {name(first.named)}: is something left out?"
                )
        return dealer

    def _turn_unless_in_doubt(self) -> int:
        """The seat on turn if seat 0 dealt. Refused in play, where a missing card would shift the seats."""
        raise NotImplementedError

    def _read(self, heading: str, read: Callable[[str], T]) -> T | None:
        text = self._notes.one(heading)
        try:
            return None if text is None else read(text)
        except PinochleError as cause:
            raise type(cause)(f"in '{heading}': {cause}") from None

    def _refuse(self, headings: tuple[str, ...], why: str) -> None:
        for heading in filter(self._notes.all, headings):
            raise RulesError(f"'{heading}' has no place here: {why}")

    def _note_named_cards(self, leader: int, trump: Suit) -> None:
        players, cards = self._rules.players, self._play.cards
        for place, card in enumerate(cards):
            if place and place % players == 0:
                leader += trick_winner(cards[place - players : place], trump)
            if (named := self._play.named.get(place)) is not None:
                self.clues.append(_Clue(named, leader + place, f"{card} in trick {place // players + 1}"))


class _StockGame(_Table):
    def __init__(self, notes: Notes, seats: Seats, rules: Rules) -> None:
        super().__init__(notes, seats, rules)
        self._refuse(_OF_A_CONTRACT, "this game has a stock and a turned trump, and no auction or contract")
        if (turned := self._read("turned", Card)) is None:
            raise RulesError("'turned' is missing: give the card that was first turned for trump")
        self._turned = turned
        self._note_named_cards(1, turned.suit)

    def _turn_unless_in_doubt(self) -> int:
        if self._play.actions:
            raise RulesError("'dealer' is missing: give me or left. The other player led first")
        return 1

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
        self._read_auction()
        self._trump = self._read("trump", Suit)
        self._call, self._melds = self._read("call", Card), self._read_melds()
        self._moved = {name: self._read(name, _as_written) or () for name in ("gave", "got", "buried")}
        self._is_calling = rules.partner.startswith("called") and self._call is None
        self._check_order()
        if (bidder := self._auction.bidder) is not None and (word := notes.one("bidder")) is not None:
            self.clues.append(_Clue(seats.find(word, "the bidder"), bidder, "the contract"))
        if bidder is not None and self._trump is not None:
            self._note_named_cards(bidder, self._trump)

    def _read_auction(self) -> None:
        self._bids, named = list[Action](), dict[int, int]()
        for seat, text in self._seats.parts(" ".join(self._notes.all("bids"))):
            said = read_bids(text)
            if seat is not None and said:
                named[len(self._bids)] = seat
            self._bids += said
        self._auction = after_bids(self._bids, self._rules)
        for place, (turn, bid) in enumerate(self._auction.bids):
            if place in named:
                self.clues.append(
                    _Clue(named[place], turn, f"turn {place + 1} of the auction ({bid or 'pass'})")
                )

    def _check_order(self) -> None:
        if not self._bids:
            due = "'bids' is missing, so list every bid and pass"
        elif self._auction.phase == "auction":
            passes = self._rules.players - 1 - len(self._auction.passed)
            more = f" (of those still in, {passes} must yet pass)" * (
                self._rules.auction == "open" and passes > 0
            )
            due = f"the auction is not over{more}, so list every bid and pass"
        elif self._auction.is_over:
            due = "every seat has passed, so the cards are dealt again"
        elif self._trump is None:
            due = "'trump' is missing"
        elif self._is_calling:
            due = "'call' is missing"
        else:
            return
        early = ("bidder", "trump") * (self._auction.phase != "trump")
        self._refuse((*early, *_AFTER_TRUMP, "play", "trick", "moon"), due)

    def _turn_unless_in_doubt(self) -> int:
        if self._trump is not None and not self._is_calling:
            raise RulesError("'bidder' is missing: say who has the contract, or else give the dealer")
        return self._auction.turn or 0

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
        """The actions of the pass, the bury and the play. Only the last one given may be unfinished."""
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
        labelled = [meld for part in parts for meld in self._melds_in(part)]
        if not parts:
            return []
        if all(seat is None for seat, _ in labelled):
            if len(parts) != len(seats.others):
                raise RulesError(
                    f"give the meld of each of the {len(seats.others)} others and not your own, from your "
                    f'left, as in "KH QH; none; ..."; got {len(parts)}: {quote(list(map(str.strip, parts)))}'
                )
            labelled = [(seat, cards) for seat, (_, cards) in zip(seats.others, labelled, strict=True)]
        melds: list[Hand | None] = [None] * self._rules.players
        for seat, cards in labelled:
            if seat is None:
                raise RulesError(f"say whose meld is {cards or 'none'}, as the other melds do")
            if melds[seat] is not None:
                raise RulesError(f"the meld of {seats.name(seat)} is given twice")
            melds[seat] = cards
        for seat in seats.others:
            if melds[seat] is None:
                raise RulesError(f"the meld of {seats.name(seat)} is missing: give its cards, or none")
        return melds

    def _melds_in(self, text: str) -> list[tuple[int | None, Hand]]:
        """One meld, or several that each follow a name, as bids may: "Ann KH QH, Bob none"."""
        # Names are looked for second, since a player called K must not take the king from "K Q of clubs".
        try:
            return [self._labelled(text)]
        except PinochleError:
            (_, before), *named = self._seats.parts(text)
            if before.strip() or not named:
                raise
        return [(seat, self._labelled(cards.strip(" ,"))[1]) for seat, cards in named]

    def _labelled(self, text: str) -> tuple[int | None, Hand]:
        """A meld, and its seat if that is written before it with a colon or an equals sign."""
        label, cards = ["", *re.split("[:=]", text, maxsplit=1)][-2:]
        if re.fullmatch(r"[0-9\s,]+", cards) and re.search("[1-9]", cards):
            raise RulesError(f"give the cards of a meld and not its points, got {quote(text.strip())}")
        is_empty = means_none(cards) or cards.strip() == "0"
        if self._seats.knows(label):
            return self._seats.find(label, "a seat"), Hand("" if is_empty else unquoted(cards))
        try:
            return None, Hand("" if is_empty and not label else text)
        except PinochleError as cause:
            if label:
                self._seats.find(label.strip(), "the seat of a meld")
            raise type(cause)(f"in 'meld': {cause}") from None
