"""Computer players, and a fair way to compare them."""

from ._game.players import Player, RandomPlayer, RulePlayer
from ._runs.duplicate import compare

__all__ = ["Player", "RandomPlayer", "RulePlayer", "compare"]
