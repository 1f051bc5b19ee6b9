"""A whole game among players, from the first deal to a winner."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .._game.deal import Deal, numbered_deal
from .._game.sheet import ScoreSheet
from .._players.builtin import Player
from .._players.seating import play_deal, resolve_players
from .._ruleset import DEFAULT_RULES, Rules, RulesLike
from .._support.checks import resolve_seed, whole
from .._support.errors import PinochleError
from .._support.results import Result, plain

# A game keeps every deal, which takes a few kilobytes.
MAX_DEALS = 1_000_000


@dataclass(frozen=True, slots=True)
class Game(Result):
    """A finished game. `totals` is by seat, `winners` are seats, and `seed` gives the same cards again."""

    rules: Rules
    seed: int
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    _deals: tuple[Deal, ...] = field(repr=False, hash=False)

    @property
    def deals(self) -> tuple[Deal, ...]:
        """The finished deals, redeals included. They are copies, so stepping back in one is safe."""
        return tuple(deal.copy() for deal in self._deals)

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types."""
        return {**Result.to_dict(self), "deals": plain(self._deals)}


def play_game(
    players: Player | Iterable[Player] | None = None,
    *,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    max_deals: int = 1_000,
) -> Game:
    """Play until someone wins, with a player for each seat: by default, `RulePlayer`s.

    The cards are those of `batch.deal(n, seed=seed)`. Seat 0 deals first, and the deal passes to the left.
    Bad players can sink for ever, so a game with no winner after `max_deals` is a `PinochleError`.
    """
    sheet = ScoreSheet(rules=rules)
    seats = resolve_players(players, sheet.rules)
    seed = resolve_seed(seed)
    deals = []
    for number in range(whole("max_deals", max_deals, 1, MAX_DEALS)):
        deal = play_deal(numbered_deal(sheet.rules, seed, number), seats, seed, number)
        assert deal.score is not None
        sheet.add(deal.score)
        deals.append(deal)
        if sheet.winners:
            return Game(sheet.rules, seed, sheet.totals, sheet.winners, tuple(deals))
    raise PinochleError(
        f"nobody has reached {sheet.rules.target} after max_deals={max_deals} deals; the totals are "
        f"{sheet.totals}. Players who bid too much can sink for ever: use better ones, or raise max_deals"
    )
