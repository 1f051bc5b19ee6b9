"""Write a player of your own, and measure it against the built-in ones.

python examples/own_player.py [DEALS]
"""

import sys

import pinochle as pn
from pinochle.players import RandomPlayer, RulePlayer, compare


class Grabber:
    """Takes each trick as cheaply as it can, or else throws its lowest card. It bids like a RulePlayer."""

    def act(self, view):
        if view.phase != "play" or not view.trick:
            return RulePlayer().act(view)
        plays = sorted(view.legal_actions(), key=lambda play: (play.card.suit == view.trump, play.card.rank))
        for play in plays:
            if pn.trick_winner([*view.trick, play.card], view.trump) == len(view.trick):
                return play
        return plays[0]


def measure(deals=1000):
    for rival in RandomPlayer(), RulePlayer():
        gain = compare(Grabber(), rival, deals=int(deals), seed=1)
        verdict = (
            "too close to call" if abs(gain.mean) < 2 * gain.error else "better" if gain.mean > 0 else "worse"
        )
        print(f"Against {rival}: {gain:+.1f} points a deal, {verdict}")


if __name__ == "__main__":
    measure(*sys.argv[1:])
