"""The meld of arrays of hands, and the winners of arrays of tricks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._cards.types import TrumpLike
from .._core import meld_at_once, meld_rows, winner_rows
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.errors import NotationError, PinochleError, quote
from . import _checks as checks
from ._packing import as_packed, refuse_hand
from ._tasks import first_bad_row

_Trumps: TypeAlias = TrumpLike | Sequence[TrumpLike] | ArrayLike

_NUMPY = np.ndarray, np.empty, np.dtype(np.uint32), np.dtype(np.int32)


def meld_points(
    packed: ArrayLike,
    trump: _Trumps,
    out: NDArray[np.int32] | None = None,
    *,
    rules: RulesLike = DEFAULT_RULES,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """Each packed hand's meld, of shape (...).

    Args:
        packed: Hands in the shape (..., 4) or (..., 8), or as text.
        trump: A suit, None, or an array of them that broadcasts, with 0 to 3 for suits and -1 for none.
        out: An `int32` array for the result. After an error about a row, it holds nothing of use.
        rules: The rule set.
        threads: How many share the work. By default, one for each core.

    >>> pn.batch.meld_points(["KH QH", "QS JD"], "H").tolist()
    [4, 4]
    """
    if (points := meld_at_once(_NUMPY, packed, trump, out, rules, threads, False)) is not None:
        return points
    array, trumps = as_packed(packed), checks.trump_numbers(trump)
    if trumps.ndim == 0:
        return _score(array, lambda _: int(trumps), array.shape[:-1], out, resolve_rules(rules), threads)
    array, each = checks.broadcast(array, trumps)
    return _score(array, each.__getitem__, array.shape[:-1], out, resolve_rules(rules), threads)


def meld_points_by_trump(
    packed: ArrayLike,
    out: NDArray[np.int32] | None = None,
    *,
    rules: RulesLike = DEFAULT_RULES,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """Each packed hand's meld with each suit as trump, of shape (..., 4).

    Args:
        packed: Hands in the shape (..., 4) or (..., 8), or as text.
        out: An `int32` array for the result.
        rules: The rule set.
        threads: How many share the work. By default, one for each core.

    >>> pn.batch.meld_points_by_trump("KH QH").tolist()
    [2, 4, 2, 2]
    """
    if (points := meld_at_once(_NUMPY, packed, None, out, rules, threads, True)) is not None:
        return points
    array = as_packed(packed)
    return _score(array, lambda _: None, (*array.shape[:-1], 4), out, resolve_rules(rules), threads)


def trick_winners(cards: ArrayLike, trump: _Trumps, *, threads: int | None = None) -> NDArray[np.int32]:
    """The position of each trick's winning card.

    Args:
        cards: Each trick in the order of play, in the shape (..., players), as suit * 6 + rank.
        trump: A suit, None, or an array of them that broadcasts.
        threads: How many share the work. By default, one for each core.

    >>> pn.batch.trick_winners([[9, 11, 1], [9, 11, 7]], "S").tolist()
    [2, 1]
    """
    array = checks.integers(cards, "cards", ())
    if array.shape == (0,):
        array = array.reshape(0, 1)
    if array.ndim == 0 or array.shape[-1] == 0:
        why = f"cards must have the shape (..., players), got {array.shape}"
        raise PinochleError(why, code="wrong_count", field="cards")
    array, trumps = checks.broadcast(array, checks.trump_numbers(trump))
    shape, width = array.shape[:-1], array.shape[-1]
    rows, out = checks.as_rows(array, np.uint8, width), checks.allocate(trumps.shape, np.int32)
    bad = first_bad_row(
        lambda part: winner_rows(rows[part], width, trumps[part], out[part]), len(rows), threads
    )
    if bad >= 0:
        trick = array[np.unravel_index(bad, shape)].copy()
        if winner_rows(checks.as_rows(trick, np.uint8, width), width, trumps[:1], out[:1]) < 0:
            raise checks.changed(bad, shape)
        raise NotationError(
            f"{checks.row_name(bad, shape)}: a trick's cards are 0 to 23, at most six of each, "
            f"got {quote(trick.tolist())}",
            field="cards",
        )
    return out.reshape(shape)


def _score(
    array: NDArray[Any],
    trump_of: Callable[[slice], int | NDArray[np.int8] | None],
    shape: checks.Shape,
    out: NDArray[np.int32] | None,
    rules: Rules,
    threads: int | None,
) -> NDArray[np.int32]:
    if out is not None:
        _check_out(out, shape)
    rows = checks.as_rows(array, np.uint32, array.shape[-1])
    direct = (
        out is not None
        and out.flags.c_contiguous
        and out.flags.aligned
        and not np.may_share_memory(out, rows)
    )
    result = np.asarray(out) if direct else checks.allocate(shape, np.int32)
    target = result.reshape(len(rows), 4 if len(shape) == array.ndim else 1)
    bad = first_bad_row(
        lambda part: meld_rows(rules, rows[part], rows.shape[1], trump_of(part), target[part]),
        len(rows),
        threads,
    )
    if bad >= 0:
        refuse_hand(array, bad, rules)
    if out is not None and not direct:
        out[...] = result
    return result if out is None else out


def _check_out(out: object, shape: checks.Shape) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.int32:
        raise TypeError(f"out must be an array of int32, got {getattr(out, 'dtype', None) or quote(out)}")
    if out.shape != shape:
        why = f"out must have the shape {shape}, got {out.shape}"
        raise PinochleError(why, code="wrong_count", field="out")
    if not out.flags.writeable:
        raise PinochleError("out is read-only", field="out")
    checks.check_unmasked(out, "out")
