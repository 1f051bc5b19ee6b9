"""What the tables report after each step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Step:
    """A row for each table. The arrays are the caller's to keep or change.

    `seat` is the seat on turn, `observation` what it knows, and `legal` a flag for each action's id.
    `done` marks the tables whose deal has just ended. For those, `points` has each seat's score, and `gain`
    that score less the mean of the seat's opponents'; for the others both are 0. `number` is that of the deal
    now in play, which is already the next one where `done` is set.
    """

    observation: NDArray[np.uint8]
    legal: NDArray[np.bool_]
    seat: NDArray[np.int8]
    done: NDArray[np.bool_]
    points: NDArray[np.int32]
    gain: NDArray[np.float32]
    number: NDArray[np.int64]

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types."""
        return {name: array.tolist() for name, array in vars(self).items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Step):
            return NotImplemented
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))
