"""A comparison of two rule sets, as a picture. Importing this loads matplotlib."""

from __future__ import annotations

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter


def plot_changes(bars: Sequence[tuple[str, float, float, bool]], title: str, ax: Axes | None) -> Axes:
    """Each bar is a label, a length, the half width of its interval, and whether it is beyond the noise."""
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(layout="constrained")
    for place, (_label, length, error, is_clear) in enumerate(bars):
        ax.barh(place, length, xerr=min(error, 10), color="#1f77b4" if is_clear else "#c8c8c8", capsize=3)
    ax.set_yticks(range(len(bars)), [label for label, *_ in bars], fontsize="small")
    ax.invert_yaxis()
    ax.axvline(0, color="#222222", linewidth=0.8)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set_xlabel(
        "Change, with its 95% interval. Grey is within the noise.\nA share's is in percentage points."
    )
    ax.set_title(title, fontsize="medium")
    ax.grid(axis="x", alpha=0.3)
    return ax
