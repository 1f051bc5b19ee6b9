"""The choice of compiled path, and what an import loads. Both are settled once a process."""

import os
import platform
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import pytest

from pinochle._core import runnable_paths

BACKEND = "import pinochle; print(pinochle.backend())"
FINGERPRINT = "import runpy; runpy.run_module('fingerprint', run_name='__main__')"
# A quick build may leave paths out. The portable one is then the core itself.
PATHS = [name for name in runnable_paths() if name == "portable" or find_spec(f"pinochle._lanes.{name}")]


def run(code, **variables):
    """A fresh interpreter, which chooses its own path unless told."""
    environment = {name: value for name, value in os.environ.items() if name != "PINOCHLE_CPU"}
    environment["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    return subprocess.run(
        [sys.executable, "-c", code], env=environment | variables, capture_output=True, text=True, timeout=120
    )


def output(code, **variables):
    result = run(code, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


@pytest.mark.parametrize("path", PATHS)
def test_each_path_can_be_forced(path):
    assert output(BACKEND, PINOCHLE_CPU=path) == [path]


def test_the_best_path_is_chosen():
    assert output(BACKEND) == PATHS[:1]


@pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="reads /proc/cpuinfo")
def test_the_runnable_paths_are_those_that_the_cpu_has():
    features = set(Path("/proc/cpuinfo").read_text().split())
    needs = {"avx512": {"avx512f", "avx512bw", "avx512dq", "avx512vl"}, "avx2": {"avx2", "bmi2"}}
    assert runnable_paths() == (*(name for name in needs if needs[name] <= features), "portable")


def test_an_unknown_path_gets_a_warning():
    result = run("import pinochle", PINOCHLE_CPU="fastest")
    assert result.returncode == 0
    assert "PINOCHLE_CPU='fastest'" in result.stderr


@pytest.fixture(scope="module")
def best_results():
    return output(FINGERPRINT, PYTHONHASHSEED="1")


@pytest.mark.parametrize("path", PATHS[1:] or PATHS)
def test_results_depend_on_neither_the_path_nor_the_order_of_sets(path, best_results):
    assert len(best_results) > 200
    assert output(FINGERPRINT, PYTHONHASHSEED="2", PINOCHLE_CPU=path) == best_results


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python")
def test_the_gil_stays_off():
    code = "import sys, pinochle; pinochle.batch.play(10); print(sys._is_gil_enabled())"
    assert output(code) == ["False"]


def test_scoring_a_hand_loads_neither_numpy_nor_rich():
    code = (
        "import sys, pinochle as pn; print(pn.score_meld('KS QS', 'S').total, pn.meld_points('KS QS', 'H'));"
        "print(sorted({'numpy', 'rich', 'tomllib', 'filelock', 'loky', 'psutil'} & set(sys.modules)))"
    )
    assert output(code) == ["4 2", "[]"]
