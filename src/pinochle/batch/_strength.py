"""The strength of many hands.

Trial n is sample n % samples of hand n // samples. Work is shared out by trials and not by hands, so
that no vector lane is left idle, and a few hands with many samples still fill every thread.
"""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._analysis.strength import sampling
from .._analysis.strength.question import lineup_for, view_of_hand
from .._core import first_undealt, sum_totals, unpack_rows
from .._players.builtin import Player
from .._players.run_setup import RunSetup
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._ruleset.bids import check_has_contract
from .._runs.estimate import Estimate, estimate_from_sums
from .._runs.progress import ProgressLike
from .._runs.runner import Runner
from .._support.checks import MAX_TRIALS, whole
from .._support.errors import PinochleError, RulesError, in_item
from . import _checks as checks
from ._arrays import Arrays
from ._packing import HandsLike, as_packed, refuse_hand

_Sums = tuple[range, NDArray[np.uint64]]


@dataclass(frozen=True, eq=False)
class StrengthTable(Arrays):
    """What each of many hands makes as the bidder's, with each suit as trump.

    Attributes:
        total: The side's mean of meld and trick points, in the shape (..., 4).
        error: The standard error of each total.
        samples: The deals that were played for each hand, in each suit.
        seed: Repeats the run, even if it was given none.

    >>> table = pn.batch.hand_strength(pn.batch.deal(3, seed=1).hands[:, 0], 50, seed=1)
    >>> table.total.shape, table.samples
    ((3, 4), 50)
    """

    total: NDArray[np.float64]
    error: NDArray[np.float64]
    samples: int
    seed: int


def hand_strength(
    packed: HandsLike,
    samples: int = 500,
    *,
    players: Player | Iterable[Player] | None = None,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: ProgressLike = True,
) -> StrengthTable:
    """Each hand's total with each suit as trump, exactly as `pinochle.hand_strength` gives it with that seed.

    Args:
        packed: Hands as they were dealt, in the shape (..., 4), or as text.
        samples: Deals to play for each hand, in each suit.
        players: The model of the table: one for all seats, or one for each. By default
            `LearnedPlayer(quick=True)`.
        rules: The rule set.

    `seed`, `threads`, `executor` and `progress` are as for `simulate`. Progress counts samples.

    >>> hands = pn.batch.deal(4, seed=1).hands[:, 0]
    >>> table = pn.batch.hand_strength(hands, 200, seed=1)
    >>> single = pn.hand_strength(pn.batch.unpack(hands[2]), 200, seed=1)
    >>> table.total.shape, float(table.total[2, 0]) == single["S"].total.mean
    ((4, 4), True)
    """
    rules, samples = resolve_rules(rules), whole("samples", samples, 1, MAX_TRIALS)
    check_has_contract(rules)
    setup = lineup_for(players, rules, seed)
    array = as_packed(packed)
    hands = _dealt_hands(array, rules)
    if len(hands) * samples > MAX_TRIALS:
        why = f"{len(hands):,} hands with {samples:,} samples each make more than {MAX_TRIALS:,} in all"
        raise PinochleError(why, code="too_large", field="samples")
    figures = _Figures(array.shape[:-1], samples)
    with Runner("Sampling", threads, executor, progress) as runner:
        run = _run_compiled if setup.models() else _run_refereed
        run(runner, setup, hands, figures)
    return StrengthTable(figures.total, figures.error, samples, setup.seed)


def _dealt_hands(array: NDArray[Any], rules: Rules) -> NDArray[np.uint32]:
    """A checked copy, in rows."""
    hands = checks.as_rows(array, np.uint32, array.shape[-1]).copy()
    bad = first_undealt(rules, hands, hands.shape[1])
    if bad >= 0:
        try:
            for hand in unpack_rows(hands[bad], hands.shape[1]):
                view_of_hand(hand, rules)
        except RulesError as cause:
            raise in_item(cause, checks.row_name(bad, array.shape[:-1]), "packed") from None
        refuse_hand(array, bad, rules)
    return hands


class _Figures:
    """Fills the arrays of totals and errors from the tasks' results, which must come in order."""

    def __init__(self, shape: checks.Shape, samples: int) -> None:
        self.total, self.error = (checks.allocate((*shape, 4), np.float64) for _ in range(2))
        self.samples = samples
        self._filled = 0
        self._unfinished: NDArray[np.object_] | int = 0

    def add_estimates(self, estimates: list[Estimate]) -> None:
        """Write the estimates of the next hands, four to a hand."""
        place = slice(self._filled, self._filled + len(estimates))
        self.total.flat[place] = [each.mean for each in estimates]
        self.error.flat[place] = [each.error for each in estimates]
        self._filled = place.stop

    def add_sums(self, result: _Sums) -> None:
        """The first hand may have been begun by the task before, and the last may be left unfinished."""
        trials, words = result
        sums = words.astype(object)  # Python's integers, as the squares can pass 64 bits.
        sums[0] += self._unfinished
        self._unfinished = 0
        if trials.stop % self.samples:
            sums, self._unfinished = sums[:-1], sums[-1]
        self.add_estimates(
            [
                estimate_from_sums(self.samples, total, low + (high << 64))
                for total, low, high in sums.reshape(-1, 3).tolist()
            ]
        )


def _run_compiled(runner: Runner, setup: RunSetup, hands: NDArray[np.uint32], figures: _Figures) -> None:
    samples = figures.samples

    def touched(trials: range) -> NDArray[np.uint32]:
        return hands[trials[0] // samples : trials[-1] // samples + 1]

    task, trials = partial(_sum, setup, samples), range(len(hands) * samples)
    runner.run(task, trials, figures.add_sums, least=sampling.SAMPLES_A_TASK, input_of=touched)


def _sum(setup: RunSetup, samples: int, trials: range, hands: NDArray[np.uint32]) -> _Sums:
    words, seating = hands.shape[1], setup.seating(plays_on=True)
    assert seating is not None
    view = view_of_hand(unpack_rows(hands[0], words)[0], setup.rules)
    sums = np.zeros((len(hands), 4, 3), np.uint64)
    sum_totals(view, seating, hands, words, samples, setup.seed, trials.start, len(trials), sums)
    return trials, sums


def _run_refereed(runner: Runner, setup: RunSetup, hands: NDArray[np.uint32], figures: _Figures) -> None:
    """Among players that act through Python, a task rates each hand whose first trial it has."""
    samples = figures.samples

    def begun(trials: range) -> NDArray[np.uint32]:
        first, stop = ((trial + samples - 1) // samples for trial in (trials.start, trials.stop))
        return hands[first:stop]

    task, trials = partial(_rate, setup, samples), range(len(hands) * samples)
    runner.run(
        task, trials, figures.add_estimates, least=samples, threadsafe=setup.threadsafe, input_of=begun
    )


def _rate(setup: RunSetup, samples: int, trials: range, hands: NDArray[np.uint32]) -> list[Estimate]:
    rate = partial(sampling.hand_strength, players=setup.players, rules=setup.rules, seed=setup.seed)
    return [
        suit.total
        for hand in unpack_rows(hands, hands.shape[1])
        for suit in rate(hand, samples, threads=1, progress=False).values()
    ]
