"""Flat columns, which every library of data frames takes."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._support.errors import PinochleError, quote
from . import _checks as checks
from ._strength import StrengthTable


def columns(rows: NDArray[np.void] | StrengthTable | Mapping[str, ArrayLike]) -> dict[str, NDArray[Any]]:
    """Arrays of one axis by name, for `pandas.DataFrame` or `polars.DataFrame`.

    A field with a figure for each seat or suit becomes a column for each: `points_0`, `points_1` and so on.

    Args:
        rows: The structured array of `play`, the table of `hand_strength`, or a mapping from names to
            arrays of one length.

    >>> list(pn.batch.columns(pn.batch.play(10, rules="cutthroat", seed=1)))[:4]
    ['points_0', 'points_1', 'points_2', 'meld_0']
    """
    fields = _fields_of(rows)
    lengths = {name: len(array) if array.ndim else None for name, array in fields.items()}
    if None in lengths.values() or len(set(lengths.values())) > 1:
        why = f"the arrays must have one length, got {quote(lengths)}"
        raise PinochleError(why, code="wrong_count", field="rows")
    flat: dict[str, NDArray[Any]] = {}
    for name, array in fields.items():
        for place in np.ndindex(array.shape[1:]):
            heading = "_".join(map(str, (name, *place)))
            if heading in flat:
                why = f"two columns would have the name {quote(heading)}"
                raise PinochleError(why, code="ambiguous", field="rows")
            flat[heading] = array[:, *place].copy()
    return flat


def _fields_of(rows: object) -> dict[str, NDArray[Any]]:
    """Rows of any shape are taken in NumPy's order, with the last axis changing fastest."""
    if isinstance(rows, StrengthTable):
        return {"total": rows.total.reshape(-1, 4), "error": rows.error.reshape(-1, 4)}
    if isinstance(rows, Mapping):
        return {str(name): checks.as_array(values, str(name)) for name, values in rows.items()}
    if isinstance(rows, np.ndarray | np.void) and rows.dtype.names:
        listed = np.ravel(rows)
        return {name: checks.as_array(listed[name], name) for name in rows.dtype.names}
    raise TypeError(
        f"expected the rows of batch.play, a StrengthTable or a mapping of arrays, got {quote(rows)}"
    )
