"""Checks of the plain arguments that many functions share."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import TypeVar

from .errors import PinochleError, quote
from .frames import is_frame
from .machine import usable_cpus

T = TypeVar("T")

MAX_THREADS = 1024
MAX_SEED = 2**64 - 1
MAX_TRIALS = 10**15


def whole(name: str, value: object, low: int, high: int, error: type[PinochleError] = PinochleError) -> int:
    """The value as an int from low to high. A bool, a float or text is a TypeError."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        number = None
    if number is None:
        raise TypeError(f"{name} must be a whole number, got {quote(value)}")
    if number is not value and getattr(value, "mask", False):  # NumPy's masked arrays keep a hidden value.
        raise PinochleError(f"{name} is masked: give a whole number", code="missing", field=name)
    if not low <= number <= high:
        why = f"{name} must be from {low:,} to {high:,}, got {quote(number)}"
        raise error(why, code="out_of_range", field=name)
    return number


def checked_number(name: str, value: float) -> float:
    """The value as a float. A bool or text is a TypeError."""
    if isinstance(value, bool | str | bytes) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, got {quote(value)}")
    try:
        return float(value)
    except OverflowError:
        raise PinochleError(f"{name} is too large: {quote(value)}", code="out_of_range", field=name) from None


def checked_share(name: str, value: float) -> float:
    """The value as a float from 0 to 1."""
    share = checked_number(name, value)
    if not 0 <= share <= 1:
        why = f"{name} must be from 0 to 1, such as 0.75, got {quote(value)}"
        raise PinochleError(why, code="out_of_range", field=name)
    return share


def one_a_seat(name: str, items: Iterable[T], each: str, most: int) -> list[T]:
    """The first `most` items, in case the iterable is endless. Text, mappings and the like are refused."""
    if isinstance(items, str | bytes | Mapping | Set) or is_frame(items) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list with {each} for each seat, got {quote(items)}")
    return list(islice(items, most))


def resolve_seed(seed: int | None) -> int:
    """The seed itself, or a fresh one for None."""
    return int.from_bytes(os.urandom(8)) if seed is None else whole("seed", seed, 0, MAX_SEED)


def resolve_threads(threads: int | None) -> int:
    """The number itself, or for None every core that this process may use."""
    return min(usable_cpus(), MAX_THREADS) if threads is None else whole("threads", threads, 1, MAX_THREADS)
