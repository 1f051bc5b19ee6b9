"""The five-player meld table as one would score it without this library: in plain Python, and in NumPy."""

from collections import Counter

import numpy as np

RUN, PINOCHLE = (0, 15, 150, 225, 300), (0, 4, 30, 60, 90)
AROUNDS = {
    "A": (0, 10, 100, 150, 200),
    "K": (0, 8, 80, 120, 160),
    "Q": (0, 6, 60, 90, 120),
    "J": (0, 4, 40, 60, 80),
}


def python_meld(cards, trump):
    """The meld of a list of cards such as "AS"."""
    held = Counter(cards)
    runs = min(held[rank + trump] for rank in "ATKQJ")
    points = RUN[runs] + PINOCHLE[min(held["QS"], held["JD"])]
    for suit in "SHDC":
        marriages = min(held["K" + suit], held["Q" + suit])
        points += 4 * (marriages - runs) if suit == trump else 2 * marriages
    for rank, values in AROUNDS.items():
        points += values[min(held[rank + suit] for suit in "SHDC")]
    return points


def numpy_meld(counts, trump):
    """The meld of counts of the shape (4, 6, hands). With the hands last, NumPy's loops are long and fast."""
    runs = counts[trump, 1:].min(axis=0)
    marriages = np.minimum(counts[:, 2], counts[:, 3])
    sets = counts.min(axis=0)
    points = np.take(np.int16(RUN), runs) + np.take(
        np.int16(PINOCHLE), np.minimum(counts[0, 2], counts[2, 1])
    )
    points += 2 * (marriages.sum(axis=0, dtype=np.uint8) + marriages[trump]) - 4 * runs
    for rank, values in AROUNDS.items():
        points += np.take(np.int16(values), sets["9JQKTA".index(rank)])
    return points
