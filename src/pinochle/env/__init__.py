"""Environments in which agents learn to play: many tables in arrays, or one for PettingZoo.

>>> tables = pn.env.VectorEnv(64, rules="double-deck", seed=1)
>>> step = tables.reset()
>>> step = tables.step(step.legal.argmax(axis=1))
"""

from __future__ import annotations

from typing import Any, Literal

from .._ruleset import DEFAULT_RULES, RulesLike
from .._support.extras import needing
from ._steps import Step
from ._vector import VectorEnv

__all__ = ["Step", "VectorEnv", "pettingzoo"]


def pettingzoo(
    *,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    render_mode: Literal["ansi", "human"] | None = "ansi",
) -> Any:
    """One table as a PettingZoo `AECEnv`, with a deal for each episode. It needs the extra `rl`.

    The agents are `player_0` and so on. Actions and observations are those of a `VectorEnv`, and an agent's
    reward is its points for the deal.

    Args:
        rules: The rule set.
        seed: The episodes are the deals of `batch.deal` with this seed, until `reset` is given another.
        render_mode: With "ansi", `render()` returns the table as text. With "human", each step prints it.

    >>> table = pn.env.pettingzoo(rules="double-deck", seed=1)
    >>> table.reset()
    >>> table.step(table.action_id("bid 50"))
    >>> table.agent_selection, table.deal.bid
    ('player_2', 50)
    """
    with needing("rl", "this environment needs PettingZoo"):
        from pettingzoo.utils import OrderEnforcingWrapper

        from ._turns import TurnEnv
    return OrderEnforcingWrapper(TurnEnv(rules, seed, render_mode))


def __dir__() -> list[str]:
    return list(__all__)
