"""Data frames and their columns as arrays: a frame is read by rows, and a null is a missing value."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.errors import PinochleError
from .._support.frames import is_column, is_frame

_NULL_TYPES = ("NoneType", "NAType", "NaTType")


def check_complete(values: object, name: str) -> None:
    """Refuse a null in a frame or a column. NumPy would show it as NaN, or as the None of no trump."""
    if not is_frame(values) and not is_column(values):
        return
    nulls = np.argwhere(_nulls(np.asarray(values)))
    if nulls.size:
        mend = "write 'none' for no trump, or " * (name == "trump")
        why = f"row {nulls[0, 0]}: a value is missing from {name}; {mend}fill or drop the nulls first"
        raise PinochleError(why, code="missing", field=name)


def _nulls(array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.dtype.kind == "f":
        return np.asarray(np.isnan(array))
    if array.dtype.kind != "O" or set(map(type, array.flat)) == {str}:
        return np.zeros(0, bool)
    return np.array([_is_null(item) for item in array.flat], bool).reshape(array.shape)


def _is_null(item: object) -> bool:
    return type(item).__name__ in _NULL_TYPES or (isinstance(item, float) and item != item)


def by_rows(frame: object, name: str) -> NDArray[Any]:
    """A frame as an array. A frame of one column is that column, so that its rows pair with another's."""
    check_complete(frame, name)
    array = np.asarray(frame)
    return array[:, 0] if array.shape[1:] == (1,) else array
