"""What `compare_rules` finds: each figure under two rule sets, and the difference with its paired error."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from ..._runs.estimate import Estimate
from ..._support.extras import NEEDS_MATPLOTLIB, needing
from ..._support.notebook import html_table
from ..._support.results import Result
from ..._support.wording import name_players
from .summary import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# So many standard errors on each side of a mean cover the truth 95% of the time.
COVERING = 1.96


class Label(NamedTuple):
    title: str
    is_share: bool = False


# In the order of the core's `write_ratios`, and then the figure of whole games.
FIGURES = {
    "bid": Label("Mean bid"),
    "made": Label("Contracts made", is_share=True),
    "conceded": Label("Contracts conceded", is_share=True),
    "passed_out": Label("Deals passed out", is_share=True),
    "bidder_points": Label("Bidder's score"),
    "defender_points": Label("A defender's score"),
    "meld": Label("A seat's meld"),
    "points": Label("A seat's score"),
    "deals_a_game": Label("Deals in a game"),
}


@dataclass(frozen=True, slots=True)
class Change(Result):
    """One figure of a `Comparison`.

    Attributes:
        first: The figure under the first rule set. It is None where it does not exist, as with no bids.
        second: The same under the second.
        difference: The second less the first. Its error allows for the cards being the same.
        is_clear: Whether the difference is beyond the noise: its 95% interval leaves out 0.

    >>> change = pn.compare_rules(pn.Rules(), pn.Rules(min_bid=55), 1000, seed=1)["passed_out"]
    >>> change.difference.mean > 0, change.is_clear
    (True, True)
    """

    first: Estimate | None
    second: Estimate | None
    difference: Estimate | None
    is_clear: bool


@dataclass(frozen=True)
class Comparison(Result, Mapping[str, Change]):
    """What `compare_rules` found, as a mapping from each figure's name to its `Change`.

    The figures are the mean `bid`; the shares of contracts `made` and `conceded`, and of deals `passed_out`;
    the mean `bidder_points` and `defender_points`; any seat's mean `meld` and `points`; and `deals_a_game`,
    redeals included.

    Attributes:
        figures: The same mapping.
        first: What `simulate` gives for the first rule set, with the `count`, the `players` and the `seed`.
        second: The same for the second.

    >>> change = pn.compare_rules("double-deck", "triple-deck", 500, seed=1)
    >>> change["bid"].difference.mean > 0, change.second.rules.name
    (True, 'triple-deck')
    """

    figures: Mapping[str, Change]
    first: Summary = field(repr=False)
    second: Summary = field(repr=False)

    def __getitem__(self, name: str) -> Change:
        return self.figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.figures)

    def __len__(self) -> int:
        return len(self.figures)

    def table(self) -> list[tuple[str, ...]]:
        """Rows of text: a title, the two values, their difference ± 1.96 errors, and whether it is noise.

        >>> pn.compare_rules("two-handed", "two-handed", 100, seed=1).table()[0][3:]
        ('+0.00 ± 0.00', 'within the noise')
        """
        return [_row(FIGURES[name], change) for name, change in self.items() if change.first or change.second]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each difference with its 95% interval, and return the axes. It needs the extra `plot`.

        A share's difference is in percentage points, and any other is in percent of the first figure.

        Args:
            ax: Matplotlib's axes to draw on. By default, those of a new figure.

        >>> from matplotlib.figure import Figure
        >>> ax = pn.compare_rules(pn.Rules(), pn.Rules(min_bid=55), 1000, seed=1).plot(Figure().add_subplot())
        """
        with needing(*NEEDS_MATPLOTLIB):
            from .plots import plot_changes
        bars = []
        for name, change in self.items():
            if change.difference and change.first and (size := FIGURES[name].is_share or change.first.mean):
                title, first, second, *_ = _row(FIGURES[name], change)
                mean, error = change.difference.mean, COVERING * change.difference.error
                bars.append(
                    (f"{title}\n{first} to {second}", mean / abs(size), error / abs(size), change.is_clear)
                )
        return plot_changes(bars, self._caption(), ax)

    def _caption(self) -> str:
        return f"{self.first.count:,} deals among {name_players(self.first.players)}"

    def _repr_html_(self) -> str:
        return html_table(self._caption(), ["", "First", "Second", "Difference (95%)", ""], self.table())


def change_from(moments: Sequence[int], exist: Sequence[bool] = (True, True), *, unmet: int = 0) -> Change:
    """A figure's change, from the exact sums that `paired.pxd` describes.

    Its errors allow for so many `unmet` deals, each of which would have moved a share by one deal.
    """
    count, sums, products = moments[0], moments[1:5], moments[5:]

    def estimate(signs: Mapping[int, int]) -> Estimate | None:
        """Of a signed sum of the two rule sets' ratios. Its error is that of its linear approximation."""
        mean, slopes = Fraction(0), [Fraction(0)] * 4
        for side, sign in signs.items():
            above, below = sums[2 * side : 2 * side + 2]
            if not (below and exist[side]):
                return None
            mean += sign * Fraction(above, below)
            slopes[2 * side : 2 * side + 2] = Fraction(sign, below), Fraction(-sign * above, below**2)
        squares = sum(a * b * total for (a, b), total in zip(product(slopes, slopes), products, strict=True))
        squares += unmet * max(slope**2 for slope in slopes[::2])
        has_error = min(count, *(sums[2 * side + 1] for side in signs)) > 1
        return Estimate(
            float(mean), math.sqrt(squares * count / (count - 1)) if has_error else math.inf, count
        )

    difference = estimate({0: -1, 1: 1})
    is_clear = difference is not None and abs(difference.mean) > COVERING * difference.error
    return Change(estimate({0: 1}), estimate({1: 1}), difference, is_clear)


def _row(label: Label, change: Change) -> tuple[str, ...]:
    form = ".1%" if label.is_share else ".2f"
    values = ["-" if each is None else f"{each.mean:{form}}" for each in (change.first, change.second)]
    if change.difference is None:
        return label.title, *values, "-", ""
    difference = f"{change.difference.mean:+z{form}} ± {COVERING * change.difference.error:{form}}"
    return label.title, *values, difference, "" if change.is_clear else "within the noise"
