"""Playing deals by the million, and keeping only their summary."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial

from ..._core import Counts, count_deals, count_played
from ..._players.builtin import Player
from ..._players.run_setup import RunSetup
from ..._players.seating import resolve_players
from ..._ruleset import DEFAULT_RULES, RulesLike, resolve_rules
from ..._runs.progress import ProgressLike
from ..._runs.runner import Runner
from ..._support.checks import MAX_TRIALS, resolve_seed, whole
from .summary import Summary, summarise


def simulate(
    n: int,
    *,
    players: Player | Iterable[Player] | None = None,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: ProgressLike = True,
) -> Summary:
    """Play many deals among computer players, in constant memory, and summarise them.

    Args:
        n: How many. They are the deals of `batch.play` with the same seed.
        players: One for all seats, or one for each. By default `LearnedPlayer`. Your own players act on
            this thread, in the order of the deals, unless there is an `executor`.
        rules: A `Rules`, a preset's name or a rule file's `Path`.
        seed: The same seed gives the same result. None takes a fresh one.
        threads: How many to use; by default every core. It never changes a result.
        executor: A `concurrent.futures.Executor` to run on, in place of the threads.
        progress: True for a bar on a terminal during a long run; False; or a function of `(done, total)`.

    >>> summary = pn.simulate(10_000, rules="double-deck", seed=1)
    >>> 0.5 < summary.made_rate < 1
    True
    """
    n, rules = whole("n", n, 1, MAX_TRIALS), resolve_rules(rules)
    setup, counts = RunSetup(rules, resolve_players(players, rules), resolve_seed(seed)), Counts()
    with Runner("Simulating", threads, executor, progress) as runner:
        task = partial(_count, setup)
        runner.run(task, range(n), counts.merge, least=setup.least_deals, threadsafe=setup.threadsafe)
    return summarise(counts, setup)


def _count(setup: RunSetup, deals: range) -> Counts:
    if seating := setup.seating():
        return count_deals(seating, setup.seed, deals.start, len(deals))
    counts = Counts()
    for number in deals:
        count_played(counts, setup.play(number))
    return counts
