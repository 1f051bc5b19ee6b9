"""What makes a double-deck hand strong? Rate many hands, and fit their worth to what a player would count.

    python examples/strong_hands.py [PICTURE] [HANDS]

It needs pandas and matplotlib: pip install "pinochle-kit[plot]" pandas
"""

import sys

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from pinochle import Rank, batch

RULES = "double-deck"


def rated_hands(count):
    """A row for each hand and each suit that it may name as trump."""
    hands = batch.deal(count, rules=RULES, seed=1).hands[:, 0]
    held = batch.counts(hands)  # by hand, suit and rank
    lengths, aces = held.sum(axis=2), held[:, :, Rank.ACE.value]
    by_suit = {
        "total": batch.hand_strength(hands, samples=100, rules=RULES, seed=1).total,
        "meld": batch.meld_points_by_trump(hands, rules=RULES),
        "trumps": lengths,
        "trump aces": aces,
        "side aces": aces.sum(axis=1, keepdims=True) - aces,
        "short suits": (lengths <= 2).sum(axis=1, keepdims=True) - (lengths <= 2),
        "marriage": held[:, :, [Rank.KING.value, Rank.QUEEN.value]].all(axis=2),
    }
    frame = pd.DataFrame({name: figures.ravel() for name, figures in by_suit.items()})
    return frame[frame.pop("marriage")].astype(float)


def study(picture="strong_hands.png", hands=2000):
    frame = rated_hands(int(hands))
    features = frame.drop(columns="total").assign(base=1.0)
    worth = pd.Series(np.linalg.lstsq(features, frame["total"], rcond=None)[0], features.columns)
    print("Points of the side's total for each:")
    print(worth.round(1).to_string())
    print(f"That count is typically off by {(features @ worth - frame['total']).std():.1f}")

    frame["beyond meld"] = frame["total"] - frame["meld"]
    frame["aces"] = pd.cut(
        frame["trump aces"] + frame["side aces"], [-1, 2, 4, 16], labels=["0-2", "3-4", "5+"]
    )
    figure = Figure(layout="constrained")
    ax = figure.add_subplot(title="Double-deck pinochle", ylabel="The side's total, less the hand's own meld")
    groups = frame.groupby(["trumps", "aces"], observed=True)["beyond meld"]
    groups.mean()[groups.size() >= 5].unstack().plot(ax=ax, marker="o")  # Rarer hands would show only luck.
    figure.savefig(picture)
    print(f"Saved {picture}")


if __name__ == "__main__":
    study(*sys.argv[1:])
