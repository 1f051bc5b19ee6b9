"""What an installed package must do with nothing but its required libraries. Takes the expected path."""

import sys
from pathlib import Path

import pinochle as pn
from pinochle.players import LearnedPlayer, RandomPlayer, compare

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"

home = Path(pn.__file__).parent
assert home.is_relative_to(sys.prefix), home
assert (home / "py.typed").exists()
assert (home / "_core.pyi").exists()
assert sys.argv[1:] in ([], [pn.backend()]), pn.backend()

assert pn.score_meld(HAND, "S").total == 21
for rules in pn.Rules.presets():
    hands = pn.batch.deal(100, seed=1, rules=rules).hands[:, 0]
    singly = [pn.meld_points(hand, "S", rules=rules) for hand in pn.batch.unpack(hands)]
    assert pn.batch.meld_points(hands, "S", rules=rules).tolist() == singly

# Both of these play by the learned weights.
assert pn.hand_strength(HAND, 200, seed=1).best.trump == pn.Suit.SPADES
gain = compare(LearnedPlayer(), RandomPlayer(), 100, seed=1)
assert gain.mean > 3 * gain.error, gain

for name in pn.__all__:
    getattr(pn, name)
print(f"pinochle {pn.__version__} works on the {pn.backend()} path")
