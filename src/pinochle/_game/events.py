"""What has happened in a deal, as events. They come from a view, so they reveal nothing beyond it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from .._cards.words import card_label
from .._core import Action, Card, Hand, Position
from .._support.results import Result
from .._support.wording import counted
from .deal import View
from .names import Names
from .transcript import retrace, transcript_of

EventKind: TypeAlias = Literal[
    "deal", "pass", "bid", "misdeal", "contract", "widow", "trump", "call", "partner", "give", "given",
    "shown", "bury", "buried", "concede", "moon", "play", "trick", "turned", "meld", "dix", "draw", "score",
    "win",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Event(Result):
    """One thing that happened in a `Match`, as one seat saw it.

    `step` is the match's `steps` once it had happened, and `deal` its place in `match.deals`. `seat` did it,
    by an `action` if it was a move. `cards` are only those that the viewer saw. `text` says it in words.

    >>> match = pn.Match([None] * 3, rules="cutthroat", names=["Ann", "Bob", "Cy"])
    >>> match.apply("bid 22")
    >>> event = match.events(0)[-1]
    >>> event.kind, event.seat, event.points, event.text
    ('bid', 1, 22, 'Bob bids 22.')
    """

    step: int
    deal: int
    kind: EventKind
    seat: int | None
    action: Action | None
    cards: tuple[Card, ...]
    points: int | None
    text: str

    def __str__(self) -> str:
        return self.text


class Narrator:
    """Tells deal `number` of a match, whose cards were dealt at `first_step`."""

    def __init__(self, view: View, names: Names, number: int, first_step: int) -> None:
        self._view, self._names, self._number = view, names, number
        self._first_step = self._step = first_step
        self._actions, self._tricks, self._drawn = view.actions, iter(view.tricks), iter(view._drawn())
        self._melds = [iter(score.melds) for score in view.melds]
        self._set: list[Action] = []  # the cards of a pass or a burial so far

    def events(self) -> Iterator[Event]:
        """In order. As the deal goes on, the list only grows."""
        view, transcript = self._view, transcript_of(self._view)
        text = f"Deal {self._number + 1}. {self._does(view.dealer, 'deal')}."
        yield self._event("deal", view.dealer, text, Hand(transcript.hand))
        last: tuple[int, str] | None = None
        for table in retrace(transcript):
            done, seat = table._count(), table.turn
            if last is not None:
                yield from self._results(table, *last)
            last = None
            if announced := list(self._announcements(table)):
                yield from announced
            elif done < len(self._actions) and seat is not None:
                self._step, last = self._first_step + done + 1, (seat, table.phase)
                yield from self._move(table, seat, self._actions[done])
        if (score := view.score) is not None:
            yield self._event("score", None, score._explained(self._names))

    def _move(self, table: Position, seat: int, action: Action) -> Iterator[Event]:
        """The event for one action. `table` is the position just before it."""
        kind, points = action.kind, action.bid
        cards: Iterable[Card] = action.cards or ([action.card] if action.card else [])
        card = _labels(cards) or "a card"
        if kind == "draw":  # The announcements that follow tell of both seats' cards.
            return
        if kind in ("meld", "dix"):
            meld = next(self._melds[seat])
            cards, points = meld.cards, meld.points
            text = f"{self._does(seat, 'meld')} {meld.title.lower()} ({_labels(cards)}) for {points}"
            if kind == "dix" and table.turned and table._count() not in self._view._tablings():
                text = f"{self._does(seat, 'swap')} the dix for {_labels([table.turned])}, scoring {points}"
        elif kind in ("give", "bury"):
            self._set.append(action)
            text = f"{self._does(seat, kind)} {card}"
        elif action.suit is not None:
            text = f"{self._does(seat, 'name')} {action.suit.symbol} {action.suit.name.lower()} as trump"
        else:
            forced = ", with no marriage to name as trump" if table.trump is None else ""
            verb, rest = {
                "bid": ("bid", f" {points}"),
                "pass": ("pass", ""),
                "misdeal": ("claim", " a misdeal"),
                "concede": ("concede", forced),
                "moon": ("declare", " the moon"),
            }.get(kind, (kind, f" {card}"))
            text = self._does(seat, verb) + rest
        yield self._event(kind, seat, f"{text}.", cards, points, action)

    def _results(self, table: Position, seat: int, phase: str) -> Iterator[Event]:
        """The event for what the seat's move has just completed: the auction, a pass, a burial or a trick."""
        view, kind = self._view, self._actions[table._count() - 1].kind
        if phase == "auction" and table.phase != phase and (bidder := table.bidder) is not None:
            stuck = ", as the dealer must" if len(table.passed) == view.rules.players else ""
            text = f"{self._does(bidder, 'take')} the bid at {table.bid}{stuck}."
            yield self._event("contract", bidder, text, points=table.bid)
        elif kind in ("give", "bury") and (table.turn, table.phase) != (seat, phase):
            cards, count = Hand(filter(None, (each.card for each in self._set))), len(self._set)
            self._set = []
            text = f"{self._does(seat, kind)} {counted(count, 'card')}"
            taker = view.bidder if seat == view.partner else view.partner
            if kind == "give" and taker is not None:
                text += " to " + ("you" if taker == view.seat else self._names.of([taker]))
            yield self._event("given" if kind == "give" else "buried", seat, _showing(text, cards), cards)
        elif kind == "play" and not table.trick:
            trick, players = next(self._tricks), view.rules.players
            plays = ", ".join(
                f"{self._names.of([(trick.leader + place) % players])} {_labels([card])}"
                for place, card in enumerate(trick.cards)
            )
            number = sum(action.kind == "play" for action in self._actions[: table._count()]) // players
            text = f"Trick {number}: {plays}. {self._does(trick.winner, 'take')} {trick.points}."
            yield self._event("trick", trick.winner, text, trick.cards, trick.points)

    def _announcements(self, table: Position) -> Iterator[Event]:
        """The events that are due without anyone's choice, such as showing the widow or a meld."""
        view, seat = self._view, table.turn
        phase: str = table.phase
        if seat is None:
            return
        if phase == "widow":
            text = _showing(f"{self._does(seat, 'take')} the widow", view.widow)
            yield self._event("widow", seat, text, view.widow)
        elif phase == "partner" and view.partner is None:
            yield self._event("partner", None, f"{self._does(seat, 'play')} alone.")
        elif phase == "partner" and view.partner is not None:
            text = f"{self._does(view.partner, 'become')} the bidder's partner."
            yield self._event("partner", view.partner, text)
        elif phase == "melds":
            score = view.melds[seat]
            titles = ", ".join(meld.title.lower() for meld in score.melds)
            text = f"{self._does(seat, 'meld')} {f'{score.total}: {titles}' if titles else 'nothing'}."
            yield self._event("shown", seat, text, score.cards, score.total)
        elif phase == "turned":
            yield from self._turning(seat)
        elif phase == "drawn":
            yield self._draw(table, seat)

    def _turning(self, dealer: int) -> Iterator[Event]:
        view, card = self._view, self._view._first_turned()
        assert card is not None
        text = f"{self._does(dealer, 'turn')} up {_labels([card])}, so {card.suit.name.lower()} are trump."
        yield self._event("turned", dealer, text, [card])
        moves = zip(view._turns(), self._actions, strict=True)
        by_moves = sum(seat == dealer and action.kind in ("meld", "dix") for seat, action in moves)
        if len(view.melds[dealer].melds) > by_moves:  # The turned card was a dix, which takes no move.
            points = next(self._melds[dealer]).points
            yield self._event(
                "dix", dealer, f"{self._does(dealer, 'score')} {points} for the dix.", [card], points
            )

    def _draw(self, table: Position, seat: int) -> Event:
        is_last = table.stock_size == 1
        card = next(self._drawn) if seat == self._view.seat else table.turned if is_last else None
        text = f"{self._does(seat, 'draw')} {_labels([card]) if card else 'a card'}."
        if is_last:
            text += " The stock is gone, and so melding ends."
        # The winner of the trick draws first, and only that draw is a move.
        action = self._actions[table._count() - 1] if seat == table._turns()[-1] else None
        return self._event("draw", seat, text, filter(None, [card]), action=action)

    def _does(self, seat: int, verb: str) -> str:
        return self._names.doing([seat], verb)

    def _event(
        self,
        kind: EventKind,
        seat: int | None,
        text: str,
        cards: Iterable[Card] = (),
        points: int | None = None,
        action: Action | None = None,
    ) -> Event:
        return Event(self._step, self._number, kind, seat, action, tuple(cards), points, text)


def _labels(cards: Iterable[Card]) -> str:
    return " ".join(card_label(card.rank, card.suit) for card in cards)


def _showing(words: str, cards: Hand) -> str:
    """A sentence, with the cards if the viewer saw them."""
    return f"{words}: {_labels(cards)}." if cards else f"{words}."
