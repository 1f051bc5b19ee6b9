"""Computer players, and a fair way to compare them."""

from ._game.players import Player, RandomPlayer, RulePlayer

__all__ = ["Player", "RandomPlayer", "RulePlayer"]
