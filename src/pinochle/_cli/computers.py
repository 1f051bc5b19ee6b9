"""The computer players, by the names that the commands give them."""

from __future__ import annotations

from collections.abc import Callable

from ..players import Player, RandomPlayer, RulePlayer, SearchPlayer

PLAYERS: dict[str, Callable[[], Player]] = {
    "rule": RulePlayer,
    "random": RandomPlayer,
    "search": SearchPlayer,
}
