"""The rules, players and seed of a run: all that a worker needs to play any of its deals."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from .._core import Seating
from .._game.deal import Deal, numbered_deal
from .._ruleset import Rules
from .._runs.halt import check_halt
from .builtin import BuiltInPlayer, Player
from .models import Model
from .seating import seat_players, take_turn

# A few milliseconds of work for the core.
COMPILED_DEALS = 2048


@dataclass(frozen=True)
class RunSetup:
    rules: Rules
    players: tuple[Player, ...]
    seed: int

    def models(self) -> list[Model] | None:
        """The players as the core takes them, or None if any must act through Python."""
        if not self.threadsafe:
            return None
        models = [cast(BuiltInPlayer, player)._seated(self.seed, 0)._model() for player in self.players]
        return None if None in models else cast(list[Model], models)

    def seating(self, *, plays_on: bool = False) -> Seating | None:
        """The compiled players in their seats, or None if any must act through Python."""
        models = self.models()
        return None if models is None else Seating(self.rules, models, plays_on)

    @property
    def threadsafe(self) -> bool:
        """Whether all the players are this library's. A user's, even a subclass, may remember things."""
        return all(
            isinstance(player, BuiltInPlayer)
            and type(player).__module__.startswith("pinochle.")
            and "act" not in vars(player)
            for player in self.players
        )

    @property
    def least_deals(self) -> int:
        """The fewest deals that are worth a task."""
        return COMPILED_DEALS if self.models() else 1

    def play(self, number: int) -> Deal:
        """That deal of the run, played out through `Deal` and each player's `act`."""
        return self.play_out(numbered_deal(self.rules, self.seed, number), number)

    def play_out(self, deal: Deal, number: int) -> Deal:
        """Play this deal to its end, with the players seeded as for that deal of the run."""
        seated = seat_players(self.players, self.seed, number)
        while not deal.is_over:
            check_halt()
            take_turn(deal, seated, number)
        return deal
