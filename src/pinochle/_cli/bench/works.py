"""The pieces of work that `pinochle bench` times, and how it times them."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np

import pinochle as pn

REPEATS = 9
CALLS = 50_000
HANDS = 1_000_000
DEALS = 8_192
SAMPLES = 1_024


class Work(NamedTuple):
    name: str
    unit: str
    size: int
    do: Callable[[], object]
    players: str | None = None
    threads: int = 1


def works_under(rules: pn.Rules, seed: int, threads: Sequence[int]) -> list[Work]:
    """Each kind of work on one thread, and then a simulation on each of these numbers of `threads`."""
    dealt = pn.batch.deal(HANDS // rules.players + 1, rules=rules, seed=seed).hands
    packed = dealt.reshape(-1, dealt.shape[-1])[:HANDS]
    hands = cast("list[pn.Hand]", pn.batch.unpack(packed[: CALLS // 10])) * 10
    texts, out = [str(hand) for hand in hands], np.zeros(HANDS, np.int32)
    spades, same = pn.Suit.SPADES, dict[str, Any](rules=rules, seed=seed, threads=1)

    def call_on_each(function: Callable[..., object], hands: Sequence[pn.Hand | str]) -> None:
        for hand in hands:
            function(hand, spades, rules=rules)

    def simulation(name: str, player: pn.players.Player, deals: int, threads: int = 1) -> Work:
        do = partial(
            pn.simulate, deals, players=player, rules=rules, seed=seed, threads=threads, progress=False
        )
        return Work(name, "deal", deals, do, do().players[0], threads)

    score_all = partial(pn.batch.meld_points, packed, spades, out, rules=rules, threads=1)
    works = [
        Work("meld_points of a Hand", "call", CALLS, partial(call_on_each, pn.meld_points, hands)),
        Work("meld_points of text", "call", CALLS, partial(call_on_each, pn.meld_points, texts)),
        Work("score_meld of a Hand", "call", CALLS, partial(call_on_each, pn.score_meld, hands)),
        Work("batch.meld_points", "hand", HANDS, score_all),
        Work("batch.deal", "deal", 8 * DEALS, partial(pn.batch.deal, 8 * DEALS, **same)),
        simulation("simulate", pn.players.LearnedPlayer(), DEALS),
        simulation("simulate at its fastest", pn.players.RulePlayer(), 4 * DEALS),
    ]
    if not rules.stock:
        rate = partial(pn.hand_strength, hands[0], SAMPLES, progress=False, **same)
        works.append(Work("hand_strength, in four suits", "sample", SAMPLES, rate, rate().players[0]))
    # Each thread gets the same share, long enough that starting it does not count.
    learned = pn.players.LearnedPlayer()
    return works + [simulation(f"simulate, threads={n}", learned, 2 * n * DEALS, n) for n in threads]


def measure(works: Sequence[Work]) -> list[dict[str, Any]]:
    """A row for each work: the seconds of a unit in its fastest repeat, and the spread of the repeats.

    The works take turns, so that a slow spell of the machine falls on one repeat of each. The spread is how
    much slower than the fastest the third quartile was.
    """
    rounds = [[_seconds(work) for work in works] for _ in range(REPEATS)]
    return [
        {
            **{key: getattr(work, key) for key in ("name", "unit", "players", "threads")},
            "seconds": min(repeats),
            "per_second": 1 / min(repeats),
            "spread": statistics.quantiles(repeats, method="inclusive")[2] / min(repeats) - 1,
            "repeats": repeats,
        }
        for work, repeats in zip(works, zip(*rounds, strict=True), strict=True)
    ]


def _seconds(work: Work) -> float:
    start = time.perf_counter()
    work.do()
    return (time.perf_counter() - start) / work.size
