"""The programs in examples/, run as a user would run them."""

import doctest
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def run(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_house_rule(run, tmp_path):
    pytest.importorskip("matplotlib")
    rows = [line.split() for line in run("house_rule.py", tmp_path / "study.png", 2000).splitlines()[1:-1]]
    stuck = [int(row[2].rstrip("%")) for row in rows]
    assert stuck == sorted(stuck)
    assert stuck[0] < stuck[-1]
    assert (tmp_path / "study.png").read_bytes().startswith(b"\x89PNG")


def test_own_player(run):
    against_random, against_rule = run("own_player.py", 60).splitlines()
    assert re.fullmatch(r"Against RandomPlayer\(\): \+\S+ ± \S+ points a deal, better", against_random)
    assert against_rule.startswith("Against RulePlayer(): ")


def test_learning_agent():
    """In a process of its own, as it sets NumPy's threads before importing it."""
    command = [sys.executable, "-X", "utf8", EXAMPLES / "learning_agent.py", "12", "25"]
    first_round, *_, result = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert float(re.fullmatch(r"Round +0: +(\S+) points a deal", first_round)[1]) < 5
    gain, error = map(float, re.search(r"new deals: (\S+) ± (\S+)", result).groups())
    assert gain > 2 * error


def test_strong_hands(run, tmp_path):
    pytest.importorskip("matplotlib")
    pytest.importorskip("pandas")
    lines = run("strong_hands.py", tmp_path / "study.png", 100).splitlines()
    worth = {name: float(points) for name, points in (line.rsplit(None, 1) for line in lines[1:-2])}
    assert 0.8 < worth["meld"] < 1.2
    assert min(worth["trumps"], worth["trump aces"], worth["side aces"]) > 0
    assert (tmp_path / "study.png").read_bytes().startswith(b"\x89PNG")


def test_the_whole_game_in_the_guide():
    guide = (EXAMPLES.parent / "docs" / "building-a-game.md").read_text(encoding="utf-8")
    names, told = {}, []
    for example in doctest.DocTestParser().get_examples(guide.partition("## Taking turns")[0]):
        exec(example.source, names)

    def ask(prompt):
        """A slip, and then whatever the refusal offers."""
        offer = re.search(r"\(legal: (pass|trump \w|bury \w+|play \w+)", told[-1])
        return offer[1] if offer else "draw"

    assert names["play"](ask, told.append)
    assert re.search(r" wins? with \d+", told[-1])
