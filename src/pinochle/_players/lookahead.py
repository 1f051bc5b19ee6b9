"""How a seat looks ahead: by samples and playouts, or at the end of a game with a stock, by solving."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from .._core import Action, Seating, Trials, solve_position
from .._game.deal import View
from .._game.scoring import score_deal
from .._runs.halt import check_halt
from .._runs.runner import Runner
from .models import Model
from .reading import Knowledge
from .sums import Sums

T = TypeVar("T")
Plan = tuple[Action, ...]

MAX_EFFORT = 10**9

# The share of cards played at random in a playout. Without it, the search would learn to exploit the exact
# habits of the players who finish the deals.
PLAYOUT_SLIP = 0.04
_PLAYOUTS_A_TASK, _SAMPLES_A_TASK = 1000, 32  # at least
# The players who finish the sampled deals have habits of their own, which can be worth about this much.
_TRIFLE = 0.01  # of a deal's trick points
_MOST_NODES = 3_000_000


class Lookahead:
    """Plays plans out from a view, on samples that no earlier call has used.

    The `model` judges the others' moves and plays every seat. With `plays_on` nobody concedes. With `to_win`
    a value is mostly the chance of winning the game, and not points. Unless it is `wary`, its errors make no
    allowance for a swing that no sample met.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        model: Model,
        seed: int,
        *,
        plays_on: bool = False,
        to_win: bool = False,
        wary: bool = True,
        threads: int = 1,
    ) -> None:
        rules, self._inference = knowledge.view.rules, knowledge.inference(model if model.weights else None)
        seating = Seating(rules, [model._replace(slip=PLAYOUT_SLIP, quick=True)] * rules.players, plays_on)
        self.trials = Trials(self._inference, seating, seed, to_win)
        self._swing, self._threads, self._drawn = self.trials.swing if wary else 0, threads, 0

    @property
    def cost_of_a_sample(self) -> float:
        """How many playouts take as long as drawing one."""
        return self._inference.candidates_a_sample * self._inference.cost_of_a_candidate

    def try_out(self, plans: Sequence[Plan], samples: int) -> list[Sums]:
        """Each plan's results on about so many samples, which are the same for all and never just one."""
        results, swing, listed = list[Sums](), self._swing, list(plans)

        def task(candidates: range) -> list[Sums]:
            counts, squares, by_plan = self.trials.run(listed, candidates.start, len(candidates), check_halt)
            return [
                Sums(counts, values, squares, made, declared, swing) for values, made, declared in by_plan
            ]

        def collect(more: list[Sums]) -> None:
            results[:] = map(Sums.__add__, results, more) if results else more

        while not results or sum(map(bool, results[0].counts)) < 2:
            self.run(task, collect, samples, len(plans))
        return results

    def run(self, task: Callable[[range], T], collect: Callable[[T], None], samples: int, plans: int) -> None:
        """Share out the candidates for about so many samples. A task plays each out so many times."""
        least = self._candidates_for(max(_PLAYOUTS_A_TASK // plans, _SAMPLES_A_TASK))
        candidates = range(self._drawn, self._drawn + self._candidates_for(samples))
        self._drawn = candidates.stop
        with Runner("Searching", self._threads, None, None) as runner:
            runner.run(task, candidates, collect, least=least)

    def _candidates_for(self, samples: int) -> int:
        return math.ceil(samples * self._inference.candidates_a_sample)


def trifle(view: View) -> float:
    """A difference in points that is too small to tell a better action from a worse."""
    return _TRIFLE * view.rules.total_trick_points


def perfect_gains(view: View) -> dict[Action, int] | None:
    """Once a stock is gone every card is known: what each card gains with perfect play, best first.

    None in any other position, and where the hands are too long to solve.
    """
    rules, seat = view.rules, view.seat
    if (
        not rules.stock
        or view.stock_size
        or (values := solve_position(view.sample(seed=0), _MOST_NODES)) is None
    ):
        return None
    taken, gains = sum(trick.points for trick in view.tricks if trick.winner == seat), {}
    for card in sorted(values, key=lambda card: (-values[card], card.rank)):
        points = [taken + values[card] if each == seat else None for each in range(2)]
        score = score_deal(
            bidder=None, meld=[meld.total for meld in view.melds], trick_points=points, rules=rules
        )
        gains[Action(f"play {card}")] = score.points[seat] - score.points[1 - seat]
    return gains
