"""Computer players, and a fair way to compare them."""

from ._players.builtin import LearnedPlayer, Player, RandomPlayer, RulePlayer
from ._players.search import SearchPlayer
from ._simulation.duplicate import compare

__all__ = ["LearnedPlayer", "Player", "RandomPlayer", "RulePlayer", "SearchPlayer", "compare"]
