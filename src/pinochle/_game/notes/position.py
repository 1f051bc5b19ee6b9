"""From a person's notes to their transcript, by filling in whose each move was and what went unseen."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ..._cards.suits import Suit
from ..._core import Action, Card, Hand, trick_winner
from ..._ruleset import Rules
from ..._support.errors import PinochleError, RulesError, quote
from ..shortest_auction import shortest_auction
from ..transcript import Transcript
from ..tricks import read_cards
from .bids import read_calls, table_after
from .by_seat import read_shown, read_totals
from .entries import Entries, means_none
from .plays import Play
from .seats import Seats

_OF_A_CONTRACT = ("bids", "bidder", "bid", "widow", "trump", "call", "partner", "gave", "got", "buried")
_OF_A_STOCK = ("turned", "tabled")
_AFTER_TRUMP = ("call", "partner", "gave", "got", "meld", "buried", "play", "trick", "moon")


class _Clue(NamedTuple):
    """The notes say that `named` did `what`, which falls to `turn` with the dealer that was assumed."""

    named: int
    turn: int
    what: str


class _NotedDeal:
    """Reads the notes as if some seat had dealt, and then turns the table to fit the seats that they name."""

    def __init__(self, notes: Entries, seats: Seats, rules: Rules) -> None:
        self._notes, self._seats, self._rules = notes, seats, rules
        if (hand := notes.read("hand", Hand)) is None:
            why = "'hand' is missing: give your hand as it was dealt"
            raise RulesError(why, code="missing", field="hand")
        if len(hand) != rules.hand_size:
            raise RulesError(
                f"give the {rules.hand_size} cards that you were dealt under the {rules.name} rules, "
                f"whatever you have played, passed or taken since; got {len(hand)}: {hand}",
                code="wrong_count",
                field="hand",
            )
        totals = notes.read("totals", lambda text: tuple(read_totals(text, seats, rules)))
        self._start = Transcript(rules, seats.own, None, hand, (), totals=totals, numbers_actions=False)
        self._play, self.clues = Play(notes, seats, rules), list[_Clue]()
        self._dealer = self._seat("dealer")

    def _seat(self, heading: str) -> int | None:
        word = self._notes.one(heading)
        with self._notes.about(heading):
            return None if word is None else self._seats.find(word, f"the {heading}")

    def _add_clue(self, named: int | None, turn: int, what: str) -> None:
        if named is not None:
            self.clues.append(_Clue(named, turn, what))

    def _add_named_cards(self, leader: int, trump: Suit) -> None:
        players, cards = self._rules.players, self._play.cards
        for place, card in enumerate(cards):
            if place and place % players == 0:
                leader += trick_winner(cards[place - players : place], trump)
            self._add_clue(
                self._play.named.get(place), leader + place, f"{card} in trick {place // players + 1}"
            )

    def _shift(self, turn: int) -> int:
        """How many seats to turn the table. With no clue, so that `turn` becomes the writer's."""
        players, name = self._rules.players, self._seats.name
        first = self.clues[0] if self.clues else _Clue(self._seats.own, turn, "")
        shift = (first.named - first.turn) % players
        for clue in self.clues:
            if (seat := (clue.turn + shift) % players) != clue.named:
                raise RulesError(
                    f"{clue.what} falls to {name(seat)} and not to {name(clue.named)}, going round from "
                    f"{first.what} by {name(first.named)}: is something left out?",
                    code="contradiction",
                )
        return shift


class StockDeal(_NotedDeal):
    def transcript(self) -> Transcript:
        notes, play = self._notes, self._play
        notes.refuse(_OF_A_CONTRACT, "this game has a stock and a turned trump, and no auction or contract")
        if (turned := notes.read("turned", Card)) is None:
            why = "'turned' is missing: give the card that was first turned for trump"
            raise RulesError(why, code="missing", field="turned")
        self._add_clue(self._dealer, 0, "the deal")
        self._add_named_cards(1, turned.suit)
        if play.actions and not self.clues:
            why = "'dealer' is missing: give me or left. The other player led first"
            raise RulesError(why, code="missing", field="dealer")
        tabled = notes.read("tabled", read_cards)
        melds = [None if seat == self._seats.own else tabled for seat in range(2)]
        return replace(
            self._start,
            dealer=self._shift(1),
            actions=play.actions,
            turned=turned,
            drawn=play.drawn,
            melds=melds,
        )


