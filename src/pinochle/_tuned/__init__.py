"""Holds the second build of `_core`, for AVX2 or NEON, and puts it in the portable build's place."""

import importlib
import os
import sys

from .. import _cpu


def choose_core() -> None:
    """Make `pinochle._core` the best build that this CPU runs. Must come before any import of it."""
    wish = os.environ.get("PINOCHLE_CPU", "").strip().lower()
    if wish not in ("", "auto", "avx2", "neon", "portable"):
        import warnings

        warnings.warn(f"ignoring PINOCHLE_CPU={wish!r}: expected 'portable' or 'auto'", stacklevel=2)
    name = "pinochle._tuned._core" if _cpu.RUNS_TUNED_CODE and wish != "portable" else "pinochle._core"
    try:
        core = importlib.import_module(name)
    except ModuleNotFoundError:  # There is no tuned build for this kind of CPU.
        core = importlib.import_module("pinochle._core")
    sys.modules["pinochle._core"] = vars(sys.modules["pinochle"])["_core"] = core
