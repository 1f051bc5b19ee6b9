"""The base of results that hold arrays."""

from typing import Any

import numpy as np

from .._support.results import Result


class Arrays(Result):
    """For a dataclass with `eq=False`, since arrays do not compare as one value."""

    @classmethod
    def _dict_types(cls) -> dict[str, object]:
        return {name: int if hint is int else list for name, hint in super()._dict_types().items()}

    def to_dict(self) -> dict[str, object]:
        """The attributes that are not None, as JSON's types. JSON has no infinity, so that becomes None.

        >>> fields = pn.batch.deal(10, seed=1).to_dict()
        >>> list(fields), len(fields["hands"])
        (['hands', 'widow'], 10)
        """
        return {name: _plain(value) for name, value in vars(self).items() if value is not None}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))


def _plain(value: Any) -> object:
    if not isinstance(value, np.ndarray):
        return value
    return (np.where(np.isinf(value), np.array(None), value) if value.dtype.kind == "f" else value).tolist()
