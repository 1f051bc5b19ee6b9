"""A finished trick, and reading cards in their order, from text or from a deal's actions."""

from dataclasses import dataclass

from .._cards import notation
from .._cards.suits import Rank, Suit
from .._cards.types import HandLike
from .._core import Card, Hand, Position, trick_points
from .._support.errors import NotationError, about
from .._support.results import Result


@dataclass(frozen=True, slots=True)
class Trick(Result):
    """A finished trick. `leader` and `winner` are seats, and the last trick's `points` include its bonus.

    >>> deal = pn.Deal(seed=1, rules="two-handed")
    >>> deal.apply("play 9S")
    >>> deal.apply("play AS")
    >>> deal.tricks[0]
    Trick(leader=1, cards=(Card('9S'), Card('AS')), winner=0, points=11)
    """

    leader: int
    cards: tuple[Card, ...]
    winner: int
    points: int


def read_cards(cards: HandLike) -> tuple[Card, ...]:
    """The cards in the order in which they are written, as for a trick. A `Hand` would sort them.

    Args:
        cards: Text in any notation that has an order, or a list.

    >>> pn.read_cards("10♥, ace of spades, jd")
    (Card('TH'), Card('AS'), Card('JD'))
    """
    if isinstance(cards, Hand) and len(set(cards)) > 1:
        raise NotationError(f"these cards need their order, and a Hand has none: {cards!r}", field="cards")
    with about("cards"):
        codes = notation.read_cards(list(cards) if isinstance(cards, Hand) else cards, ordered=True)
    return tuple(Card(Rank(code % len(Rank)), Suit(code // len(Rank))) for code in codes)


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
