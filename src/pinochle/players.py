"""Computer players, and a fair way to compare them.

>>> deal = pn.Deal(seed=7)
>>> while not deal.is_over:
...     deal.apply(pn.players.LearnedPlayer().act(deal.view(deal.turn)))
"""

from ._analysis.simulation.duplicate import compare
from ._players.builtin import LearnedPlayer, Player, RandomPlayer, RulePlayer
from ._players.search import SearchPlayer

__all__ = ["LearnedPlayer", "Player", "RandomPlayer", "RulePlayer", "SearchPlayer", "compare"]
