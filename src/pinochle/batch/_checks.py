"""Turns what callers pass to `pinochle.batch` into the contiguous arrays that the core takes."""

from __future__ import annotations

import math
import sys
from collections import deque
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._core import resolve_trump
from .._support.errors import NotationError, PinochleError, in_item, quote
from .._support.frames import is_frame
from .._support.machine import usable_memory
from ._frames import by_rows, check_complete

Shape = tuple[int, ...]

MAX_AXES = 64  # NumPy's own limit. It also ends the descent into a list that holds itself.

_NESTS = (list, tuple, deque)


def check_fits(shape: Shape, row_bytes: int) -> None:
    """Refuse an array larger than the memory. The system might allocate it, and later kill the process."""
    size = math.prod(shape) * row_bytes
    if size > usable_memory():
        raise PinochleError(
            f"an array of shape {shape} needs {size / 2**30:,.1f} GiB, more than the "
            f"{usable_memory() / 2**30:,.1f} GiB of memory that this process may use: "
            "work through it in parts",
            code="too_large",
        )


def allocate(shape: Shape, dtype: DTypeLike) -> NDArray[Any]:
    """An empty array, or a clear refusal."""
    check_fits(shape, np.dtype(dtype).itemsize)
    try:
        return np.empty(shape, dtype)
    except (MemoryError, ValueError) as cause:
        raise PinochleError(f"cannot make an array of shape {shape}: {cause}", code="too_large") from None


def check_unmasked(values: object, name: str) -> None:
    """Refuse masked entries, in an array or at any depth of a list. NumPy would read what lies under them."""
    # NumPy loads its masked arrays on first use, and until then there can be none.
    if type(values) is np.ndarray or "numpy.ma" not in sys.modules:
        return
    lists: list[Sequence[object]] = [[values]]
    for _ in range(MAX_AXES):
        kinds = set(map(type, chain.from_iterable(lists)))
        if any(issubclass(kind, np.ma.MaskedArray) for kind in kinds) and any(
            map(_is_masked, chain.from_iterable(lists))
        ):
            why = f"{name} has masked entries: fill or drop them first"
            raise PinochleError(why, code="missing", field=name)
        if not any(issubclass(kind, _NESTS) for kind in kinds):
            return
        lists = list(
            {id(item): item for item in chain.from_iterable(lists) if isinstance(item, _NESTS)}.values()
        )


def _is_masked(value: object) -> bool:
    return isinstance(value, np.ma.MaskedArray) and value.dtype.names is None and np.ma.is_masked(value)


