"""The CPUs and the memory that this process may use, which in a container are less than the machine has."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from collections.abc import Iterator

_OWN_PROC = "/proc/self"


def usable_cpus() -> int:
    """The number given to Python as `-X cpu_count` or `PYTHON_CPU_COUNT`, or else what the system allows."""
    asked = str(sys._xoptions.get("cpu_count") or os.environ.get("PYTHON_CPU_COUNT", ""))
    if asked.isdecimal() and len(asked) < 10 and int(asked):
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _cpu_quota())


@functools.cache
def usable_memory() -> int:
    """The bytes of physical memory, or the control group's limit if that is lower."""
    limits = [_physical_memory()]
    for group in _control_groups("memory"):
        limits += _numbers_in(f"{group}/memory.max") + _numbers_in(f"{group}/memory.limit_in_bytes")
    return min(limits)


@functools.cache
def _cpu_quota() -> int:
    """The CPUs' worth of time that the control groups grant, rounded up."""
    quotas = [sys.maxsize]
    for group in _control_groups("cpu"):
        files = (f"{group}/cpu.{name}" for name in ("max", "cfs_quota_us", "cfs_period_us"))
        match [number for file in files for number in _numbers_in(file)]:
            case [quota, period]:
                quotas.append(-(-quota // period))
    return min(quotas)


def _physical_memory() -> int:
    if sys.platform == "win32":
        import ctypes

        # A MEMORYSTATUSEX is eight 64-bit words. It starts with its own size, and the total is the second.
        status = (ctypes.c_uint64 * 8)(64)
        return int(status[1]) if ctypes.WinDLL("kernel32").GlobalMemoryStatusEx(status) else sys.maxsize
    with contextlib.suppress(AttributeError, ValueError, OSError):
        if (pages := os.sysconf("SC_PHYS_PAGES")) > 0:
            return pages * os.sysconf("SC_PAGE_SIZE")
    return sys.maxsize


def _control_groups(controller: str) -> Iterator[str]:
    """On Linux, the folders of this process's group and of those above it, whose limits bind it too."""
    groups = {}
    for line in _read(f"{_OWN_PROC}/cgroup").splitlines():
        controllers, _, group = line.partition(":")[2].partition(":")
        if not controllers or controller in controllers.split(","):
            groups["cgroup" if controllers else "cgroup2"] = group
    for line in _read(f"{_OWN_PROC}/mountinfo").splitlines():
        mount, _, system = line.partition(" - ")
        match mount.split()[3:5], system.split():
            case [root, folder], [kind, *_, options] if kind in groups:
                if kind == "cgroup" and controller not in options.split(","):
                    continue
                folder = folder.replace(r"\040", " ")
                yield folder
                # A container may see only its own part of the tree, mounted in place of the root.
                for name in filter(None, groups[kind].removeprefix(root).split("/")):
                    folder = f"{folder}/{name}"
                    yield folder


def _numbers_in(path: str) -> list[int]:
    """The positive ones alone: a group writes "max" or -1 for no limit."""
    return [int(word) for word in _read(path).split() if word.isdecimal() and int(word)]


def _read(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
