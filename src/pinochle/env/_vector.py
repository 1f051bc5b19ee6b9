"""Many tables, stepped at once."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import EPISODE_WORDS, Action, Environment
from .._game.deal import Deal, View
from .._players.builtin import Player, RulePlayer, checked_view
from .._players.run_setup import RunSetup
from .._players.seating import checked_player
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.checks import MAX_TRIALS, one_a_seat, resolve_seed, whole
from .._support.errors import IllegalActionError, PinochleError, RulesError, quote
from ..batch import _checks as checks
from ._fields import Fields
from ._numbering import Numbering
from ._steps import Step


class VectorEnv:
    """`n` tables, each of which takes one action in a step. A deal that ends gives way to the next at once.

    Table i plays deals i, i + n, i + 2n and so on of `batch.deal`, with the dealers of `batch.play`.

    Args:
        n: The number of tables.
        players: For each seat, None for an agent, or a `RandomPlayer`, `RulePlayer` or `LearnedPlayer`, who
            then acts within the steps. By default every seat is an agent's.
        rules: The rule set.
        seed: Fixes the cards, and the chances of players who have no seed of their own.

    >>> tables = pn.env.VectorEnv(3, rules="double-deck", seed=1)
    >>> tables.reset().seat.tolist()
    [1, 2, 3]
    >>> tables.step([tables.action_id("pass")] * 3).seat.tolist()
    [2, 3, 0]
    """

    def __init__(
        self,
        n: int,
        *,
        players: Iterable[Player | None] | None = None,
        rules: RulesLike = DEFAULT_RULES,
        seed: int | None = None,
    ) -> None:
        self._count, self._rules = whole("n", n, 1, MAX_TRIALS), resolve_rules(rules)
        self._seed, self._players = resolve_seed(seed), _checked_players(players, self._rules)
        self._numbering = Numbering(self._rules)
        self._fields = Fields(self._rules, len(self._numbering.bids))
        checks.check_fits((self._count,), 8 * EPISODE_WORDS + self.observation_size + self.action_count)
        self._state = np.zeros((self._count, EPISODE_WORDS), np.uint64)
        # The core works without the GIL, and trusts that nothing changes between its checks and its moves.
        self._lock, self._core = threading.RLock(), self._compiled(self._seed)
        assert self._core.observation_size == self.observation_size
        self._core.begin(self._state)

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was taken."""
        return self._seed

    @property
    def action_count(self) -> int:
        """The number of ids, which is the length of a row of `legal`."""
        return len(self._numbering.actions)

    @property
    def observation_size(self) -> int:
        """The length of an observation."""
        return self._fields.size

    @property
    def fields(self) -> Mapping[str, slice]:
        """The place of each field in an observation, in order."""
        return self._fields.places

    def reset(self, *, seed: int | None = None) -> Step:
        """Put table i at the start of deal i.

        Args:
            seed: Takes the place of the environment's. Without one, the same deals are played again.

        >>> pn.env.VectorEnv(2, seed=1).reset().number.tolist()
        [0, 1]
        """
        with self._lock:
            if seed is not None and (seed := resolve_seed(seed)) != self._seed:
                self._seed, self._core = seed, self._compiled(seed)
            self._core.begin(self._state)
            return self._take(None)[0]

    def step(self, ids: ArrayLike) -> Step:
        """Take an action for the seat on turn at each table. If any is illegal, no table changes.

        Args:
            ids: An action's id for each table.

        >>> tables = pn.env.VectorEnv(2, seed=1)
        >>> tables.step([tables.action_id("bid 40"), tables.action_id("bid 70")])
        Traceback (most recent call last):
        pinochle.IllegalActionError: table 1: cannot bid 70 (id 84) as seat 2 (legal: pass, bid 40 to 60)
        """
        given = checks.integers(ids, "ids", ())
        if given.shape != (len(self),):
            why = f"ids must have the shape ({len(self)},), one for each table, got {given.shape}"
            raise PinochleError(why, code="wrong_count", field="ids")
        step, bad = self._take(checks.as_rows(given, np.uint32, 1).copy())
        if bad >= 0:
            self._refuse(bad, int(given[bad]))
        return step

    def action_id(self, action: Action | str) -> int:
        """An action's id, which is the same at every table and at every point of a deal.

        Args:
            action: An `Action` or its text.

        >>> pn.env.VectorEnv(1).action_id("play AS")
        5
        """
        return self._numbering.id_of(action)

    def action(self, id: int) -> Action:
        """The action that has this id.

        Args:
            id: From 0 to one less than `action_count`.

        >>> pn.env.VectorEnv(1).action(7)
        Action('play JH')
        """
        return self._numbering.action_of(id)

    def decode(self, observation: ArrayLike) -> dict[str, NDArray[Any]]:
        """Each field by name, in its own shape and with points as `int32`.

        Args:
            observation: One observation, or an array of them.

        >>> tables = pn.env.VectorEnv(8, seed=1)
        >>> fields = tables.decode(tables.reset().observation)
        >>> fields["played"].shape, fields["hand"].sum(axis=1).tolist()
        ((8, 5, 24), [15, 15, 15, 15, 15, 15, 15, 15])
        """
        return self._fields.decode(observation)

    def observe(self, view: View) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        """The observation and the legal flags of a `View`. With these, an agent can be a `Player` anywhere.

        Args:
            view: A seat's view, under the tables' rules.

        >>> tables = pn.env.VectorEnv(1, seed=1)
        >>> observation, legal = tables.observe(pn.Deal(seed=1).view(1))
        >>> observation.tolist() == tables.reset().observation[0].tolist()
        True
        """
        if checked_view(view).rules != self.rules:
            why = f"the view's rules ({view.rules.name}) are not the tables' ({self.rules.name})"
            raise RulesError(why, code="contradiction", field="view")
        if view._viewer() is None:
            raise PinochleError("an onlooker has no observation: give the view of a seat", field="view")
        # Any deal that fits the view will do, since no observation depends on what the seat has not seen.
        return self._observe(view.sample(seed=0), view.seat)

    def _observe(self, deal: Deal, seat: int) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        """The observation and the mask that the seat would have, if that deal were at one of the tables."""
        rows = np.empty(self.observation_size, np.uint8), np.empty(self.action_count, np.bool_)
        self._core.observe(deal, seat, *rows)
        return rows

    def _take(self, ids: NDArray[np.uint32] | None) -> tuple[Step, int]:
        """Take each table's action, and return the `Step` and -1.

        If an id is illegal, no table changes, and the number returned is that of its table.
        """
        count, seats = self._count, self._rules.players
        arrays: tuple[NDArray[Any], ...] = (
            np.empty((count, self.observation_size), np.uint8),
            np.empty((count, self.action_count), np.bool_),
            np.empty(count, np.int8),
            np.zeros(count, np.bool_),
            np.zeros((count, seats), np.int32),
            np.zeros((count, seats), np.float32),
            np.empty(count, np.int64),
        )
        with self._lock:
            return Step(*arrays), self._core.step(self._state, ids, arrays)

    def _compiled(self, seed: int) -> Environment:
        agents = [seat for seat, player in enumerate(self._players) if player is None]
        others = tuple(RulePlayer() if player is None else player for player in self._players)
        seating = RunSetup(self._rules, others, seed).seating() if len(agents) < len(others) else None
        return Environment(self._rules, self._numbering.actions, seed, agents, seating)

    def _refuse(self, table: int, number: int) -> NoReturn:
        if not 0 <= number < self.action_count:
            why = f"table {table}: an action's id must be from 0 to {self.action_count - 1}, got {number}"
            raise IllegalActionError(why, code="out_of_range", field="ids")
        now = self._take(None)[0]
        legal = [self.action(int(each)) for each in np.flatnonzero(now.legal[table])]
        words = [str(action) for action in legal if action.bid is None]
        if bids := [action.bid for action in legal if action.bid is not None]:
            words.append(f"bid {bids[0]}" + f" to {bids[-1]}" * (len(bids) > 1))
        raise IllegalActionError(
            f"table {table}: cannot {self.action(number)} (id {number}) as seat {now.seat[table]} "
            f"(legal: {', '.join(words)})",
            field="ids",
        )

    def __len__(self) -> int:
        return self._count

    def __getstate__(self) -> dict[str, object]:
        with self._lock:
            return vars(self) | {"_state": self._state.copy(), "_lock": None, "_core": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._lock, self._core = threading.RLock(), self._compiled(self._seed)

    def __repr__(self) -> str:
        return f"<VectorEnv: {len(self):,} tables, {self.rules.name}>"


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
