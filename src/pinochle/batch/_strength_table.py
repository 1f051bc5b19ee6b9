"""The result of `batch.hand_strength`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._support.schemas import as_result


@dataclass(frozen=True, eq=False)
class StrengthTable:
    """What each of many hands makes as the bidder's, with each suit as trump.

    Attributes:
        total: The side's mean of meld and trick points, in the shape (..., 4).
        error: The standard error of each total.
        samples: The deals that were played for each hand, in each suit.
        seed: Repeats the run, even if it was given none.

    >>> table = pn.batch.hand_strength(pn.batch.deal(3, seed=1).hands[:, 0], 50, seed=1)
    >>> table.total.shape, table.samples
    ((3, 4), 50)
    """

    total: NDArray[np.float64]
    error: NDArray[np.float64]
    samples: int
    seed: int

    __get_pydantic_core_schema__ = as_result(
        lambda _: {"total": list, "error": list, "samples": int, "seed": int}
    )

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types. JSON has no infinity, so the error of one sample is None.

        >>> fields = pn.batch.hand_strength(pn.batch.deal(3, seed=1).hands[:, 0], 50, seed=1).to_dict()
        >>> list(fields), len(fields["total"])
        (['total', 'error', 'samples', 'seed'], 3)
        """
        error = self.error if self.samples > 1 else np.full(self.error.shape, None)
        return vars(self) | {"total": self.total.tolist(), "error": error.tolist()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, StrengthTable):
            return NotImplemented
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))
