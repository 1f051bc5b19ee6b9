"""Comparing two players on the same cards."""

from __future__ import annotations

from array import array
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from operator import mul

from ..._core import GAIN_UNITS, Position, Seating, duplicate_gains, duplicate_seats, played_gain
from ..._players.builtin import Player
from ..._players.run_setup import RunSetup
from ..._players.seating import checked_player
from ..._ruleset import DEFAULT_RULES, RulesLike, resolve_rules
from ..._runs.estimate import Estimate, estimate_from_sums
from ..._runs.progress import ProgressLike
from ..._runs.runner import Runner
from ..._support.checks import MAX_TRIALS, resolve_seed, whole


def compare(
    first: Player,
    second: Player,
    deals: int = 1000,
    *,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: ProgressLike = True,
) -> Estimate:
    """How many more points a deal one player gains than another, with the same cards.

    A seat's gain is its score less the mean of its opponents'. In each deal the first player takes each
    seat in turn (each side, where sides are fixed) and the second all the others. What the second gains
    there with the same cards is subtracted, which removes most of the luck.

    Args:
        first: The player to measure.
        second: The one to measure it against.
        deals: How many. One deal, with all its replays, is one sample.
        rules: A `Rules`, a preset's name or a rule file's `Path`.

    `seed`, `threads`, `executor` and `progress` are as for `simulate`.

    >>> gain = pn.players.compare(pn.players.RulePlayer(), pn.players.RandomPlayer(), deals=500, seed=1)
    >>> gain.mean > 2 * gain.error
    True
    """
    players = checked_player(first, "first"), checked_player(second, "second")
    deals = whole("deals", deals, 1, MAX_TRIALS)
    pair = RunSetup(resolve_rules(rules), players, resolve_seed(seed))
    total = squares = 0

    def collect(sums: tuple[int, int]) -> None:
        nonlocal total, squares
        total, squares = total + sums[0], squares + sums[1]

    with Runner("Comparing", threads, executor, progress) as runner:
        least = max(pair.least_deals // pair.rules.players, 1)
        runner.run(partial(_sums, pair), range(deals), collect, least=least, threadsafe=pair.threadsafe)
    return estimate_from_sums(deals, total, squares, GAIN_UNITS * pair.rules.players)


def _sums(pair: RunSetup, deals: range) -> tuple[int, int]:
    """The sum of the deals' gains, and the sum of their squares, which can pass 64 bits."""
    if models := pair.models():
        gains = array("q", [0]) * len(deals)
        seating = Seating(pair.rules, models, merges=False)
        duplicate_gains(seating, pair.seed, deals.start, gains)
    else:
        gains = array("q", [_gain(pair, number) for number in deals])
    return sum(gains), sum(map(mul, gains, gains))


def _gain(pair: RunSetup, number: int) -> int:
    first, second = pair.players
    everyone = range(pair.rules.players)

    def play(seats: tuple[int, ...]) -> Position:
        players = tuple(first if seat in seats else second for seat in everyone)
        return replace(pair, players=players).play(number)

    par = played_gain(play(()), everyone)
    turns = duplicate_seats(pair.rules)
    return sum(played_gain(play(seats), seats) for seats in turns) - par
