"""Ranks plans by trying them on the same samples, round by round. Those that are clearly worse drop out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .._runs.estimate import Estimate
from .lookahead import Lookahead, Plan
from .sums import Sums

_ROUNDS = 4
# A plan drops out once it is so many standard errors behind, on at least so many samples.
_CLEARLY_WORSE, _FEWEST_TO_DROP = 3.5, 64
_TO_OUTDO = 0.7  # standard errors


@dataclass(frozen=True, slots=True)
class Standing:
    """A plan's value, and how far it is behind the best one on the samples that both were tried on.

    `rounds` has its results up to the end of each round that it ran. It is empty if the value was solved.
    """

    plan: Plan
    value: Estimate
    deficit: Estimate
    rounds: tuple[Sums, ...] = ()

    @property
    def chance(self) -> float | None:
        """The share of its samples in which the contract was made."""
        return self.rounds[-1].chance() if self.rounds else None

    def lead_over(self, other: Standing) -> Estimate:
        """How far it is ahead of another plan of the same race."""
        if last := min(len(self.rounds), len(other.rounds)):
            return self.rounds[last - 1].lead_over(other.rounds[last - 1])
        return Estimate(self.value.mean - other.value.mean, 0.0, 1)


def race(
    look: Lookahead, plans: Sequence[Plan], playouts: int, *, finalists: int | None = None
) -> list[Standing]:
    """The plans, best first, after about so many `playouts`. Of equals, the one that was listed first leads.

    For a field too large to measure well, give `finalists`: each round then also drops the worse half.
    """
    halvings = max(math.ceil(len(plans) / finalists) - 1, 0).bit_length() if finalists else 0
    history: dict[Plan, list[Sums]] = {plan: [] for plan in plans}
    alive, left = list(history), float(playouts)
    for rounds_left in range(max(_ROUNDS, 2 + halvings), 0, -1):
        cost = len(alive) + look.cost_of_a_sample
        results = look.try_out(alive, max(int(left / (rounds_left * cost)), 2))
        left -= results[0].samples * cost
        for plan, sums in zip(alive, results, strict=True):
            history[plan].append(history[plan][-1] + sums if history[plan] else sums)
        alive.sort(key=lambda plan: -history[plan][-1].total)
        leader = history[alive[0]]
        if finalists:
            alive = alive[: max(len(alive) // 2, finalists)]
        kept = finalists or 1
        close = [plan for plan in alive[1:] if not _is_clearly_worse(history[plan][-1], leader[-1])]
        alive = list(dict.fromkeys(alive[:kept] + close))
        if left < 2 * cost or (not close and len(alive) == 1):
            break
    standings = [_standing(plan, own, leader) for plan, own in history.items()]
    return sorted(standings, key=lambda standing: (-standing.value.mean, -standing.value.samples))


def unless_outdone(standings: Sequence[Standing], habit: Plan, errors: float = _TO_OUTDO) -> Standing:
    """The best of a race. Most small leads are luck, so `habit` stands unless it is so many errors behind."""
    usual = next(standing for standing in standings if standing.plan == habit)
    leads = ((standing, standing.lead_over(usual)) for standing in standings)
    return next((standing for standing, lead in leads if lead.mean > errors * lead.error), usual)


def _is_clearly_worse(sums: Sums, leader: Sums) -> bool:
    if sums.samples < _FEWEST_TO_DROP:
        return False
    deficit = leader.lead_over(sums)
    return deficit.mean >= _CLEARLY_WORSE * deficit.error


def _standing(plan: Plan, own: list[Sums], leader: list[Sums]) -> Standing:
    value, deficit = own[-1].value(), leader[len(own) - 1].lead_over(own[-1])
    if len(own) < len(leader) and not own[-1].is_unanimous():
        # A plan that dropped out has few samples. Its gap to the leader on those is less noisy than its own
        # mean, so it is valued as the leader less that gap.
        best, deficit = leader[-1].value(), Estimate(max(deficit.mean, 0.0), deficit.error, deficit.samples)
        error = math.sqrt(best.error * best.error + deficit.error * deficit.error)
        value = Estimate(best.mean - deficit.mean, error, deficit.samples)
    return Standing(plan, value, deficit, tuple(own))
