"""A whole game among players, from the first deal to a winner."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .._game.deal import Deal
from .._players.builtin import Player
from .._players.seating import kinds_of, resolve_players
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.results import Result
from .match import Match


@dataclass(frozen=True, slots=True)
class Game(Result):
    """A game that `play_game` has played. `totals` is by seat, `winners` are seats, and `seed` repeats it.

    `players` is the kind in each seat, as in a `Summary`.

    >>> game = pn.play_game(rules="double-deck", seed=1)
    >>> game.winners in ((0, 2), (1, 3)), game.deals[-1].is_over
    (True, True)
    """

    rules: Rules
    seed: int
    players: tuple[str, ...] = field(compare=False)
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    _deals: tuple[Deal, ...] = field(repr=False, hash=False)

    _properties = ("deals",)

    @property
    def deals(self) -> tuple[Deal, ...]:
        """The finished deals, redeals included. They are copies, so stepping back in one is safe."""
        return tuple(deal.copy() for deal in self._deals)


def play_game(
    players: Player | Iterable[Player] | None = None,
    *,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    max_deals: int = 1_000,
) -> Game:
    """Play a whole game among computer players. Seat 0 deals first, and the deal passes to the left.

    Args:
        players: One for all seats, or one for each. By default `LearnedPlayer`.
        rules: A `Rules`, a preset's name or a rule file's `Path`.
        seed: Gives the cards of `batch.deal` with that seed, and seeds the players that have none.
        max_deals: A game with no winner after so many is a `PinochleError`. Poor players may never finish.

    >>> game = pn.play_game(rules="cutthroat", seed=1)
    >>> game.totals[game.winners[0]] >= game.rules.target
    True
    """
    rules = resolve_rules(rules)
    seated = resolve_players(players, rules)
    match = Match(seated, rules=rules, seed=seed)
    match.advance(max_deals=max_deals)
    return Game(rules, match.seed, kinds_of(seated), match.sheet.totals, match.sheet.winners, match.deals)
