"""Playing the same deals under two rule sets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from operator import add
from typing import TypeAlias

from ..._core import Counts, PairedDeals, PairedGames
from ..._players.builtin import Player
from ..._players.run_setup import RunSetup
from ..._players.seating import resolve_players
from ..._ruleset import RulesLike, resolve_rules
from ..._runs.progress import ProgressLike
from ..._runs.runner import Runner
from ..._support.checks import MAX_TRIALS, resolve_seed, whole
from ..._support.frozen import FrozenMap
from .changes import FIGURES, Comparison, change_from
from .summary import summarise

# Games are scored in order on the calling thread, so a worker must send it each of these deals.
DEALS_FOR_GAMES = 2**20

_Part: TypeAlias = tuple[tuple[Counts, Counts], list[tuple[int, ...]], bytes]


def compare_rules(
    first: RulesLike,
    second: RulesLike,
    n: int = 100_000,
    *,
    players: Player | Iterable[Player] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: ProgressLike = True,
) -> Comparison:
    """What a change of rules would do: play the same deals under both, in constant memory.

    Args:
        first: The usual rules: a `Rules`, a preset's name or a rule file's `Path`.
        second: The rules to compare with them. Where the decks and hands are alike, so are the cards.
        n: How many deals. The first million or so are also scored one after another as whole games.

    `players`, `seed`, `threads`, `executor` and `progress` are as for `simulate`.

    >>> usual = pn.Rules.named("double-deck")
    >>> change = pn.compare_rules(usual, usual.replace(target=250), 2000, seed=1)
    >>> change["bid"].difference.mean, change["deals_a_game"].difference.mean < 0
    (0.0, True)
    """
    n, seed = whole("n", n, 1, MAX_TRIALS), resolve_seed(seed)
    players = list(players) if isinstance(players, Iterator) else players
    usual, changed = (
        RunSetup(rules, resolve_players(players, rules), seed)
        for rules in (resolve_rules(first, "first"), resolve_rules(second, "second"))
    )
    counts, moments = (Counts(), Counts()), list[tuple[int, ...]]()
    games = PairedGames(usual.rules, changed.rules)

    def collect(part: _Part) -> None:
        for total, more in zip(counts, part[0], strict=True):
            total.merge(more)
        moments[:] = (
            [tuple(map(add, *pair)) for pair in zip(moments, part[1], strict=True)] if moments else part[1]
        )
        games.score(part[2])

    with Runner("Comparing", threads, executor, progress) as runner:
        task = partial(_play, usual, changed)
        runner.run(task, range(n), collect, least=usual.least_deals, threadsafe=usual.threadsafe)
    one, other = summarise(counts[0], usual), summarise(counts[1], changed)
    # An event too rare to have come up must not get an error of 0, unless the rules changed no deal at all.
    unmet = 2 * ((one.bids, one.by_seat) != (other.bids, other.by_seat))
    changes = {
        name: change_from(sums, unmet=unmet * figure.is_share)
        for (name, figure), sums in zip(FIGURES.items(), moments, strict=False)
    }
    return Comparison(FrozenMap({**changes, "deals_a_game": change_from(*games.result())}), one, other)


def _play(usual: RunSetup, changed: RunSetup, deals: range) -> _Part:
    paired = PairedDeals(
        usual.rules, changed.rules, len(range(deals.start, min(deals.stop, DEALS_FOR_GAMES)))
    )
    if (first := usual.seating()) and (second := changed.seating()):
        paired.play(first, second, usual.seed, deals.start, len(deals))
    else:
        for number in deals:
            paired.add_played(usual.play(number), changed.play(number))
    return paired.result()
