"""Score, referee, simulate and analyse pinochle.

- Meld and tricks: `score_meld`, `meld_points`, `legal_cards`, `trick_winner`.
- House rules: `Rules`, passed as `rules=`. The default is the five-player game.
- How high to bid, and what to play: `hand_strength`, `hint`, `advise`, `review`.
- A real table's score: `score_deal`, `ScoreSheet`.
- A game in an app: `Match`, `Deal`, `View`, and the module `players`.
- Studies: `simulate`, and the modules `batch`, `odds` and `env`.

>>> import pinochle as pn
>>> pn.meld_points("AS TS KS QS JS JD", "S")
19
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._cards.suits import Rank, Suit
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
from ._ruleset import Rules
from ._support.errors import IllegalActionError, NotationError, PinochleError, RulesError

__version__ = "1.1.0"

__all__ = [
    "Action",
    "Advice",
    "Card",
    "Choice",
    "Deal",
    "DealScore",
    "Estimate",
    "Event",
    "Figures",
    "Game",
    "Hand",
    "Hint",
    "Histogram",
    "IllegalActionError",
    "Match",
    "Meld",
    "MeldScore",
    "NotationError",
    "Note",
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
    "env",
    "hand_strength",
    "hint",
    "legal_cards",
    "meld_points",
    "odds",
    "play_game",
    "players",
    "read_cards",
    "review",
    "score_deal",
    "score_meld",
    "simulate",
    "solve",
    "trick_points",
    "trick_winner",
    "value_of_conceding",
]

# Scoring a hand needs none of these, so each loads when it is first used.
_LAZY = {
    "Advice": "_analysis.advice.advise",
    "Choice": "_analysis.advice.exchanges",
    "advise": "_analysis.advice.advise",
    "best_discards": "_analysis.advice.exchanges",
    "best_passes": "_analysis.advice.exchanges",
    "value_of_conceding": "_analysis.advice.exchanges",
    "Hint": "_analysis.advice.hints",
    "hint": "_analysis.advice.hints",
    "Deal": "_game.deal",
    "DealScore": "_game.scoring",
    "Event": "_game.events",
    "Game": "_match.game",
    "Match": "_match.match",
    "Note": "_analysis.advice.review",
    "review": "_analysis.advice.review",
    "ScoreSheet": "_game.sheet",
    "Trick": "_game.tricks",
    "read_cards": "_game.tricks",
    "View": "_game.deal",
    "play_game": "_match.game",
    "players": "players",
    "score_deal": "_game.scoring",
    "solve": "_analysis.solving",
    "Estimate": "_runs.estimate",
    "Histogram": "_runs.histogram",
    "Figures": "_analysis.simulation.summary",
    "Summary": "_analysis.simulation.summary",
    "simulate": "_analysis.simulation.simulate",
    "hand_strength": "_analysis.strength.sampling",
    "Strength": "_analysis.strength.results",
    "SuitStrength": "_analysis.strength.suits",
    "batch": "batch",
    "env": "env",
    "odds": "odds",
}

if TYPE_CHECKING:
    from . import batch, env, odds, players
    from ._analysis.advice.advise import Advice, advise
    from ._analysis.advice.exchanges import Choice, best_discards, best_passes, value_of_conceding
    from ._analysis.advice.hints import Hint, hint
    from ._analysis.advice.review import Note, review
    from ._analysis.simulation.simulate import simulate
    from ._analysis.simulation.summary import Figures, Summary
    from ._analysis.solving import solve
    from ._analysis.strength.results import Strength
    from ._analysis.strength.sampling import hand_strength
    from ._analysis.strength.suits import SuitStrength
    from ._game.deal import Deal, View
    from ._game.events import Event
    from ._game.scoring import DealScore, score_deal
    from ._game.sheet import ScoreSheet
    from ._game.tricks import Trick, read_cards
    from ._match.game import Game, play_game
    from ._match.match import Match
    from ._runs.estimate import Estimate
    from ._runs.histogram import Histogram
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'pinochle' has no attribute {name!r}")
        module = import_module(f"pinochle.{_LAZY[name]}")
        globals()[name] = module if name == _LAZY[name] else getattr(module, name)
        return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
