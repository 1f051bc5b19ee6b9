"""The core's tables and their memory, which both kinds of environment are built on."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import EPISODE_WORDS, Environment
from .._game.deal import Deal
from .._players.builtin import Player, RulePlayer
from .._players.run_setup import RunSetup
from .._players.seating import checked_player
from .._ruleset import Rules
from .._support.checks import one_a_seat
from .._support.errors import PinochleError, quote
from ..batch import _checks as checks
from ._fields import Layout
from ._numbering import Numbering
from ._steps import Step


class Tables:
    """`count` tables. A player of None is an agent."""

    def __init__(self, count: int, rules: Rules, players: Iterable[Player | None] | None, seed: int) -> None:
        self.count, self.rules, self.players = count, rules, _checked_players(players, rules)
        self.numbering = Numbering(rules)
        self.layout = Layout(rules, len(self.numbering.bids))
        checks.check_fits((count,), 8 * EPISODE_WORDS + self.layout.size + len(self.numbering.actions))
        self._state = np.zeros((count, EPISODE_WORDS), np.uint64)
        # The core works without the GIL, and trusts that nothing changes between its checks and its moves.
        self._lock = threading.RLock()
        self.seed, self._core = seed, self._compiled(seed)
        assert self._core.observation_size == self.layout.size
        self._core.begin(self._state)

    def restart(self, seed: int) -> Step:
        """Start every table afresh: table i with deal number i of this seed."""
        with self._lock:
            if seed != self.seed:
                self.seed, self._core = seed, self._compiled(seed)
            self._core.begin(self._state)
            return self.look()

    def observe(self, deal: Deal, seat: int) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        """The observation and the mask that the seat would have, if that deal were at one of the tables."""
        rows = np.empty(self.layout.size, np.uint8), np.empty(len(self.numbering.actions), np.bool_)
        self._core.observe(deal, seat, *rows)
        return rows

    def look(self) -> Step:
        return self.step(None)[0]

    def step(self, ids: NDArray[np.uint32] | None) -> tuple[Step, int]:
        """Take each table's action, and return the `Step` and -1.

        If an id is illegal, no table changes, and the number returned is that of its table.
        """
        count, seats = self.count, self.rules.players
        arrays: tuple[NDArray[Any], ...] = (
            np.empty((count, self.layout.size), np.uint8),
            np.empty((count, len(self.numbering.actions)), np.bool_),
            np.empty(count, np.int8),
            np.zeros(count, np.bool_),
            np.zeros((count, seats), np.int32),
            np.zeros((count, seats), np.float32),
            np.empty(count, np.int64),
        )
        with self._lock:
            return Step(*arrays), self._core.step(self._state, ids, arrays)

    def _compiled(self, seed: int) -> Environment:
        agents = [seat for seat, player in enumerate(self.players) if player is None]
        others = tuple(RulePlayer() if player is None else player for player in self.players)
        seating = RunSetup(self.rules, others, seed).seating() if len(agents) < len(others) else None
        return Environment(self.rules, self.numbering.actions, seed, agents, seating)

    def __reduce__(self) -> tuple[object, ...]:
        with self._lock:
            return Tables, (self.count, self.rules, self.players, self.seed), {"_state": self._state.copy()}


def _checked_players(players: Iterable[Player | None] | None, rules: Rules) -> tuple[Player | None, ...]:
    if players is None:
        return (None,) * rules.players
    listed = one_a_seat("players", players, "a player, or None for an agent,", rules.players + 1)
    if len(listed) != rules.players:
        raise PinochleError(
            f"the {rules.name} rules need a player or None for each of {rules.players} seats, "
            f"got {quote(listed)}",
            code="wrong_count",
            field="players",
        )
    if all(player is not None for player in listed):
        raise PinochleError(
            "no seat is left for an agent: give None for at least one, or use batch.play", field="players"
        )
    for seat, player in enumerate(listed):
        name = f"seat {seat} of players"
        if player is not None and not RunSetup(rules, (checked_player(player, name),), 0).models():
            raise PinochleError(
                f"{name} must be a RandomPlayer, a RulePlayer or a LearnedPlayer, which the core plays by "
                f"itself, got {quote(player)}: give None, and choose that seat's actions yourself",
                field="players",
            )
    return tuple(listed)
