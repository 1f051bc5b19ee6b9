"""Many tables, stepped at once."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import Action
from .._game.deal import View
from .._players.builtin import Player, checked_view
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.checks import MAX_TRIALS, resolve_seed, whole
from .._support.errors import IllegalActionError, PinochleError, RulesError
from ..batch import _checks as checks
from ._steps import Step
from ._tables import Tables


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
        self._tables = Tables(whole("n", n, 1, MAX_TRIALS), resolve_rules(rules), players, resolve_seed(seed))

    @property
    def rules(self) -> Rules:
        """The rule set."""
        return self._tables.rules

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was taken."""
        return self._tables.seed

    @property
    def action_count(self) -> int:
        """The number of ids, which is the length of a row of `legal`."""
        return len(self._tables.numbering.actions)

    @property
    def observation_size(self) -> int:
        """The length of an observation."""
        return self._tables.layout.size

    @property
    def fields(self) -> Mapping[str, slice]:
        """The place of each field in an observation, in order."""
        return self._tables.layout.places

    def reset(self, *, seed: int | None = None) -> Step:
        """Put table i at the start of deal i.

        Args:
            seed: Takes the place of the environment's. Without one, the same deals are played again.

        >>> pn.env.VectorEnv(2, seed=1).reset().number.tolist()
        [0, 1]
        """
        return self._tables.restart(self.seed if seed is None else resolve_seed(seed))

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
        step, bad = self._tables.step(checks.as_rows(given, np.uint32, 1).copy())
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
        return self._tables.numbering.id_of(action)

    def action(self, id: int) -> Action:
        """The action that has this id.

        Args:
            id: From 0 to one less than `action_count`.

        >>> pn.env.VectorEnv(1).action(7)
        Action('play JH')
        """
        return self._tables.numbering.action_of(id)

    def decode(self, observation: ArrayLike) -> dict[str, NDArray[Any]]:
        """Each field by name, in its own shape and with points as `int32`.

        Args:
            observation: One observation, or an array of them.

        >>> tables = pn.env.VectorEnv(8, seed=1)
        >>> fields = tables.decode(tables.reset().observation)
        >>> fields["played"].shape, fields["hand"].sum(axis=1).tolist()
        ((8, 5, 24), [15, 15, 15, 15, 15, 15, 15, 15])
        """
        return self._tables.layout.decode(observation)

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
        return self._tables.observe(view.sample(seed=0), view.seat)

    def _refuse(self, table: int, number: int) -> NoReturn:
        if not 0 <= number < self.action_count:
            why = f"table {table}: an action's id must be from 0 to {self.action_count - 1}, got {number}"
            raise IllegalActionError(why, code="out_of_range", field="ids")
        now = self._tables.look()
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
        return self._tables.count

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<VectorEnv: {len(self):,} tables, {self.rules.name}>"
