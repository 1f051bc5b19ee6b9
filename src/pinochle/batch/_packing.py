"""Between packed hands, `Hand`s and counts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn, TypeAlias, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._cards.types import HandLike
from .._core import Hand, count_rows, hand_in_deck, pack_hands, pack_rows, unpack_rows
from .._ruleset import DEFAULT_RULES, Rules, RulesLike, resolve_rules
from .._support.checks import resolve_threads
from .._support.errors import NotationError, RulesError, about, in_item, quote
from .._support.frames import is_frame
from . import _checks as checks
from ._frames import by_rows, check_complete
from ._tasks import first_bad_row

_Unpacked: TypeAlias = "Hand | list[_Unpacked]"
HandsLike: TypeAlias = ArrayLike | Hand | Sequence["HandsLike"]

_TEXT_KINDS = "OSTU"  # NumPy's letters for objects and its three types of string
_MOST_WORDS = 8


# This overload is separate so that a type checker accepts a list that mixes text and `Hand`s.
@overload
def pack(
    hands: Iterable[HandLike], *, rules: RulesLike = DEFAULT_RULES, threads: int | None = None
) -> NDArray[np.uint32]: ...
@overload
def pack(
    hands: _Unpacked | ArrayLike, *, rules: RulesLike = DEFAULT_RULES, threads: int | None = None
) -> NDArray[np.uint32]: ...
def pack(
    hands: object, *, rules: RulesLike = DEFAULT_RULES, threads: int | None = None
) -> NDArray[np.uint32]:
    """Packed hands, of shape (..., 4).

    Args:
        hands: A hand, an iterable of hands, or counts of shape (..., 4, 6). A data frame has a hand in
            each row: in one column, or with a card in each cell.
        rules: Only decides the number of words, which is eight if they have more than four copies.
        threads: How many share the work. By default, one for each core.

    >>> pn.batch.pack(["KH QH", "AS"]).shape, pn.batch.pack("AS", rules="triple-deck").shape
    ((2, 4), (8,))
    """
    resolve_threads(threads)
    words = words_for(resolve_rules(rules))
    if isinstance(hands, str | Hand):
        return _pack_hands([hands], (), words)
    if is_frame(hands):
        return _pack_frame(by_rows(hands, "hands"), words)
    check_complete(hands, "hands")
    if isinstance(hands, np.ndarray):
        if hands.dtype.kind in _TEXT_KINDS:
            array = checks.as_array(hands, "hands")
            return _pack_hands(checks.entries(array), array.shape, words)
        return _pack_counts(hands, words, threads)
    if isinstance(hands, bytes | Mapping) or not isinstance(hands, Iterable):
        raise TypeError(f"expected hands, or counts of shape (..., 4, 6), got {quote(hands)}")
    items = list(hands)
    if _holds_numbers(items):
        return _pack_counts(items, words, threads)
    # Hands nest as `unpack` gives them; a list of anything else is one hand's cards.
    if isinstance(_first_leaf(items), Hand) and not isinstance(items[0], Hand):
        return _pack_nested(items, words)
    return _pack_hands(items, (len(items),), words)


def unpack(packed: ArrayLike, *, threads: int | None = None) -> _Unpacked:
    """Packed hands as `Hand` objects: one for the shape (4,), a list for (n, 4), and nested lists beyond.

    Args:
        packed: Hands in the shape (..., 4), or (..., 8).
        threads: How many share the work. By default, one for each core.

    >>> pn.batch.unpack(pn.batch.pack(["QH KH", "AS"]))
    [Hand('KH QH'), Hand('AS')]
    """
    resolve_threads(threads)
    array = checks.packed_words(packed)
    checks.check_fits(array.shape[:-1], 64)
    rows = checks.as_rows(array, np.uint32, array.shape[-1])
    hands = unpack_rows(rows, rows.shape[1])
    if len(hands) < len(rows):
        refuse_hand(array, len(hands), None)
    nested = checks.allocate((len(hands),), object)
    for row, hand in enumerate(hands):
        nested[row] = hand
    unpacked: _Unpacked = nested.reshape(array.shape[:-1]).tolist()
    return unpacked


def counts(packed: ArrayLike, *, threads: int | None = None) -> NDArray[np.uint8]:
    """The copies of each card in packed hands, of shape (..., 4, 6): by suit, then by rank.

    Args:
        packed: Hands in the shape (..., 4) or (..., 8), or as text.
        threads: How many share the work. By default, one for each core.

    >>> pn.batch.counts("AS AS JS")[0].tolist()
    [0, 1, 0, 0, 0, 2]
    """
    array = as_packed(packed)
    out = checks.allocate((*array.shape[:-1], 4, 6), np.uint8)
    rows, target = checks.as_rows(array, np.uint32, array.shape[-1]), out.reshape(-1, 24)
    bad = first_bad_row(lambda part: count_rows(rows[part], rows.shape[1], target[part]), len(rows), threads)
    if bad >= 0:
        refuse_hand(array, bad, None)
    return out


def as_packed(hands: HandsLike, field: str = "packed") -> NDArray[Any]:
    """Text is accepted wherever a hand is, so hands that are not yet packed are packed here."""
    with about(field):
        if is_frame(hands):
            rows = by_rows(hands, "hands")
            return (
                _pack_frame(rows, _MOST_WORDS)
                if rows.dtype.kind in _TEXT_KINDS
                else checks.packed_words(rows)
            )
        if hasattr(hands, "__array__"):
            check_complete(hands, "hands")
            hands = checks.as_array(hands, "packed")
        leaf = _first_leaf(hands)
        if isinstance(leaf, str | Hand) or (isinstance(leaf, np.ndarray) and leaf.dtype.kind in _TEXT_KINDS):
            return pack(cast(Any, hands), rules="triple-deck")  # these rules allow the most copies of a card
        return checks.packed_words(hands)


def refuse_hand(array: NDArray[Any], row: int, rules: Rules | None) -> NoReturn:
    """Say why this row is no hand, or none that the rules' deck holds."""
    shape = array.shape[:-1]
    words = array[np.unravel_index(row, shape)].tolist()
    hands = (
        unpack_rows(np.array(words, np.uint32), len(words))
        if all(0 <= word < 2**32 for word in words)
        else []
    )
    if hands and rules is not None:
        try:
            hand_in_deck(hands[0], rules)
        except RulesError as cause:
            raise in_item(cause, checks.row_name(row, shape), "packed") from None
    if hands:
        raise checks.changed(row, shape)
    raise NotationError(f"{checks.row_name(row, shape)}: {malformed_mask(words)}", field="packed")


