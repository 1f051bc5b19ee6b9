"""The CPUs and memory that a process may use, under the limits that a container sets."""

import builtins
import io
import os
import sys
import types

import psutil
import pytest

import pinochle as pn
from pinochle import batch
from pinochle._support import machine
from pinochle._support.checks import resolve_threads

GIB = 2**30

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="control groups are Linux's")


def forget():
    machine.usable_memory.cache_clear()
    machine._allowed_cpus.cache_clear()


@pytest.fixture
def container(monkeypatch):
    """The files of the control group, on a machine of 64 cores and 64 GiB."""
    files, top, real_open, exists = {}, "/sys/fs/cgroup/", open, os.path.exists

    def open_there(path, *arguments, **options):
        if not str(path).startswith(top):
            return real_open(path, *arguments, **options)
        if path.removeprefix(top) not in files:
            raise FileNotFoundError(path)
        return io.StringIO(f"{files[path.removeprefix(top)]}\n")

    def exists_there(path):
        return path.removeprefix(top) in files if str(path).startswith(top) else exists(path)

    monkeypatch.setattr(builtins, "open", open_there)
    monkeypatch.setattr(os.path, "exists", exists_there)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: types.SimpleNamespace(total=64 * GIB))
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)))
    monkeypatch.delenv("PYTHON_CPU_COUNT", raising=False)
    forget()
    yield files
    forget()


@pytest.mark.parametrize(
    ("files", "cpus", "memory"),
    [
        ({}, 64, 64),
        ({"cpu.max": "max 100000", "memory.max": "max"}, 64, 64),
        ({"cpu.max": "250000 100000", "memory.max": 2 * GIB}, 3, 2),
        ({"cpu.max": "1000 100000", "memory.max": 99 * GIB}, 1, 64),
        (
            {
                "cpu/cpu.cfs_quota_us": 250_000,
                "cpu/cpu.cfs_period_us": 50_000,
                "memory/memory.limit_in_bytes": 3 * GIB,
            },
            5,
            3,
        ),
    ],
    ids=["no groups", "no limit", "limits", "a sliver", "version 1"],
)
def test_the_tightest_limit_holds(container, files, cpus, memory):
    container.update(files)
    assert (resolve_threads(None), machine.usable_memory()) == (cpus, memory * GIB)


@pytest.mark.parametrize(
    ("value", "threads"), [("5", 5), ("5000", 1024), ("default", 2), ("0", 2), ("-1", 2), ("", 2)]
)
def test_python_cpu_count_overrides_the_system(container, monkeypatch, value, threads):
    container["cpu.max"] = "200000 100000"
    monkeypatch.setenv("PYTHON_CPU_COUNT", value)
    assert resolve_threads(None) == threads
    assert resolve_threads(7) == 7
    monkeypatch.setitem(sys._xoptions, "cpu_count", "9")
    assert resolve_threads(None) == 9


def test_an_array_past_the_container_s_memory_is_refused(container):
    container["memory.max"] = GIB // 2
    with pytest.raises(pn.PinochleError, match=r"0\.9 GiB, more than the 0\.5 GiB of memory"):
        batch.deal(10**7)
