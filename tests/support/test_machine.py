"""The CPUs and memory that a process may use, under the limits that a container sets."""

import os
import sys

import pytest

import pinochle as pn
from pinochle import batch
from pinochle._support import machine
from pinochle._support.checks import resolve_threads

GIB = 2**30
UNIFIED = "30 20 0:26 {root} {top} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
SEPARATE = """\
31 20 0:27 {root} {top}/cpuset rw - cgroup cgroup rw,cpuset
32 20 0:28 {root} {top}/cpu,cpuacct rw shared:9 - cgroup cgroup rw,cpu,cpuacct
33 20 0:29 {root} {top}/memory rw - cgroup cgroup rw,memory"""
IN_SEPARATE = "5:cpuset:/\n4:memory:/box/job\n3:cpu,cpuacct:/box/job\n"


def forget():
    machine.usable_memory.cache_clear()
    machine._cpu_quota.cache_clear()


@pytest.fixture
def container(tmp_path, monkeypatch):
    """Puts the process on a machine of 64 cores, in control groups with the given files."""

    def enter(groups, mounts, root, files):
        top = tmp_path / "control groups"
        for name, text in files.items():
            (top / name).parent.mkdir(parents=True, exist_ok=True)
            (top / name).write_text(f"{text}\n")
        (tmp_path / "cgroup").write_text(groups)
        (tmp_path / "mountinfo").write_text(mounts.format(root=root, top=str(top).replace(" ", r"\040")))

    monkeypatch.setattr(machine, "_OWN_PROC", str(tmp_path))
    monkeypatch.setattr(machine, "_physical_memory", lambda: 64 * GIB)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.delenv("PYTHON_CPU_COUNT", raising=False)
    forget()
    yield enter
    forget()


@pytest.mark.parametrize(
    ("groups", "mounts", "root", "files", "cpus", "memory"),
    [
        ("", "", "/", {}, 64, 64),
        ("nonsense", "more - nonsense", "/", {}, 64, 64),
        ("0::/", UNIFIED, "/", {"cpu.max": "max 100000", "memory.max": "max"}, 64, 64),
        ("0::/", UNIFIED, "/", {"cpu.max": "250000 100000", "memory.max": 2 * GIB}, 3, 2),
        ("0::/", UNIFIED, "/", {"cpu.max": "1000 100000", "memory.max": 99 * GIB}, 1, 64),
        (
            "0::/box/job",
            UNIFIED,
            "/",
            {
                "box/cpu.max": "200000 100000",
                "box/job/cpu.max": "800000 100000",
                "box/memory.max": 8 * GIB,
                "box/job/memory.max": 4 * GIB,
                "other/memory.max": GIB,
            },
            2,
            4,
        ),
        (
            IN_SEPARATE,
            SEPARATE,
            "/box",
            {
                "cpu,cpuacct/cpu.cfs_quota_us": -1,
                "cpu,cpuacct/cpu.cfs_period_us": 100_000,
                "cpu,cpuacct/job/cpu.cfs_quota_us": 250_000,
                "cpu,cpuacct/job/cpu.cfs_period_us": 50_000,
                "memory/memory.limit_in_bytes": 3 * GIB,
                "memory/job/memory.limit_in_bytes": 2**63 - 4096,
            },
            5,
            3,
        ),
    ],
    ids=["no groups", "garbled", "no limit", "limits", "a sliver", "nested", "version 1"],
)
def test_the_tightest_limit_holds(container, groups, mounts, root, files, cpus, memory):
    container(groups, mounts, root, files)
    assert (resolve_threads(None), machine.usable_memory()) == (cpus, memory * GIB)


@pytest.mark.parametrize(
    ("value", "threads"), [("5", 5), ("5000", 1024), ("default", 2), ("0", 2), ("-1", 2), ("", 2)]
)
def test_python_cpu_count_overrides_the_system(container, monkeypatch, value, threads):
    container("0::/", UNIFIED, "/", {"cpu.max": "200000 100000"})
    monkeypatch.setenv("PYTHON_CPU_COUNT", value)
    assert resolve_threads(None) == threads
    assert resolve_threads(7) == 7
    monkeypatch.setitem(sys._xoptions, "cpu_count", "9")
    assert resolve_threads(None) == 9


def test_an_array_past_the_container_s_memory_is_refused(container):
    container("0::/", UNIFIED, "/", {"memory.max": GIB // 2})
    with pytest.raises(pn.PinochleError, match=r"0\.9 GiB, more than the 0\.5 GiB of memory"):
        batch.deal(10**7)


def test_this_machine_s_memory_is_found():
    psutil = pytest.importorskip("psutil")
    assert machine._physical_memory() == pytest.approx(psutil.virtual_memory().total, rel=0.01)