def malformed_mask(words: list[int]) -> str:
    mask = ", ".join(f"{word:#08x}" for word in words)
    return f"[{mask}] is a malformed mask: each nibble must be 0, 1, 3, 7 or 15, and the top byte 0"


def words_for(rules: Rules) -> int:
    return 4 if rules.copies <= 4 else 8


def _first_leaf(items: object) -> object:
    for _ in range(checks.MAX_AXES):
        if not isinstance(items, list | tuple) or not items:
            break
        items = items[0]
    return items


def _holds_numbers(items: list[Any]) -> bool:
    leaf = _first_leaf(items)
    return isinstance(leaf, int | np.integer) or (isinstance(leaf, np.ndarray) and leaf.dtype.kind in "iu")


def _pack_frame(rows: NDArray[Any], words: int) -> NDArray[np.uint32]:
    if rows.size and rows.dtype.kind not in _TEXT_KINDS:
        raise NotationError(
            "a data frame of numbers does not say which card each counts: give a column of hands as text, "
            f"or counts as an array of shape (..., 4, 6); got a frame of shape {rows.shape}",
            field="hands",
        )
    return _pack_hands(rows.tolist(), rows.shape[:1], words)


def _pack_nested(items: list[Any], words: int) -> NDArray[np.uint32]:
    shape = [len(items)]
    while all(isinstance(item, list | tuple) and len(item) == len(items[0]) for item in items) and items:
        shape.append(len(items[0]))
        items = [inner for item in items for inner in item]
    return _pack_hands(items, tuple(shape), words)


def _pack_hands(hands: list[Any], shape: checks.Shape, words: int) -> NDArray[np.uint32]:
    out = checks.allocate((*shape, words), np.uint32)
    bad, cause = pack_hands(hands, words, out)
    if cause is not None:
        checks.check_unmasked(hands[bad], "hands")
        raise in_item(cause, checks.row_name(bad, shape), "hands")
    return out


def _pack_counts(copies: object, words: int, threads: int | None) -> NDArray[np.uint32]:
    with about("hands"):
        array = checks.integers(copies, "counts", (4, 6))
    out = checks.allocate((*array.shape[:-2], words), np.uint32)
    rows, target = checks.as_rows(array, np.uint8, 24), out.reshape(-1, words)
    bad = first_bad_row(lambda part: pack_rows(rows[part], words, target[part]), len(rows), threads)
    if bad >= 0:
        shape = array.shape[:-2]
        hand = array[np.unravel_index(bad, shape)].copy()
        if pack_rows(checks.as_rows(hand, np.uint8, 24), words, target[:1]) < 0:
            raise checks.changed(bad, shape)
        raise NotationError(
            f"{checks.row_name(bad, shape)}: a hand holds 0 to {min(words, 6)} copies of a card"
            f"{' unless it is packed for rules with more' * (words == 4)}, got {hand.tolist()}",
            code="too_many_copies" if hand.min() >= 0 else None,
            field="hands",
        )
    return out
