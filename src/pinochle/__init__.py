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

import os
import re
from importlib import import_module

from . import _core as _core  # so that a broken installation fails here, and not at the first call

__version__ = "1.1.0"

# The public names are listed in __init__.pyi, and each loads when it is first used.
# lazy_loader does the same through `ast`, which would make a program that scores one hand 8% slower.
with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _HOMES = {name: home for home, name in re.findall(r"from (\.\S*) import \W*(\w+) as", _stub.read())}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'pinochle' has no attribute {name!r}")
    home = _HOMES[name]
    if home == ".":
        return import_module(f".{name}", __name__)
    return globals().setdefault(name, getattr(import_module(home, __name__), name))


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
