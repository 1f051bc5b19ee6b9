"""What came of playing a plan out on some samples, and the estimates that follow from it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import add, sub

from .._core import GAIN_UNITS
from .._runs.estimate import Estimate


@dataclass(frozen=True, slots=True)
class Sums:
    """Exact sums, in groups. A likely layout is played several times, and always within one group."""

    counts: Sequence[int]  # each group's samples
    values: Sequence[int]  # and their total, in GAIN_UNITS
    squares: int  # the sum over the layouts of the square of their samples
    made: int  # the samples in which the contract was made
    declared: int  # and those in which it was the side's own
    swing: int  # the most by which a sample's value could differ

    @property
    def samples(self) -> int:
        return sum(self.counts)

    @property
    def total(self) -> int:
        return sum(self.values)

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            list(map(add, self.counts, other.counts)),
            list(map(add, self.values, other.values)),
            self.squares + other.squares,
            self.made + other.made,
            self.declared + other.declared,
            self.swing,
        )

    def value(self) -> Estimate:
        return self._estimate(self.values)

    def lead_over(self, other: Sums) -> Estimate:
        """The other must be of the same samples."""
        return self._estimate(list(map(sub, self.values, other.values)))

    def chance(self) -> float:
        """That the contract is made."""
        return self.made / self.samples

    def is_unanimous(self) -> bool:
        """Whether every group has the same mean."""
        return not self._spread(self.values)

    def _spread(self, values: Sequence[int]) -> int:
        samples, total = self.samples, sum(values)
        return sum(
            (value * samples - total * count) ** 2 for value, count in zip(values, self.counts, strict=True)
        )

    def _estimate(self, values: Sequence[int]) -> Estimate:
        """The error is the spread of the groups, and the effect of one more layout with the greatest swing.

        A swing that n layouts all missed may still come about once in n.
        """
        samples, groups = self.samples, len(self.counts) - self.counts.count(0)
        variance = self._spread(values) * groups / ((groups - 1) * samples**4)
        variance += (self.swing * self.squares) ** 2 / samples**4
        return Estimate(sum(values) / (samples * GAIN_UNITS), math.sqrt(variance) / GAIN_UNITS, samples)
