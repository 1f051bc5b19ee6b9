"""Times a piece of work and its baseline in turns, so that both meet the same load on the machine."""

import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

import pinochle as pn

ROUND_SECONDS = 0.005
TOTAL_SECONDS = 1.0
UNROLLED = 20


class Baseline(NamedTuple):
    name: str
    work: Callable[[], object]
    each: int = 1


def empty(hand, trump):
    pass


EMPTY_CALL = Baseline("empty call", partial(empty, None, None))
SHUFFLE = Baseline("shuffle of 80", partial(np.random.default_rng(0).shuffle, np.arange(80, dtype=np.int64)))


def copy_of(array):
    """The baseline `np.copyto` of this array."""
    return Baseline("np.copyto", partial(np.copyto, array.copy(), array))


def on_this_path(**targets):
    """The target for the CPU path in use, if it has one. PINOCHLE_CPU chooses another path."""
    return targets.get(pn.backend())


class Stopwatch:
    """Times one callable. A wrapper or a loop would cost as much as a tiny call, and pull its ratio toward 1.

    So a `partial` is taken apart and written out as a direct call, many times in each turn of the loop.
    """

    def __init__(self, work):
        self.work = work if isinstance(work, partial) else partial(work)
        self.times = []
        self.first = self._timer(1).timeit(1)
        if self.first > ROUND_SECONDS:
            self.timer, self.loops, self.calls = self._timer(1), 1, 1
            return
        warm = min(self._timer(1).repeat(3, 1))
        copies = UNROLLED if warm * UNROLLED < ROUND_SECONDS else 1
        self.timer = self._timer(copies)
        self.loops = max(1, int(ROUND_SECONDS / min(self.timer.repeat(3, 1))))
        self.calls = self.loops * copies

    def _timer(self, copies):
        positional = [f"arg{index}" for index in range(len(self.work.args))]
        named = [f"named_{key}" for key in self.work.keywords]
        arguments = [*positional, *map("{}={}".format, self.work.keywords, named)]
        return timeit.Timer(
            stmt="\n".join([f"call({', '.join(arguments)})"] * copies),
            setup=f"[{', '.join(['call', *positional, *named])}] = values",
            timer=time.perf_counter,
            globals={"values": [self.work.func, *self.work.args, *self.work.keywords.values()]},
        )

    def lap(self):
        self.times.append(self.timer.timeit(self.loops) / self.calls)


def least_times(benchmark, work, baseline, rounds=None):
    """The best seconds for a call of each. pytest-benchmark records the work too, in its own way."""
    ours, theirs = Stopwatch(work), Stopwatch(baseline)
    if rounds is None:
        rounds = max(
            3, int(TOTAL_SECONDS / (max(ours.first, ROUND_SECONDS) + max(theirs.first, ROUND_SECONDS)))
        )
    if ours.calls == 1:
        benchmark.pedantic(ours.lap, setup=theirs.lap, rounds=rounds)
    else:
        for _ in range(rounds):
            theirs.lap()
            ours.lap()
        benchmark.pedantic(
            ours.work.func, ours.work.args, ours.work.keywords, iterations=ours.calls, rounds=10
        )
    return min(ours.times), min(theirs.times)
