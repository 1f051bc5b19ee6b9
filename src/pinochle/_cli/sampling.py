"""What the commands that play many deals share: where they run, and small charts of the figures."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Executor

from .._errors import PinochleError, quote
from .._runs.extras import needing
from .._runs.histogram import Histogram
from .streams import can_show, warn

CONNECT_SECONDS = 10


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", metavar="N", type=int, help="how many to use (default: every core)")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on the Dask cluster that has this scheduler"
    )


@contextlib.contextmanager
def executor_from(args: argparse.Namespace) -> Iterator[Executor | None]:
    """The cluster that --scheduler names, or None to run here."""
    if args.scheduler is None:
        yield None
        return
    with needing("dask", "--scheduler needs Dask"):
        dask = importlib.import_module("distributed")

    # Given no address, Dask would choose one or start a cluster of its own.
    if not re.fullmatch(r"(\w+://)?[^\s/]+:\d{1,5}", args.scheduler):
        raise PinochleError(
            f"--scheduler expects an address such as tcp://HOST:8786, got {quote(args.scheduler)}"
        )
    try:
        client = dask.Client(args.scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError) as cause:
        raise PinochleError(f"cannot reach a scheduler at {quote(args.scheduler)}: {cause}") from cause
    with client:
        if not client.nthreads():
            warn("the cluster has no workers yet; waiting for one")
        try:
            yield client.get_executor()
        except (CancelledError, dask.KilledWorker, ImportError) as cause:
            raise PinochleError(f"the cluster did not finish the run: {cause!r}") from cause


def count(text: str) -> int:
    """An argument such as 1000000, 1,000,000, 1_000_000 or 1e6."""
    match = re.fullmatch(r"([0-9]{1,20}|[0-9]{1,3}(?:[,_][0-9]{3}){1,6})(?:[eE]([0-9]{1,2}))?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected a whole number, such as 50000 or 1e6, got {quote(text)}")
    return int(match[1].replace(",", "")) * int(10 ** int(match[2] or 0))


def bins_for(histograms: Sequence[Histogram], most: int, tail: float) -> range:
    """The starts of at most so many even bins, which hold all but `tail` at each end of each histogram."""
    low = min(histogram.quantile(tail) for histogram in histograms)
    high = max(histogram.quantile(1 - tail) for histogram in histograms)
    # Where every figure is a multiple of ten, a bin of fifteen would make a comb.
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
