"""What the tables report after each step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..batch._arrays import Arrays


@dataclass(frozen=True, eq=False)
class Step(Arrays):
    """A row for each table. The arrays are the caller's to keep or change.

    Attributes:
        observation: What the seat on turn knows.
        legal: A flag for each action's id.
        seat: The seat on turn.
        done: Whether the table's deal has just ended. If so, the fields above are already the next deal's.
        points: Each seat's score for the deal that ended, or else 0.
        gain: That score less the mean of the seat's opponents'.
        number: The number of the deal now in play.

    >>> step = pn.env.VectorEnv(8, rules="double-deck", seed=1).reset()
    >>> step.legal.shape, step.points.shape, bool(step.done.any())
    ((8, 129), (8, 4), False)
    """

    observation: NDArray[np.uint8]
    legal: NDArray[np.bool_]
    seat: NDArray[np.int8]
    done: NDArray[np.bool_]
    points: NDArray[np.int32]
    gain: NDArray[np.float32]
    number: NDArray[np.int64]
