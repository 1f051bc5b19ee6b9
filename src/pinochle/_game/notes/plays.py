"""The play as people write it down: cards in their order, with the few things that are said between them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..._core import Action, Card, Hand
from ..._ruleset import Rules
from ..._support.errors import NotationError, RulesError, quote
from ..tricks import read_cards
from .entries import Entries, Entry, blaming
from .seats import Seats

_WORD = re.compile(r"\b(moon|dix|melds?|melded|draws?|drew)\b:?", re.IGNORECASE)
_BREAK = re.compile(r"[;|/\n]")


class Play:
    """`cards` are those played, `actions` all that was done, and `drawn` the person's draws from a stock.

    `named` has the seat that was written before a card, by the card's place.
    """

    def __init__(self, notes: Entries, seats: Seats, rules: Rules) -> None:
        self.named: dict[int, int] = {}
        self.cards: list[Card] = []
        self.actions: list[Action] = []
        self.drawn: list[Card] = []
        self._seats, self._rules, self._draws = seats, rules, 0
        headings = ("play", "trick", "moon", "dix", "draw", *["meld"] * bool(rules.stock))
        for entry in notes.in_order:
            if entry.heading in headings:
                with blaming(entry.heading, entry.span):
                    self._read(entry)

    def _read(self, entry: Entry) -> None:
        players, before = self._rules.players, len(self.cards)
        number = before // players + 1
        if entry.heading == "trick" and entry.number != number:  # a second "trick 2:" continues trick 2
            if before % players:
                why = f"trick {number} has only {before % players} of its {players} cards"
                raise RulesError(why, code="wrong_count")
            if entry.number is not None:
                why = f"trick {entry.number} stands where trick {number} is due"
                raise RulesError(why, code="contradiction")
        whole = entry.text if entry.heading in ("play", "trick") else f"{entry.heading} {entry.text}"
        for seat, part in self._seats.parts(whole):
            for place, (word, text) in enumerate(_parts(part)):
                if seat is not None and text and not place:
                    self.named[len(self.cards)] = seat
                self._hear(word, text)
        if entry.heading == "trick" and len(self.cards) > number * players:
            why = f"trick {number} has more than {players} cards: {quote(entry.text)}"
            raise RulesError(why, code="wrong_count")

    def _hear(self, word: str, text: str) -> None:
        if word == "meld":
            self._say(Action(f"meld {Hand(text)}"))
        elif word == "draw":
            self._draw(read_cards(text))
        else:
            if word:
                self._say(Action(word))
            for card in read_cards(text):
                self._play(card)

    def _say(self, action: Action) -> None:
        if action.kind != "moon" and not self._rules.stock:
            why = f"cannot {action} during the play: these rules have no stock"
            raise RulesError(why, code="illegal_action")
        self.actions.append(action)

    def _is_draw_due(self) -> bool:
        return 2 * self._draws < min(len(self.cards) - 1, self._rules.stock)

    def _draw(self, cards: tuple[Card, ...]) -> None:
        """The first card is drawn and the rest are played. Only the last draw may leave its card out."""
        self._say(Action("draw"))
        self._draws += 1
        if not cards and 2 * self._draws < self._rules.stock:
            why = f"your draw after trick {self._draws} is missing: write it as in 'draw 9D'"
            raise RulesError(why, code="missing")
        self.drawn += cards[:1]
        for card in cards[1:]:
            self._play(card)

    def _play(self, card: Card) -> None:
        if self._is_draw_due():
            self._draw(())
        self.cards.append(card)
        self.actions.append(Action(f"play {card}"))


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Each keyword, such as "draw", with the cards after it. For cards that are played it is empty."""
    for piece in _BREAK.split(text):
        first, *rest = _WORD.split(piece)
        for word, cards in [("", first), *zip(rest[::2], rest[1::2], strict=True)]:
            word = {"drew": "draw"}.get(word.lower(), word.lower()[:4])
            if word == "meld" and not cards.strip(" ,."):
                raise NotationError(f"a meld needs its cards, as in 'meld KS QS', got {quote(piece.strip())}")
            yield word, cards.strip(" ,.")
