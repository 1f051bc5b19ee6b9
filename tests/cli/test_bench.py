"""`pinochle bench`. Its arithmetic is checked on a false clock, so nothing here depends on real time."""

import itertools
import json
from types import SimpleNamespace

import pytest

import pinochle as pn
from pinochle._cli import bench, main
from pinochle._runs.platform import compiler, cpu_name, format_seconds


@pytest.fixture(autouse=True)
def little_work_and_a_second_a_round(monkeypatch):
    for name, size in {"CALLS": 10, "HANDS": 1_000, "DEALS": 100}.items():
        monkeypatch.setattr(bench, name, size)
    monkeypatch.setattr(bench, "time", SimpleNamespace(perf_counter=itertools.count().__next__))


@pytest.mark.parametrize("rules", pn.Rules.presets())
def test_json_has_the_setting_and_a_rate_for_each_work(rules, capsys):
    assert main(["bench", "--json", "--rules", rules, "--seed", "1"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["cpu"], report["backend"], report["rules"]) == (cpu_name(), pn.backend(), rules)
    rates = {(row["unit"], row["seconds"], row["per_second"]) for row in report["results"]}
    assert rates == {("call", 0.1, 10), ("hand", 0.001, 1_000), ("deal", 0.01, 100)}


def test_table_names_the_cpu_the_path_and_the_compiler(capsys):
    assert main(["bench"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert f"{cpu_name()}, {pn.backend()} path, one thread {compiler()}," in printed
    assert "batch.meld_points hand 1 ms 1,000" in printed


def test_the_fastest_round_counts(monkeypatch):
    monkeypatch.setattr(bench.time, "perf_counter", iter([0, 0.1, 0.12, 0.5]).__next__)
    assert bench._best_seconds(bench.Work("nothing", "call", 2, lambda: None)) == pytest.approx(0.01)


@pytest.mark.parametrize(
    ("seconds", "text"), [(1.234e-9, "1.23 ns"), (999.7e-9, "1 us"), (0.0456, "45.6 ms"), (12.0, "12 s")]
)
def test_times_have_three_figures(seconds, text):
    assert format_seconds(seconds) == text
