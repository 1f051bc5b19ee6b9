"""The CPUs and the memory that this process may use, which in a container are less than the machine has."""

from __future__ import annotations

import contextlib
import functools
import os
import sys

# A container's limit, under version 2 and version 1 of Linux's control groups. psutil does not know of it.
_MEMORY_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def usable_cpus() -> int:
    """The number given to Python as `-X cpu_count` or `PYTHON_CPU_COUNT`, or else what the system allows."""
    asked = str(sys._xoptions.get("cpu_count") or os.environ.get("PYTHON_CPU_COUNT", ""))
    return int(asked) if asked.isdecimal() and len(asked) < 10 and int(asked) else _allowed_cpus()


@functools.cache
def _allowed_cpus() -> int:
    import loky

    return int(loky.cpu_count())


@functools.cache
def usable_memory() -> int:
    """The bytes of physical memory, or the container's limit if that is lower."""
    import psutil

    limits = [int(psutil.virtual_memory().total)]
    for path in _MEMORY_LIMITS:
        with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:  # "max" is no limit
            limits.append(int(file.read()))
    return min(limits)
