"""Arrays of deals."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NotRequired

import numpy as np
from numpy.typing import NDArray

from .._core import deal_rows
from .._ruleset import DEFAULT_RULES, RulesLike, resolve_rules
from .._support.checks import MAX_TRIALS, resolve_seed, whole
from .._support.errors import about
from . import _checks as checks
from ._arrays import Arrays
from ._packing import words_for
from ._tasks import first_bad_row

_DEALS_A_TASK = 1 << 14


@dataclass(frozen=True, eq=False)
class Dealt(Arrays):
    """Packed deals: `hands` has the shape (n, players, 4), and `widow` (n, 4), or 8 in place of 4.

    In a game with a stock, `stock` has its cards from the top, as suit * 6 + rank. Otherwise it is None.

    >>> dealt = pn.batch.deal(10, rules="two-handed", seed=1)
    >>> dealt.hands.shape, dealt.stock.shape
    ((10, 2, 4), (10, 24))
    """

    hands: NDArray[np.uint32]
    widow: NDArray[np.uint32]
    stock: NDArray[np.uint8] | None = None

    @classmethod
    def _dict_types(cls) -> dict[str, object]:
        return {
            "hands": list[list[list[int]]],
            "widow": list[list[int]],
            "stock": NotRequired[list[list[int]]],
        }


def deal(
    n: int,
    *,
    first: int = 0,
    rules: RulesLike = DEFAULT_RULES,
    seed: int | None = None,
    threads: int | None = None,
) -> Dealt:
    """`n` uniformly random deals, from number `first` on. Each depends only on the seed and its number.

    Args:
        n: How many deals.
        first: The number of the first, so that a long run can be taken in parts.
        rules: The rule set.
        seed: Fixes the cards. By default they differ in every call.
        threads: How many share the work. By default, one for each core.

    >>> pn.batch.deal(1000, seed=1).hands.shape
    (1000, 5, 4)
    """
    rules, key = resolve_rules(rules), resolve_seed(seed)
    n, first = whole("n", n, 0, MAX_TRIALS), whole("first", first, 0, MAX_TRIALS)
    words = words_for(rules)
    with about("n"):
        checks.check_fits((n,), 4 * words * (rules.players + 1) + rules.stock)
    hands, widow = (
        checks.allocate((n, rules.players, words), np.uint32),
        checks.allocate((n, words), np.uint32),
    )
    stock = checks.allocate((n, rules.stock), np.uint8)

    def task(part: slice) -> int:
        deal_rows(rules, key, first + part.start, hands[part], widow[part], stock[part])
        return -1

    first_bad_row(task, n, threads, _DEALS_A_TASK)
    return Dealt(hands, widow, stock if rules.stock else None)
