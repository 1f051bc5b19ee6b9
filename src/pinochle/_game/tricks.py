"""A finished trick, and reading the tricks from a deal's actions."""

from dataclasses import dataclass

from .._core import Card, Position, trick_points
from .._support.results import Result


@dataclass(frozen=True, slots=True)
class Trick(Result):
    """A finished trick. `leader` and `winner` are seats, and the last trick's `points` include its bonus."""

    leader: int
    cards: tuple[Card, ...]
    winner: int
    points: int


def plays_in(position: Position) -> list[tuple[int, Card]]:
    """Each card that has been played, with its seat."""
    moves = zip(position._turns(), position.actions, strict=True)
    return [(seat, action.card) for seat, action in moves if action.kind == "play" and action.card]


def finished_tricks(position: Position) -> tuple[Trick, ...]:
    rules, size, plays = position.rules, position.rules.players, plays_in(position)
    leaders = [*(seat for seat, _ in plays[::size]), position._last_winner()]
    tricks = []
    for number in range(len(plays) // size):
        cards = tuple(card for _, card in plays[number * size : (number + 1) * size])
        is_last = (number + 1) * size == rules.deck_size - rules.widow
        points = trick_points(cards, rules=rules) + rules.last_trick * is_last
        tricks.append(Trick(leaders[number], cards, leaders[number + 1], points))
    return tuple(tricks)