class ContractDeal(_NotedDeal):
    def __init__(self, notes: Entries, seats: Seats, rules: Rules) -> None:
        super().__init__(notes, seats, rules)
        notes.refuse(_OF_A_STOCK, "these rules have no stock")
        self._bidder, self._bid = self._seat("bidder"), notes.read("bid", _contract)
        self._read_auction()
        self._trump, self._call = notes.read("trump", Suit), notes.read("call", Card)
        self._moved = {name: notes.read(name, _as_written) or () for name in ("gave", "got", "buried")}
        with notes.about("meld"):
            self._melds = read_shown(notes.all("meld"), seats)

    def transcript(self) -> Transcript:
        auction, players = self._auction, self._rules.players
        is_settled = self._check_order()
        if auction.bidder is not None:
            self._add_clue(self._bidder, auction.bidder, "the contract")
            if self._trump is not None:
                self._add_named_cards(auction.bidder, self._trump)
        if is_settled and not self.clues:  # From here on, one forgotten card would shift every seat.
            why = "'bidder' is missing: say who has the contract, or else give the dealer"
            raise RulesError(why, code="missing", field="bidder")
        shift = self._shift(auction.turn or 0)
        dealer, bidder, partner = (
            None if seat is None else (seat + shift) % players
            for seat in (auction.dealer, auction.bidder, auction.partner)
        )
        actions = [*self._calls, *([] if self._trump is None else [Action(f"trump {self._trump}")])]
        widow = self._notes.read("widow", Hand)
        known = replace(
            self._start, dealer=dealer, actions=actions, widow=widow, bidder=bidder, bid=self._bid
        )
        if not is_settled:
            return known
        partner = self._partner(partner)
        actions += [Action(f"call {self._call}")] if self._call else []
        return replace(
            known, actions=actions + self._after_call(bidder, partner), partner=partner, melds=self._melds
        )

    def _read_auction(self) -> None:
        self._calls, named = list[Action](), dict[int, int]()
        with self._notes.about("bids"):
            for seat, text in self._seats.parts(" ".join(self._notes.all("bids"))):
                said = read_calls(text)
                if seat is not None and said:
                    named[len(self._calls)] = seat
                self._calls += said
            self._auction = table_after(self._calls, self._rules, 0)
        if self._bid is not None and not self._calls:
            dealer, calls = shortest_auction(self._rules, self._dealer, self._bidder, self._bid)
            self._auction = table_after(calls, self._rules, dealer)
        self._add_clue(self._dealer, self._auction.dealer, "the deal")
        for place, (turn, bid) in enumerate(self._auction.bids):
            self._add_clue(named.get(place), turn, f"turn {place + 1} of the auction ({bid or 'pass'})")

    def _check_order(self) -> bool:
        """Refuse what is noted too early. Returns whether trump is named, and any card called."""
        auction, rules = self._auction, self._rules
        if not auction.bids:
            due = "'bids' is missing, so list every bid and pass, or give the 'bidder' and the 'bid'"
        elif auction.phase == "auction":
            passes = rules.players - 1 - len(auction.passed)
            more = f" (of those still in, {passes} must yet pass)" * (rules.auction == "open" and passes > 0)
            due = f"the auction is not over{more}, so list every bid and pass"
        elif auction.is_over:
            due = "every seat has passed, so the cards are dealt again"
        elif self._trump is None:
            due = "'trump' is missing"
        elif rules.partner.startswith("called") and self._call is None:
            due = "'call' is missing"
        else:
            return True
        early = ("bidder", "bid", "trump") * (auction.phase in ("auction", "over"))
        self._notes.refuse((*early, *_AFTER_TRUMP), due)
        return False

    def _partner(self, by_the_rules: int | None) -> int | None:
        if self._rules.partner in ("fixed", "none"):
            self._notes.refuse(["partner"], "the rules say who is on whose side")
            return by_the_rules
        if (word := self._notes.one("partner")) is None:
            why = "'partner' is missing: give the bidder's partner, or none for a lone bidder"
            raise RulesError(why, code="missing", field="partner")
        return None if means_none(word) else self._seat("partner")

    def _after_call(self, bidder: int | None, partner: int | None) -> list[Action]:
        """The actions of the pass, the bury and the play. Only the last one given may be unfinished."""
        own, rules = self._seats.own, self._rules
        passing = 0 if partner is None else rules.passing
        passes = {bidder: ("got", "gave"), partner: ("gave", "got")}.get(own, (None, None))
        steps = [("give", heading, passing) for heading in passes]
        steps.append(("bury", "buried" if own == bidder else None, rules.widow))
        used = [heading for _, heading, size in steps if size]
        self._notes.refuse(
            [name for name in self._moved if name not in used], "you move no such cards in this deal"
        )
        actions = []
        for place, (kind, heading, size) in enumerate(steps):
            if kind == "bury" and not self._melds:
                raise RulesError(
                    f"'meld' is missing: give what the {rules.players - 1} others laid down, from your left, "
                    'as in "KH QH; none; ..."',
                    code="missing",
                    field="meld",
                )
            cards = ["?"] * size if heading is None else list(map(str, self._moved[heading]))
            actions += [Action(f"{kind} {card}") for card in cards]
            if len(cards) != size:
                later = any(self._moved[each] for _, each, _ in steps[place + 1 :] if each)
                if len(cards) > size or later or self._play.actions or (kind == "give" and self._melds):
                    why = f"'{heading}' needs {size} cards, got {len(cards)}"
                    raise RulesError(why, code="wrong_count", field=heading)
                return actions
        return actions + self._play.actions


def _contract(text: str) -> int:
    calls = read_calls(text)
    if len(calls) != 1 or calls[0].bid is None:
        why = f"the contract is one number, got {quote(text)}; a whole auction goes under 'bids'"
        raise RulesError(why, code="notation")
    return calls[0].bid


def _as_written(text: str) -> tuple[Card, ...]:
    """The cards in the order written, or sorted if the notation has no order."""
    try:
        return read_cards(text)
    except PinochleError:
        return tuple(Hand(text))
