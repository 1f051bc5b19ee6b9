"""Ranks plans by trying them on the same sampled deals. Each round drops the worse half."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import add, sub

from .._core import GAIN_UNITS, Action, Trials
from .._runs.estimate import Estimate, estimate_from_sums
from .._runs.halt import Halt, check_halt
from .._runs.runner import Runner

Plan = tuple[Action, ...]

_PLAYOUTS_A_SAMPLE = 2  # Drawing a sample takes as long as so many playouts.
_PLAYOUTS_A_CALL = 4000  # After so many, it checks whether the run was abandoned.
# The search ends early once every rival is so many standard errors behind, on at least so many samples.
_CLEARLY_WORSE, _FEWEST_TO_SETTLE = 4.0, 64


@dataclass(frozen=True, slots=True)
class Standing:
    """A plan's value, and how far it is behind the best one on the deals that both were tried on."""

    plan: Plan
    value: Estimate
    deficit: Estimate


@dataclass(frozen=True, slots=True)
class _Tally:
    """A plan's total in each walk, over the first `samples` samples.

    Samples within a walk are correlated, so errors are computed from the walks' totals, which are not.
    """

    samples: int
    totals: list[int]

    def estimate(self, less: _Tally | None = None) -> Estimate:
        totals = self.totals if less is None else list(map(sub, self.totals, less.totals))
        squares = sum(total * total for total in totals)
        by_walk = estimate_from_sums(len(totals), sum(totals), squares, self.samples * GAIN_UNITS)
        return Estimate(by_walk.mean, by_walk.error, len(totals) * self.samples)


def halve(
    searches: Sequence[Trials],
    plans: Sequence[Plan],
    playouts: int,
    *,
    finalists: int = 2,
    favourite: Plan | None = None,
    threads: int = 1,
) -> list[Standing]:
    """The plans, best first, after about so many `playouts`. Every walk tries each plan at least once.

    The field is cut down to `finalists`. The favourite stays until it is clearly worse, and wins ties.
    """
    walks = sum(search.walks for search in searches)
    rounds = 2 + max(math.ceil(len(plans) / finalists) - 1, 0).bit_length()
    history = {plan: [_Tally(0, [0] * walks)] for plan in sorted(plans, key=lambda plan: plan != favourite)}
    alive = list(history)
    for rounds_left in range(rounds, 0, -1):
        cost = walks * (len(alive) + _PLAYOUTS_A_SAMPLE)
        samples = max(playouts // (rounds_left * cost), 1)
        playouts -= samples * cost
        for plan, totals in zip(alive, _run(searches, alive, samples, threads), strict=True):
            last = history[plan][-1]
            history[plan].append(_Tally(last.samples + samples, list(map(add, last.totals, totals))))
        alive.sort(key=lambda plan: -sum(history[plan][-1].totals))
        cut = max(len(alive) // 2, finalists)
        alive = [plan for place, plan in enumerate(alive) if place < cut or plan == favourite]
        if playouts <= 0 or all(_is_settled(history[alive[0]][-1], history[plan][-1]) for plan in alive):
            break
    standings = [_standing(plan, own, history[alive[0]]) for plan, own in history.items()]
    return sorted(standings, key=lambda standing: (-standing.value.mean, -standing.value.samples))


def _run(searches: Sequence[Trials], plans: list[Plan], samples: int, threads: int) -> list[list[int]]:
    """For each plan, each walk's total."""

    def task(some: range, halt: Halt) -> list[list[list[int]]]:
        return [_run_one(searches[index], plans, samples) for index in some]

    by_search: list[list[list[int]]] = []
    with Runner("Searching", threads, None, None) as runner:
        runner.run(task, range(len(searches)), by_search.extend, least=1)
    return [[total for totals in each for total in totals] for each in zip(*by_search, strict=True)]


def _run_one(search: Trials, plans: list[Plan], samples: int) -> list[list[int]]:
    totals = [[0] * search.walks for _ in plans]
    at_a_go = max(_PLAYOUTS_A_CALL // (search.walks * len(plans)), 1)
    for done in range(0, samples, at_a_go):
        check_halt()
        more = search.run(plans, min(at_a_go, samples - done))
        totals = [list(map(add, old, new)) for old, new in zip(totals, more, strict=True)]
    return totals


def _is_settled(leader: _Tally, other: _Tally) -> bool:
    deficit = leader.estimate(other)
    return deficit.samples >= _FEWEST_TO_SETTLE and deficit.mean >= _CLEARLY_WORSE * deficit.error


def _standing(plan: Plan, own: list[_Tally], leader: list[_Tally]) -> Standing:
    value, deficit = own[-1].estimate(), leader[len(own) - 1].estimate(own[-1])
    if len(own) == len(leader) or value.error == 0:
        return Standing(plan, value, deficit)
    # A plan that was dropped early has few samples. Its gap to the leader on those same deals is less noisy
    # than its own mean, so value it as the leader's value less that gap.
    best, deficit = leader[-1].estimate(), Estimate(max(deficit.mean, 0.0), deficit.error, deficit.samples)
    error = math.sqrt(best.error * best.error + deficit.error * deficit.error)
    return Standing(plan, Estimate(best.mean - deficit.mean, error, deficit.samples), deficit)
