"""Draws how cost grows with the size of the work: `python benchmarks/growth.py docs/growth.svg`."""

import sys
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from timing import Stopwatch

import pinochle as pn
from pinochle import batch

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
ONE_THREAD = {"seed": 1, "threads": 1}


def best_seconds(work):
    watch = Stopwatch(work)
    for _ in range(5):
        watch.lap()
    return min(watch.times)


def main(path):
    hands = batch.deal(2_000_000, seed=1).hands.reshape(-1, 4)
    copy, out = hands.copy(), np.zeros(len(hands), np.int32)
    curves = {
        "hand_strength, a sample": (
            5,
            lambda n: partial(pn.hand_strength, HAND, n, progress=False, **ONE_THREAD),
        ),
        "simulate, a deal": (5, lambda n: partial(pn.simulate, n, progress=False, **ONE_THREAD)),
        "batch.deal, a deal": (6, lambda n: partial(batch.deal, n, **ONE_THREAD)),
        "batch.meld_points, a hand": (
            7,
            lambda n: partial(batch.meld_points, hands[:n], "S", out[:n], threads=1),
        ),
        "np.copyto, a hand": (7, lambda n: partial(np.copyto, copy[:n], hands[:n])),
    }
    plt.rcParams["svg.fonttype"] = "none"
    figure, axes = plt.subplots(figsize=(8.5, 4.2), layout="constrained")
    for label, (powers, work) in curves.items():
        sizes = [10**power for power in range(powers + 1)]
        axes.loglog(sizes, [1e9 * best_seconds(work(size)) / size for size in sizes], "o-", label=label)
    axes.set(xlabel="hands, deals or samples in one call", ylabel="nanoseconds each, on one thread")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(sys.argv[1])
