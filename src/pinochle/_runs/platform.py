"""What a measured speed has to be quoted with."""

import contextlib
import platform

from .._core import COMPILER


def cpu_name() -> str:
    """The processor's model, or else its architecture."""
    with contextlib.suppress(OSError), open("/proc/cpuinfo", encoding="utf-8", errors="replace") as lines:
        for line in lines:
            if line.startswith("model name"):
                return " ".join(line.partition(":")[2].split())
    return platform.processor() or platform.machine() or "unknown CPU"


def compiler() -> str:
    """The C compiler that built the core."""
    return COMPILER


def format_seconds(seconds: float) -> str:
    """A time to three figures, in the unit that suits it."""
    for unit, size in (("ns", 1e-9), ("us", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"
