"""What a `Deal` and a `View` both read from the actions so far."""

from dataclasses import dataclass

from .._core import Card, Hand, Position, trick_points
from .._support.results import Result, plain
from .scoring import DealScore

_COMMON_FIELDS = (
    *("rules", "dealer", "phase", "turn", "is_over", "bids", "passed", "bid", "bidder", "trump", "partner"),
    *("widow", "melds", "buried", "leader", "trick", "tricks", "actions", "score"),
)


@dataclass(frozen=True, slots=True)
class Trick(Result):
    """A finished trick. `leader` and `winner` are seats, and the last trick's `points` include its bonus."""

    __module__ = "pinochle"

    leader: int
    cards: tuple[Card, ...]
    winner: int
    points: int


class History(Position):
    """The base of `Deal` and `View`."""

    __slots__ = ()

    @property
    def bids(self) -> tuple[tuple[int, int | None], ...]:
        """The auction so far, as (seat, bid) pairs. A pass is a bid of None."""
        moves = zip(self._turns(), self.actions, strict=True)
        return tuple((seat, action.bid) for seat, action in moves if action.kind in ("bid", "pass"))

    @property
    def buried(self) -> Hand:
        """The cards that the bidder has buried. Empty in the view of any other seat."""
        return Hand([action.card for action in self.actions if action.kind == "bury" and action.card])

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        rules, size = self.rules, self.rules.players
        moves = zip(self._turns(), self.actions, strict=True)
        plays = [(seat, action.card) for seat, action in moves if action.kind == "play" and action.card]
        leaders = [*(seat for seat, _ in plays[::size]), self._last_winner()]
        tricks = []
        for number in range(len(plays) // size):
            cards = tuple(card for _, card in plays[number * size : (number + 1) * size])
            bonus = rules.last_trick if number == rules.hand_size - 1 else 0
            points = trick_points(cards, rules=rules) + bonus
            tricks.append(Trick(leaders[number], cards, leaders[number + 1], points))
        return tuple(tricks)

    @property
    def score(self) -> DealScore | None:
        """The deal's score, or None until it is over."""
        return DealScore(**self._score_fields()) if self.is_over else None

    def _fields(self, *own: str) -> dict[str, object]:
        return {name: plain(getattr(self, name)) for name in (*own, *_COMMON_FIELDS)}

    def _progress(self) -> str:
        turn = "" if self.is_over else f", seat {self.turn} to act"
        return f"{self.rules.name}, {self.phase}{turn}, after {len(self.actions)} actions"
