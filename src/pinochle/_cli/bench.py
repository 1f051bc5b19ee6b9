"""Measure this machine's throughput on one thread, in about two seconds.

To time another compiled path, such as "portable", name it in the environment
variable PINOCHLE_CPU.

examples:
  pinochle bench
  pinochle bench --rules single-deck --json
"""

from __future__ import annotations

import argparse
import itertools
import platform
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, cast

import numpy as np

import pinochle as pn

from .._runs.platform import compiler, cpu_name, format_seconds
from .options import rules_from
from .streams import print_json

SECONDS_A_ROW = 0.25
CALLS = 5_000
HANDS = 1_000_000
DEALS = 20_000


class Work(NamedTuple):
    name: str
    unit: str
    size: int
    do: Callable[[], object]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The shared options are all that it takes."""


def run(args: argparse.Namespace) -> int:
    rules = rules_from(args)
    timings = [(work, _best_seconds(work)) for work in _works(rules, args.seed)]
    setting = {
        "cpu": cpu_name(),
        "backend": pn.backend(),
        "compiler": compiler(),
        "python": platform.python_version(),
        "rules": rules.name,
    }
    if args.json:
        results = [
            {"name": work.name, "unit": work.unit, "seconds": seconds, "per_second": 1 / seconds}
            for work, seconds in timings
        ]
        print_json({**setting, "threads": 1, "results": results})
    else:
        _print_table(setting, timings)
    return 0


def _works(rules: pn.Rules, seed: int | None) -> list[Work]:
    dealt = pn.batch.deal(HANDS // rules.players + 1, rules=rules, seed=seed).hands
    packed = dealt.reshape(-1, dealt.shape[-1])[:HANDS]
    hands = cast("list[pn.Hand]", pn.batch.unpack(packed[:CALLS]))
    texts, out = [str(hand) for hand in hands], np.zeros(HANDS, np.int32)
    spades = pn.Suit.SPADES

    def call_on_each(function: Callable[..., object], hands: Sequence[pn.Hand | str]) -> None:
        for hand in hands:
            function(hand, spades, rules=rules)

    score_all = partial(pn.batch.meld_points, packed, spades, out, rules=rules, threads=1)
    simulate = partial(pn.simulate, DEALS, rules=rules, seed=seed, threads=1, progress=False)
    return [
        Work("meld_points of a Hand", "call", CALLS, partial(call_on_each, pn.meld_points, hands)),
        Work("meld_points of text", "call", CALLS, partial(call_on_each, pn.meld_points, texts)),
        Work("score_meld of a Hand", "call", CALLS, partial(call_on_each, pn.score_meld, hands)),
        Work("batch.meld_points", "hand", HANDS, score_all),
        Work("batch.deal", "deal", DEALS, partial(pn.batch.deal, DEALS, rules=rules, seed=seed, threads=1)),
        Work("simulate", "deal", DEALS, simulate),
    ]


def _best_seconds(work: Work) -> float:
    """The time of one unit of work. The fastest round is taken, since other programs slow the rest."""
    clock = [time.perf_counter()]
    while len(clock) < 3 or clock[-1] - clock[0] < SECONDS_A_ROW:
        work.do()
        clock.append(time.perf_counter())
    return min(end - start for start, end in itertools.pairwise(clock)) / work.size


def _print_table(setting: dict[str, str], timings: list[tuple[Work, float]]) -> None:
    from .terminal import console, table

    rows = table("Work", "Each", "Time", "Per second", numbers=("Time", "Per second"))
    for work, seconds in timings:
        rows.add_row(work.name, work.unit, format_seconds(seconds), f"{float(f'{1 / seconds:.3g}'):,.0f}")
    out = console()
    out.print(
        "{cpu}, {backend} path, one thread\n{compiler}, Python {python}, {rules} rules\n".format(**setting)
    )
    out.print(rows)
