"""Checks of the plain arguments that many functions share."""

from __future__ import annotations

import operator
import os

from ._errors import PinochleError, quote

MAX_THREADS = 1024
MAX_SEED = 2**64 - 1
MAX_TRIALS = 10**15


def whole(name: str, value: object, low: int, high: int, error: type[PinochleError] = PinochleError) -> int:
    """The value as an int from low to high. A bool, a float or text is a TypeError."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, got {quote(value)}")
    number = operator.index(value)
    if not low <= number <= high:
        raise error(f"{name} must be from {low:,} to {high:,}, got {quote(number)}")
    return number


def resolve_seed(seed: int | None) -> int:
    """The seed itself, or a fresh one for None."""
    return int.from_bytes(os.urandom(8)) if seed is None else whole("seed", seed, 0, MAX_SEED)


def resolve_threads(threads: int | None) -> int:
    """The number itself, or for None every core that this process may use."""
    if threads is not None:
        return whole("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)
