"""The optional packages."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .errors import PinochleError

NEEDS_MATPLOTLIB = ("plot", "a plot needs matplotlib")


class MissingExtraError(PinochleError, ImportError):
    """An optional package is not installed."""

    code = "missing_extra"


@contextlib.contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Around the import of an optional package: says how to install it."""
    try:
        yield
    except ImportError as cause:
        # Double quotes work in every shell. cmd.exe takes single ones for part of the name.
        raise MissingExtraError(f'{purpose}: pip install "pinochle-kit[{extra}]"') from cause
