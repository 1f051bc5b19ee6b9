"""Turns what callers pass to `pinochle.batch` into the contiguous arrays that the core takes."""

from __future__ import annotations

import contextlib
import math
import os
import sys
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _core
from .._support.errors import NotationError, PinochleError, quote

Shape = tuple[int, ...]


def check_fits(shape: Shape, row_bytes: int) -> None:
    """Refuse an array larger than this machine's memory, which the system might grant and then kill for."""
    memory = sys.maxsize
    with contextlib.suppress(AttributeError, ValueError, OSError):
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    size = math.prod(shape) * row_bytes
    if size > memory:
        raise PinochleError(
            f"an array of shape {shape} needs {size / 2**30:,.1f} GiB, more than this machine's memory: "
            "work through it in parts"
        )


def allocate(shape: Shape, dtype: DTypeLike) -> NDArray[Any]:
    """An empty array, or a clear refusal."""
    check_fits(shape, np.dtype(dtype).itemsize)
    try:
        return np.empty(shape, dtype)
    except (MemoryError, ValueError) as cause:
        raise PinochleError(f"cannot make an array of shape {shape}: {cause}") from None


def integers(values: object, name: str, tail: Shape) -> NDArray[Any]:
    """The values as an array of whole numbers whose shape ends in `tail`."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise PinochleError(f"{name} has masked entries: fill or drop them first")
    try:
        array = np.asarray(values)
    except ValueError as cause:
        raise PinochleError(f"{name} must be a regular array: {cause}") from None
    if array.size == 0 and not isinstance(values, np.ndarray):
        array = array.astype(np.uint8).reshape((0, *tail) if array.ndim == 1 else array.shape)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be an array of whole numbers, got {array.dtype}: {quote(values)}")
    if array.shape[max(array.ndim - len(tail), 0) :] != tail:
        raise PinochleError(
            f"{name} must have the shape (..., {', '.join(map(str, tail))}), got {array.shape}"
        )
    return array


def as_rows(array: NDArray[Any], dtype: type[np.unsignedinteger[Any]], width: int) -> NDArray[Any]:
    """Contiguous rows of `dtype`. A value that does not fit becomes its largest, which no check passes."""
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


def trump_numbers(trump: object) -> NDArray[np.int8]:
    """One trump or an array of them, as numbers from -1 to 3."""
    if isinstance(trump, str | bytes) or not hasattr(trump, "__len__"):
        return np.array(_trump_number(trump), np.int8)
    try:
        array = np.asarray(trump, dtype=None if hasattr(trump, "dtype") else object)
    except ValueError as cause:
        raise PinochleError(f"trump must be a regular array: {cause}") from None
    numbers = allocate(array.shape, np.int8)
    if array.dtype.kind in "iu":
        if array.size and not -1 <= int(array.min()) <= int(array.max()) <= 3:
            row = int(np.flatnonzero((array < -1) | (array > 3))[0])
            raise NotationError(
                f"{row_name(row, array.shape)}: trump must be 0 to 3, or -1 for none, got {array.flat[row]}"
            )
        numbers[...] = array
        return numbers
    for row, suit in enumerate(array.flat):
        try:
            numbers.flat[row] = _trump_number(suit)
        except (PinochleError, TypeError) as cause:
            raise type(cause)(f"{row_name(row, array.shape)}: {cause}") from None
    return numbers


def _trump_number(trump: object) -> int:
    suit = _core.resolve_trump(trump)
    return -1 if suit is None else suit.value


def broadcast(rows: NDArray[Any], trumps: NDArray[np.int8]) -> tuple[NDArray[Any], NDArray[np.int8]]:
    """The rows and a contiguous trump for each, by NumPy's rule for shapes."""
    try:
        shape = np.broadcast_shapes(rows.shape[:-1], trumps.shape)
        rows = np.broadcast_to(rows, (*shape, rows.shape[-1]))
    except (ValueError, RuntimeError):
        raise PinochleError(
            f"trump has the shape {trumps.shape}, which does not fit rows of the shape {rows.shape[:-1]}"
        ) from None
    each = allocate(shape, np.int8)
    each[...] = trumps
    return rows, each.reshape(-1)
