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

import lazy_loader

from . import _core as _core  # so that a broken installation fails here, and not at the first call

__version__ = "1.2.0"

# The public names are listed in __init__.pyi, and each loads when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
