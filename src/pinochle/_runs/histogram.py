"""How often each figure came up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from operator import mul

from .._support.checks import checked_share
from .._support.errors import PinochleError
from .._support.frozen import FrozenMap
from .._support.schemas import as_result
from .estimate import Estimate, estimate_from_sums


class Histogram(FrozenMap[int, int]):
    """A mapping from each figure that came up, in rising order, to the number of times that it did.

    >>> bids = pn.Histogram({50: 3, 60: 1})
    >>> bids[50], bids.count, bids.mean, bids.quantile(0.5)
    (3, 4, 52.5, 50)
    """

    __slots__ = ()

    __get_pydantic_core_schema__ = as_result(lambda _: dict[int, int])

    def __init__(self, items: Mapping[int, int]) -> None:
        super().__init__(dict(sorted(items.items())))

    @property
    def count(self) -> int:
        """The number of figures, repeats included."""
        return sum(self.values())

    @property
    def mean(self) -> float:
        """The mean figure, or NaN if there are none."""
        return estimate_of(self).mean if self else float("nan")

    def quantile(self, share: float) -> int:
        """The least figure that this `share` of them, from 0 to 1, do not exceed. 0.5 is the median.

        >>> pn.simulate(1000, seed=1).bids.quantile(0.5) >= 40
        True
        """
        share, count = checked_share("share", share), self.count
        for figure, so_far in zip(self, accumulate(self.values()), strict=True):
            if so_far / count >= share:
                return figure
        raise PinochleError("an empty histogram has no quantiles")

    def to_dict(self) -> dict[str, object]:
        """The mapping, with text for keys as JSON needs.

        >>> pn.Histogram({50: 3, 60: 1}).to_dict()
        {'50': 3, '60': 1}
        """
        return {str(figure): times for figure, times in self.items()}


def joined(*parts: Mapping[int, int]) -> Histogram:
    """One histogram of all these figures."""
    total: Counter[int] = Counter()
    for part in parts:
        total.update(part)
    return Histogram(total)


def estimate_of(figures: Mapping[int, int]) -> Estimate:
    """The mean of figures from independent trials."""
    subtotals = list(map(mul, figures, figures.values()))
    return estimate_from_sums(sum(figures.values()), sum(subtotals), sum(map(mul, figures, subtotals)))