def as_array(values: object, name: str, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """The values as a plain array. It is a view of its own, so no other thread can change its shape."""
    check_unmasked(values, name)
    try:
        array = np.asanyarray(values, dtype)
    except (ValueError, RuntimeError) as cause:
        why = f"{name} must be a regular array: {cause}"
        raise PinochleError(why, code="wrong_count", field=name) from None
    if array is not values:
        check_unmasked(array, name)
    return array.view(np.ndarray)


def entries(array: NDArray[Any]) -> list[Any]:
    """The entries of an array of text or objects, row by row. NumPy's byte strings are read as UTF-8."""
    check_fits(array.shape, 24)
    items: list[Any] = array.ravel().tolist()
    return [item.decode(errors="replace") for item in items] if array.dtype.kind == "S" else items


def integers(values: object, name: str, tail: Shape) -> NDArray[Any]:
    """The values as an array of whole numbers whose shape ends in `tail`."""
    check_complete(values, name)
    array = as_array(values, name)
    if array.size == 0 and not isinstance(values, np.ndarray):
        array = array.astype(np.uint8).reshape((0, *tail) if array.ndim == 1 else array.shape)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be an array of whole numbers, got {array.dtype}: {quote(values)}")
    if array.shape[max(array.ndim - len(tail), 0) :] != tail:
        why = f"{name} must have the shape (..., {', '.join(map(str, tail))}), got {array.shape}"
        raise PinochleError(why, code="wrong_count", field=name)
    return array


def packed_words(values: object) -> NDArray[Any]:
    """The values as an array of whole numbers whose shape ends in 4 or 8."""
    array = as_array(values, "packed")
    return integers(array, "packed", (8,)) if array.shape[-1:] == (8,) else integers(values, "packed", (4,))


def as_rows(array: NDArray[Any], dtype: type[np.unsignedinteger[Any]], width: int) -> NDArray[Any]:
    """Contiguous rows of `dtype`. A value that does not fit becomes the maximum, so later checks fail."""
    if array.dtype != dtype or not (array.flags.c_contiguous and array.flags.aligned):
        copy = allocate(array.shape, dtype)
        np.copyto(copy, array, casting="unsafe")
        if not np.can_cast(array.dtype, dtype):
            copy[copy != array] = np.iinfo(dtype).max
        array = copy
    return array.reshape(array.size // width, width)


def row_name(row: int, shape: Shape) -> str:
    """A row's place in an array with this shape of rows, as one would index it."""
    place = tuple(map(int, np.unravel_index(row, shape))) if len(shape) > 1 else row
    return f"row {place}"


def changed(row: int, shape: Shape) -> PinochleError:
    """The error for a row that failed its check, and passed when it was read again to say why."""
    return PinochleError(f"{row_name(row, shape)}: the array was changed by another thread during the call")


def trump_numbers(trump: object) -> NDArray[np.int8]:
    """One trump or an array of them, as numbers from -1 to 3."""
    if isinstance(trump, str | bytes) or not hasattr(trump, "__len__"):
        return np.array(_trump_number(trump), np.int8)
    if is_frame(trump):
        trump = by_rows(trump, "trump")
    for column in trump if isinstance(trump, _NESTS) else [trump]:
        check_complete(column, "trump")
    array = as_array(trump, "trump", None if hasattr(trump, "dtype") else object)
    numbers = allocate(array.shape, np.int8)
    if array.dtype.kind in "iu":
        # The copy is what is checked and used, as another thread may write to the original at any time.
        np.clip(array, -2 if array.dtype.kind == "i" else 0, 4, out=numbers, casting="unsafe")
        if numbers.size and not -1 <= numbers.min() <= numbers.max() <= 3:
            row = int(np.flatnonzero((numbers < -1) | (numbers > 3))[0])
            if -1 <= (suit := int(array.flat[row])) <= 3:
                raise changed(row, array.shape)
            raise NotationError(
                f"{row_name(row, array.shape)}: trump must be 0 to 3, or -1 for none, got {suit}",
                field="trump",
            )
        return numbers
    for row, suit in enumerate(entries(array) if array.dtype.kind == "S" else array.flat):
        try:
            numbers.flat[row] = _trump_number(suit)
        except (PinochleError, TypeError) as cause:
            raise in_item(cause, row_name(row, array.shape)) from None
    return numbers


def _trump_number(trump: object) -> int:
    if isinstance(trump, np.ndarray):
        check_unmasked(trump, "trump")
    suit = resolve_trump(trump)
    return -1 if suit is None else suit.value


def broadcast(rows: NDArray[Any], trumps: NDArray[np.int8]) -> tuple[NDArray[Any], NDArray[np.int8]]:
    """The rows and a contiguous trump for each, by NumPy's rule for shapes."""
    try:
        shape = np.broadcast_shapes(rows.shape[:-1], trumps.shape)
        rows = np.broadcast_to(rows, (*shape, rows.shape[-1]))
    except (ValueError, RuntimeError):
        why = f"trump has the shape {trumps.shape}, which does not fit rows of the shape {rows.shape[:-1]}"
        raise PinochleError(why, code="wrong_count", field="trump") from None
    each = allocate(shape, np.int8)
    each[...] = trumps
    return rows, each.reshape(-1)
