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
    """The starts of up to `most` equal bins. They leave out the share `tail` at each end of a histogram."""
    low = min(histogram.quantile(tail) for histogram in histograms)
    high = max(histogram.quantile(1 - tail) for histogram in histograms)
    # If the figures go in tens, a bin's width must too, or the bars would be tall and short by turns.
    unit = math.gcd(*(figure - low for histogram in histograms for figure in histogram)) or 1
    return range(low, high + 1, unit * ((high - low) // unit // most + 1))


def binned(figures: Mapping[int, int], bins: range) -> list[int]:
    """The number of figures in each bin, and last the number beyond them. The first takes any below."""
    heights = [0] * (len(bins) + 1)
    for figure, times in figures.items():
        heights[min(max((figure - bins.start) // bins.step, 0), len(bins))] += times
    return heights


def sparkline(heights: Sequence[float], tallest: float) -> str:
    """A character for each bin. An empty bin is not a space, which a table would trim."""
    blocks = "_▁▂▃▄▅▆▇█" if can_show("▁▂▃▄▅▆▇█") else "_..::||##"
    return "".join(blocks[math.ceil(8 * height / tallest - 0.1)] for height in heights)
