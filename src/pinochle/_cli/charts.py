"""Small charts of figures, in characters."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from rich.text import Text

from .. import Histogram
from .streams import can_show


def bar(length: int) -> Text:
    return Text(("█" if can_show("█") else "#") * length, "cyan")


def bins_for(histograms: Sequence[Histogram], most: int, tail: float) -> range:
    """The starts of at most so many even bins, which hold all but `tail` at each end of each histogram."""
    low = min(histogram.quantile(tail) for histogram in histograms)
    high = max(histogram.quantile(1 - tail) for histogram in histograms)
    # A bin is a whole number of the figures' steps, or its neighbours would be tall and short by turns.
    unit = math.gcd(*(figure - low for histogram in histograms for figure in histogram)) or 1
    return range(low, high + 1, unit * ((high - low) // unit // most + 1))


def binned(figures: Mapping[int, int], bins: range) -> list[int]:
    """The number of figures in each bin, and last the number beyond them. The first takes any below."""
    heights = [0] * (len(bins) + 1)
    for figure, times in figures.items():
        heights[min(max((figure - bins.start) // bins.step, 0), len(bins))] += times
    return heights


def sparkline(heights: Sequence[int], tallest: int) -> str:
    """A character for each bin. None is blank, since a table would trim it and shift the rest."""
    blocks = "_▁▂▃▄▅▆▇█" if can_show("▁▂▃▄▅▆▇█") else "_..::||##"
    return "".join(blocks[math.ceil(8 * height / tallest - 0.1)] for height in heights)
