"""Playing deals into the rows of a structured array."""

from __future__ import annotations

import math
from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import play_given_rows, play_rows, played_row, row_fields
from .._game.deal import numbered_deal
from .._players.builtin import Player
from .._players.run_setup import RunSetup
from .._players.seating import resolve_players
from .._ruleset import DEFAULT_RULES, RulesLike, resolve_rules
from .._runs.progress import ProgressLike
from .._runs.runner import Runner
from .._support.checks import MAX_TRIALS, resolve_seed, whole
from .._support.errors import PinochleError, about, quote
from . import _checks as checks
from ._given import GivenDeals, given_deals
from ._packing import HandsLike

_Played = tuple[int, NDArray[np.void]]  # the first row's index, and the rows


def play(
    n: int | None = None,
    *,
    first: int = 0,
    hands: HandsLike | None = None,
    widow: HandsLike | None = None,
    stock: ArrayLike | None = None,
    players: Player | Iterable[Player] | None = None,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: ProgressLike = True,
) -> NDArray[np.void]:
    """Play deals, and return a structured array with a row for each.

    A row has the fields of a `DealScore`, with -1 for None and `bidding_side` as a bool for each seat, and
    also `dealer` and `passed_out`.

    Args:
        n: Play the deals of `deal(n, first=first)`.
        first: The number of the first deal. Deal i has seat `i % players` for its dealer.
        hands: In place of `n`: the cards to play, packed, in the shape (..., players, 4).
        widow: With `hands`, each deal's widow, if the rules have one.
        stock: With `hands`, each deal's stock as in a `Dealt`, if the rules have one.
        players: One for all seats, or one for each. By default `LearnedPlayer`.
        rules: The rule set.

    `seed`, `threads`, `executor` and `progress` are as for `simulate`.

    >>> dealt = pn.batch.deal(100, seed=1)
    >>> rows = pn.batch.play(hands=dealt.hands, widow=dealt.widow)
    >>> rows["points"].shape, bool((rows == pn.batch.play(100, seed=1)).all())
    ((100, 5), True)
    """
    rules, first = resolve_rules(rules), whole("first", first, 0, MAX_TRIALS)
    _check_one_source(n, hands, widow is not None or stock is not None)
    given = None if hands is None else given_deals(hands, widow, stock, rules)
    shape = (whole("n", n, 0, MAX_TRIALS),) if given is None else given.shape
    setup = RunSetup(rules, resolve_players(players, rules), resolve_seed(seed))
    with about("n" if given is None else "hands"):
        out = checks.allocate((math.prod(shape),), np.dtype(row_fields(rules)))
    # NumPy copies records field by field, which is many times slower than their bytes.
    target = out.view(np.uint8)

    def collect(played: _Played) -> None:
        start, rows = played
        target[start * out.itemsize :][: rows.nbytes] = rows.view(np.uint8)

    with Runner("Playing", threads, executor, progress) as runner:
        runner.run(
            partial(_play, setup, first),
            range(len(out)),
            collect,
            least=setup.least_deals,
            threadsafe=setup.threadsafe,
            input_of=None if given is None else given.part,
        )
    return out if out.shape == shape else out.reshape(shape)


def _check_one_source(n: object, hands: object, has_other_cards: bool) -> None:
    if hands is not None and n is not None:
        raise PinochleError(f"give n or hands, not both; got n={quote(n)}", code="contradiction", field="n")
    if hands is None and has_other_cards:
        why = "a widow or a stock needs the rest of its deal: give hands= in place of n"
        raise PinochleError(why, code="missing", field="hands")
    if hands is None and n is None:
        raise TypeError("give n, the number of deals to play, or their cards as hands=")


def _play(setup: RunSetup, first: int, part: range, given: GivenDeals | None = None) -> _Played:
    rules, numbers = setup.rules, range(first + part.start, first + part.stop)
    rows = np.empty(len(part), row_fields(rules))
    if not (seating := setup.seating()):
        for row, number in enumerate(numbers):
            deal = numbered_deal(rules, setup.seed, number)
            deal = deal if given is None else given.deal(row, deal.dealer, rules)
            played_row(setup.play_out(deal, number), rows[row : row + 1])
    elif given is None:
        play_rows(seating, setup.seed, numbers.start, rows)
    else:
        bad = play_given_rows(seating, given.piles, given.piles.shape[-1], given.stock, numbers.start, rows)
        if bad >= 0:
            given.deal(bad, 0, rules)
            raise AssertionError("the core refused a deal that the referee accepts")
    return part.start, rows
