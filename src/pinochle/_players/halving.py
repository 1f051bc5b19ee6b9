"""Ranks plans by trying them on the same sampled deals, and spends the samples on the close ones."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import sub

from .._core import GAIN_UNITS, Action, Trials
from .._parallel.halt import Halt, check_halt
from .._parallel.runner import Runner
from .._stats.estimate import Estimate, estimate_from_sums

Plan = tuple[Action, ...]

# Neighbouring samples of a walk are alike, so errors come from the spread of whole batches.
_BATCHES_A_ROUND = 16
_PLAYOUTS_A_SAMPLE = 2  # what drawing one costs
_PLAYOUTS_A_CALL = 20_000
_PLAYOUTS_A_CHECK = 1_000  # between looks at whether the run was abandoned
_CLEARLY_WORSE = 4.0  # standard errors


@dataclass(frozen=True, slots=True)
class Standing:
    """A plan's value, and how far it is behind the best one on the deals that both were tried on."""

    plan: Plan
    value: Estimate
    deficit: Estimate


def race(
    walks: Sequence[Trials],
    plans: Sequence[Plan],
    playouts: int,
    *,
    finalists: int = 2,
    favourite: Plan | None = None,
    threads: int = 1,
) -> list[Standing]:
    """The plans, best first, after about so many playouts in all.

    Each round drops the worse half, down to `finalists`. The favourite stays until it is clearly
    worse, and wins ties.
    """
    rounds = 2 + max(math.ceil(len(plans) / finalists) - 1, 0).bit_length()
    # Every batch has as many samples, so a round among fewer plans has more batches.
    size = max(playouts // (rounds * _BATCHES_A_ROUND * (len(plans) + _PLAYOUTS_A_SAMPLE)), 1)
    size = min(size, max(_PLAYOUTS_A_CALL // len(plans), 1))
    gains: dict[Plan, list[int]] = {plan: [] for plan in sorted(plans, key=lambda plan: plan != favourite)}
    alive = list(gains)
    for _ in range(rounds):
        batches = max(playouts // (rounds * size * (len(alive) + _PLAYOUTS_A_SAMPLE)), len(walks), 4)
        for totals in _run(walks, alive, batches, size, threads):
            for plan, total in zip(alive, totals, strict=True):
                gains[plan].append(total)
        alive.sort(key=lambda plan: -sum(gains[plan]))
        close = [plan for plan in alive if not _is_settled(gains[alive[0]], gains[plan])]
        cut = max(len(alive) // 2, finalists)
        alive = [plan for place, plan in enumerate(alive) if place < cut or plan == favourite]
        if not set(close) & set(alive):
            break
    best = _estimate(gains[alive[0]], size)
    standings = [_standing(plan, own, gains[alive[0]], best, size) for plan, own in gains.items()]
    return sorted(standings, key=lambda standing: (standing.deficit.mean, -standing.value.samples))


def _run(
    walks: Sequence[Trials], plans: list[Plan], batches: int, size: int, threads: int
) -> list[list[int]]:
    """Each batch's totals. The walks take turns, so that no result depends on the threads."""
    totals: list[list[int]] = []
    at_a_go = max(_PLAYOUTS_A_CALL // (size * len(plans)), 1)
    with Runner("Searching", threads, None, None) as runner:
        while len(totals) < batches:
            count = min(at_a_go, math.ceil((batches - len(totals)) / len(walks)))

            def task(some: range, halt: Halt, count: int = count) -> list[list[int]]:
                return [_batch(walks[walk], plans, size) for walk in some for _ in range(count)]

            runner.run(task, range(len(walks)), totals.extend, least=1)
    return totals


def _batch(walk: Trials, plans: list[Plan], size: int) -> list[int]:
    """Each plan's total over the walk's next `size` samples."""
    # Each call reads the plans anew, so even among many plans a step is several samples.
    step = max(_PLAYOUTS_A_CHECK // len(plans), 16)
    if size <= step:
        check_halt()
        return walk.run(plans, size)
    steps = [_batch(walk, plans, min(step, size - done)) for done in range(0, size, step)]
    return list(map(sum, zip(*steps, strict=True)))


def _estimate(totals: Sequence[int], size: int) -> Estimate:
    squares = sum(total * total for total in totals)
    by_batch = estimate_from_sums(len(totals), sum(totals), squares, size * GAIN_UNITS)
    return Estimate(by_batch.mean, by_batch.error, len(totals) * size)


def _is_settled(leader: list[int], other: list[int]) -> bool:
    deficit = _estimate(list(map(sub, leader, other)), 1)
    return deficit.mean >= _CLEARLY_WORSE * deficit.error


def _standing(plan: Plan, own: list[int], leader: list[int], best: Estimate, size: int) -> Standing:
    deficit = _estimate(list(map(sub, leader, own)), size)
    if len(own) == len(leader):
        return Standing(plan, _estimate(own, size), deficit)
    # The luck of a few deals cancels in a difference, so a dropped plan is measured from the leader.
    deficit = Estimate(max(deficit.mean, 0.0), deficit.error, deficit.samples)
    error = math.sqrt(best.error * best.error + deficit.error * deficit.error)
    return Standing(plan, Estimate(best.mean - deficit.mean, error, deficit.samples), deficit)
