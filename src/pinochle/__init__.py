"""Score, referee, simulate and analyse pinochle.

>>> import pinochle as pn
>>> pn.meld_points("AS TS KS QS JS JD", "S")
19
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._tuned import choose_core

choose_core()

from ._core import (
    Action,
    Card,
    Hand,
    Meld,
    MeldScore,
    backend,
    legal_cards,
    meld_points,
    score_meld,
    trick_points,
    trick_winner,
)
from ._errors import IllegalActionError, NotationError, PinochleError, RulesError
from ._rules import Rules
from ._suits import Rank, Suit

__version__ = "1.0.0"

__all__ = [
    "Action",
    "Advice",
    "Card",
    "Choice",
    "Deal",
    "DealScore",
    "Estimate",
    "Figures",
    "Game",
    "Hand",
    "Histogram",
    "IllegalActionError",
    "Meld",
    "MeldScore",
    "NotationError",
    "PinochleError",
    "Rank",
    "Rules",
    "RulesError",
    "ScoreSheet",
    "Strength",
    "Suit",
    "SuitStrength",
    "Summary",
    "Trick",
    "View",
    "advise",
    "backend",
    "batch",
    "best_discards",
    "best_passes",
    "hand_strength",
    "legal_cards",
    "meld_points",
    "odds",
    "play_game",
    "players",
    "score_deal",
    "score_meld",
    "simulate",
    "solve",
    "trick_points",
    "trick_winner",
]

# Scoring a hand needs none of these, so each loads when it is first used.
_LAZY = {
    "Advice": "_analysis.advice",
    "Choice": "_analysis.advice",
    "advise": "_analysis.advice",
    "best_discards": "_analysis.advice",
    "best_passes": "_analysis.advice",
    "Deal": "_game.deal",
    "DealScore": "_game.scoring",
    "Game": "_game.game",
    "ScoreSheet": "_game.sheet",
    "Trick": "_game.history",
    "View": "_game.deal",
    "play_game": "_game.game",
    "players": "players",
    "score_deal": "_game.scoring",
    "solve": "_analysis.solving",
    "Estimate": "_runs.estimate",
    "Histogram": "_runs.histogram",
    "Figures": "_runs.summary",
    "Summary": "_runs.summary",
    "simulate": "_runs.simulation",
    "hand_strength": "_analysis.strength",
    "Strength": "_analysis.worth",
    "SuitStrength": "_analysis.worth",
    "batch": "batch",
    "odds": "odds",
}

if TYPE_CHECKING:
    from . import batch, odds, players
    from ._analysis.advice import Advice, Choice, advise, best_discards, best_passes
    from ._analysis.solving import solve
    from ._analysis.strength import hand_strength
    from ._analysis.worth import Strength, SuitStrength
    from ._game.deal import Deal, View
    from ._game.game import Game, play_game
    from ._game.history import Trick
    from ._game.scoring import DealScore, score_deal
    from ._game.sheet import ScoreSheet
    from ._runs.estimate import Estimate
    from ._runs.histogram import Histogram
    from ._runs.simulation import simulate
    from ._runs.summary import Figures, Summary
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'pinochle' has no attribute {name!r}")
        module = import_module(f"pinochle.{_LAZY[name]}")
        globals()[name] = module if name == _LAZY[name] else getattr(module, name)
        return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
