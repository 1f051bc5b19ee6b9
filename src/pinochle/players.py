"""Computer players, and a fair way to compare them."""

from ._analysis.search_player import SearchPlayer
from ._game.players import Player, RandomPlayer, RulePlayer
from ._runs.duplicate import compare

__all__ = ["Player", "RandomPlayer", "RulePlayer", "SearchPlayer", "compare"]
