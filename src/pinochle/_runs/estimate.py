"""A mean that was measured by sampling, with its error."""

import math
from dataclasses import dataclass

from .._support.results import Result


@dataclass(frozen=True, slots=True)
class Estimate(Result):
    """The `mean` of so many `samples`, and its standard `error`, which is infinite for a single sample.

    The true value lies within 1.96 errors of the mean 95% of the time.

    >>> estimate = pn.Estimate(mean=34.431, error=0.172, samples=5000)
    >>> str(estimate), f"{estimate:.1f}", float(estimate)
    ('34.43 ± 0.17', '34.4 ± 0.2', 34.431)
    """

    mean: float
    error: float
    samples: int

    def to_dict(self) -> dict[str, object]:
        """The attributes, as JSON's types. JSON has no infinity, so an infinite error is None.

        >>> pn.Estimate(mean=34.4, error=0.2, samples=5000).to_dict()
        {'mean': 34.4, 'error': 0.2, 'samples': 5000}
        """
        error = self.error if math.isfinite(self.error) else None
        return {"mean": self.mean, "error": error, "samples": self.samples}

    @classmethod
    def _dict_types(cls) -> dict[str, object]:
        return {"mean": float, "error": float | None, "samples": int}

    def __float__(self) -> float:
        return float(self.mean)

    def __format__(self, spec: str) -> str:
        """Without a format, as many decimals as give the error two figures."""
        if not spec:
            decimals = 1 - math.floor(math.log10(self.error)) if 0 < self.error < math.inf else 0
            spec = f".{max(decimals, 0)}f" if 0 < self.error < math.inf else "g"
        return f"{self.mean:{spec}} ± {self.error:{spec.replace('+', '')}}"

    def __str__(self) -> str:
        return format(self)


def estimate_from_sums(count: int, total: int, squares: int, divisor: int = 1) -> Estimate:
    """The estimate of x / divisor, from the exact sums of x and of x² over `count` trials.

    Nothing is rounded before the last division, so the result does not depend on the order of the trials.
    """
    if count == 1:
        return Estimate(total / divisor, math.inf, 1)
    variance_of_mean = (count * squares - total * total) / (count * count * (count - 1) * divisor * divisor)
    return Estimate(total / (count * divisor), math.sqrt(variance_of_mean), count)
