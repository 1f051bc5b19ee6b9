"""One table for PettingZoo. This module needs the extra `rl`."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import ArrayLike, NDArray
from pettingzoo import AECEnv

from .._core import GAIN_UNITS, Action, played_gain
from .._game.deal import Deal, numbered_deal
from .._ruleset import RulesLike
from .._support.checks import resolve_seed
from .._support.errors import PinochleError, about, quote
from ._text import table_text
from ._vector import VectorEnv

_Observation = dict[str, NDArray[Any]]


class TurnEnv(AECEnv[str, _Observation, Any]):  # type: ignore[misc]  # PettingZoo ships no types.
    """Plays on a `Deal`, which can explain refusals and be shown. The core turns it into observations."""

    metadata = {"name": "pinochle_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: RulesLike, seed: int | None, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            why = f"render_mode must be 'ansi', 'human' or None, got {quote(render_mode)}"
            raise PinochleError(why, code="unknown_name", field="render_mode")
        self.render_mode = render_mode
        self._tables = VectorEnv(1, rules=rules, seed=0)
        self._seed, self._next_number = resolve_seed(seed), 0
        self.fields = self._tables.fields
        self.possible_agents = [f"player_{seat}" for seat in range(self._tables.rules.players)]
        ids = self._tables.action_count
        self.action_spaces = {agent: spaces.Discrete(ids) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (self._tables.observation_size,), np.uint8),
                action_mask=spaces.Box(0, 1, (ids,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def deal(self) -> Deal:
        """A copy of the deal as it stands, with every seat's cards."""
        return self._deal.copy()

    def action_id(self, action: Action | str) -> int:
        """As for `VectorEnv`."""
        return self._tables.action_id(action)

    def action(self, id: int) -> Action:
        """As for `VectorEnv`."""
        return self._tables.action(id)

    def decode(self, observation: ArrayLike) -> dict[str, NDArray[Any]]:
        """As for `VectorEnv`."""
        return self._tables.decode(observation)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[Any, Any] | None = None) -> None:
        """Start the next deal. With a `seed`, start the first deal of that seed."""
        if seed is not None:
            self._seed, self._next_number = resolve_seed(seed), 0
        self._deal = numbered_deal(self._tables.rules, self._seed, self._next_number)
        self._next_number += 1
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, float]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._hand_over()

    def observe(self, agent: str) -> _Observation:
        if agent not in self.possible_agents:
            why = f"the agents are {', '.join(self.possible_agents)}, got {quote(agent)}"
            raise PinochleError(why, code="unknown_name", field="agent")
        observation, legal = self._tables._observe(self._deal, self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": legal.view(np.int8)}

    def step(self, action: Any) -> None:
        """Take an action's id. An illegal one is an `IllegalActionError`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        with about("action"):
            self._deal.apply(self.action(action))
        if (score := self._deal.score) is not None:
            for agent in self.agents:
                seat = self.possible_agents.index(agent)
                self.rewards[agent], self.terminations[agent] = float(score.points[seat]), True
                self.infos[agent] = {"gain": played_gain(self._deal, [seat]) / GAIN_UNITS}
            self._accumulate_rewards()
        self._hand_over()

    def render(self) -> str | None:
        if self.render_mode == "ansi":
            return table_text(self._deal)
        if self.render_mode == "human":
            print(table_text(self._deal), end="\n\n")
        else:
            logger.warn("render() does nothing while render_mode is None")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _hand_over(self) -> None:
        self.agent_selection = self.possible_agents[self._deal.turn or 0]
        if self.render_mode == "human":
            self.render()
