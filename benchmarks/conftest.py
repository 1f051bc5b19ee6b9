"""Each benchmark states its time as a ratio to a baseline. A missed target is shown, and fails nothing."""

import platform
from typing import NamedTuple

import numpy as np
import pytest
from timing import Baseline, least_times

import pinochle as pn
from pinochle._runs.platform import compiler, cpu_name, format_seconds

ROWS = pytest.StashKey[list]()


class Row(NamedTuple):
    name: str
    seconds: float
    baseline: str
    baseline_seconds: float
    at_most: float | None
    at_least: float | None

    @property
    def ratio(self):
        return self.seconds / self.baseline_seconds

    def cells(self):
        target, missed = "", False
        if self.at_most is not None:
            target, missed = f"<= {self.at_most:.4g}", self.ratio > self.at_most
        elif self.at_least is not None:
            target, missed = f">= {self.at_least:.4g}", self.ratio < self.at_least
        ratio = f"{self.ratio:,.0f}" if self.ratio >= 100 else f"{self.ratio:#.3g}"
        times = map(format_seconds, (self.seconds, self.baseline_seconds))
        return self.name, self.baseline, *times, ratio, target, target and ("MISSED" if missed else "met")


@pytest.fixture
def versus(benchmark, request):
    """`versus(work, baseline, at_most=3)` times two callables in turns, and returns their ratio.

    `baseline` is a `timing.Baseline`, or any callable. If one call does the job `each` times, the figures are
    for one job. A test measures once.
    """

    def measure(work, baseline, *, each=1, at_most=None, at_least=None, name=None, rounds=None):
        if not isinstance(baseline, Baseline):
            baseline = Baseline(getattr(baseline, "func", baseline).__name__.replace("_", " "), baseline)
        ours, theirs = least_times(benchmark, work, baseline.work, rounds)
        name = name or request.node.name.removeprefix("test_").replace("_", " ")
        row = Row(name, ours / each, baseline.name, theirs / baseline.each, at_most, at_least)
        benchmark.extra_info.update(row._asdict(), ratio=row.ratio, backend=pn.backend())
        request.config.stash.setdefault(ROWS, []).append(row)
        return row.ratio

    return measure


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    if ROWS not in config.stash:
        return
    table = [("work", "baseline", "time", "baseline's", "ratio", "target", "")]
    table += [row.cells() for row in config.stash[ROWS]]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    terminalreporter.section("ratios of best times")
    terminalreporter.line(
        f"{cpu_name()}; {compiler()}; {pn.backend()} path; "
        f"Python {platform.python_version()}; NumPy {np.__version__}"
    )
    for cells in table:
        line = "  ".join(map("{:{}{}}".format, cells, "<<>>>><", widths))
        terminalreporter.line(line.rstrip(), red=cells[-1] == "MISSED")


@pytest.fixture
def bytecode(monkeypatch, tmp_path):
    """New processes keep their bytecode, as with an installed package, so that no import pays to compile."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path))
