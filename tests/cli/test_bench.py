"""`pinochle bench`. Its arithmetic is checked on a false clock, so nothing here depends on real time."""

import itertools
import json
from types import SimpleNamespace

import pytest

import pinochle as pn
from pinochle._cli import main
from pinochle._cli.bench import works
from pinochle._runs.platform import compiler, cpu_name, format_seconds


@pytest.fixture(autouse=True)
def little_work_and_a_second_a_repeat(monkeypatch):
    for name, size in {"CALLS": 10, "HANDS": 1_000, "DEALS": 25, "SAMPLES": 20, "REPEATS": 2}.items():
        monkeypatch.setattr(works, name, size)
    monkeypatch.setattr(works, "time", SimpleNamespace(perf_counter=itertools.count().__next__))


def report_of(capsys, *words):
    assert main(["bench", "--json", *map(str, words)]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("rules", pn.Rules.presets())
def test_json_has_the_setting_and_a_rate_for_each_work(rules, capsys):
    report = report_of(capsys, "--rules", rules, "--seed", 1)
    assert (report["cpu"], report["backend"], report["rules"]) == (cpu_name(), pn.backend(), rules)
    assert report["version"] == pn.__version__
    rates = {(row["unit"], row["players"], row["seconds"], row["per_second"]) for row in report["results"]}
    assert rates == {
        ("call", None, 0.1, 10),
        ("hand", None, 0.001, 1_000),
        ("deal", None, 0.005, 200),
        ("deal", "learned", 0.04, 25),
        ("deal", "rule", 0.01, 100),
        *[("sample", "learned", 0.05, 20)] * (rules != "two-handed"),
    }


def test_table_names_the_release_the_machine_and_the_players(capsys):
    assert main(["bench"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert (
        f"pinochle {pn.__version__}, five-player rules {cpu_name()}, {pn.backend()} path, {compiler()},"
        in printed
    )
    assert "batch.meld_points hand 1 ms 1,000 0%" in printed
    assert "simulate learned deal 40 ms 25 0%" in printed


def test_the_fastest_repeat_counts_and_the_spread_reaches_the_third_quartile(monkeypatch):
    clock = itertools.chain.from_iterable((0, seconds) for seconds in (6, 4, 90, 5, 4.5))
    monkeypatch.setattr(works.time, "perf_counter", clock.__next__)
    monkeypatch.setattr(works, "REPEATS", 5)
    (row,) = works.measure([works.Work("nothing", "call", 2, lambda: None)])
    assert (row["seconds"], row["spread"]) == (2, 0.5)


def test_scaling_doubles_the_threads_up_to_the_most(capsys):
    rows = report_of(capsys, "--scaling", "--threads", 3)["results"]
    speedups = {row["threads"]: row["speedup"] for row in rows if "speedup" in row}
    assert speedups == pytest.approx({1: 1, 2: 2, 3: 3})


def test_a_run_is_compared_with_a_saved_one(capsys, tmp_path):
    path = tmp_path / "run.json"
    saved = report_of(capsys, "--save", path)
    assert json.loads(path.read_text()) == saved
    slower, noisy, faster = saved["results"][:3]
    slower["seconds"], noisy["seconds"], faster["seconds"], noisy["spread"] = 0.2, 0.12, 0.05, 0.3
    del saved["results"][4:]
    path.write_text(json.dumps(saved))
    rows = report_of(capsys, "--compare", path)["results"]
    assert [row.get("ratio") for row in rows[:5]] == pytest.approx([2, 1.2, 0.5, 1, None])
    assert [row["within_noise"] for row in rows[:4]] == [False, True, False, True]
    assert main(["bench", "--compare", str(path)]) == 0
    assert {"2.00", "~1.20", "0.50", "~1.00"} <= set(capsys.readouterr().out.split())


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, '{"results": []}', "null"], ids=range(5))
def test_another_file_is_refused_before_anything_is_timed(capsys, monkeypatch, tmp_path, text):
    monkeypatch.setattr(works, "time", None)
    (tmp_path / "run.json").write_text(text)
    assert main(["bench", "--compare", str(tmp_path / "run.json")]) == 2
    assert "run.json' is not a run" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("seconds", "text"), [(1.234e-9, "1.23 ns"), (999.7e-9, "1 us"), (0.0456, "45.6 ms"), (12.0, "12 s")]
)
def test_times_have_three_figures(seconds, text):
    assert format_seconds(seconds) == text
