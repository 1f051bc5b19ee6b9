"""The frame of the command line, and the commands `meld` (for one hand) and `rules`."""

import argparse
import importlib
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pinochle as pn
from pinochle._cli import COMMANDS, main
from pinochle._cli.terminal import console

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"


@pytest.fixture
def run(capsys):
    def run(*words):
        assert main(list(map(str, words))) == 0
        return capsys.readouterr().out

    return run


def test_meld_is_itemised(run):
    lines = [line.split() for line in run("meld", HAND, "--trump", "Spades").splitlines()]
    assert ["Run", "A♠", "10♠", "K♠", "Q♠", "J♠", "15"] in lines
    assert lines[-1] == ["Total", "21"]


def test_meld_tries_each_suit_without_a_trump(run):
    assert ["Total", "21", "10", "8", "8"] in [line.split() for line in run("meld", HAND).splitlines()]
    scores = json.loads(run("meld", HAND, "--json"))
    assert {suit: score["total"] for suit, score in scores.items()} == {"S": 21, "H": 10, "D": 8, "C": 8}


@pytest.mark.parametrize(
    "words",
    [["KH QH", "-t", "H"], ["KH", "-t", "H", "QH"], ["-.KQ..", "-t", "♡"], ["♠", "-", "♥", "K", "Q", "-tH"]],
)
def test_a_hand_is_one_argument_or_many(run, words):
    assert json.loads(run("meld", *words, "--json")) == pn.score_meld("KH QH", "H").to_dict()


def test_meld_saves_its_picture(run, tmp_path):
    run("meld", HAND, "--svg", tmp_path / "meld.svg")
    assert (tmp_path / "meld.svg").read_text() == pn.score_meld(HAND, "S")._repr_svg_()


def test_rules_lists_the_presets(run):
    assert set(pn.Rules.presets()) <= set(run("rules").split())
    assert list(json.loads(run("rules", "--json"))) == list(pn.Rules.presets())


def test_printed_rules_load_back_with_their_settings(run, tmp_path):
    settings = ["target=350", "must-head=trump", "widow_shown=True", "melds.dix=[2,4,6,8]", "card_points.Q=1"]
    path = tmp_path / "house.toml"
    path.write_text(run("rules", "Double Deck", *(f"--set={setting}" for setting in settings)))
    expected = pn.Rules.named("double-deck").replace(
        target=350,
        must_head="trump",
        widow_shown=True,
        melds={"dix": (2, 4, 6, 8)},
        card_points={"A": 1, "T": 1, "K": 1, "Q": 1},
    )
    assert pn.Rules.load(path) == expected
    assert json.loads(run("rules", "--rules", path, "--json"))["target"] == 350


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["mled"], "did you mean 'meld'"),
        (["--json", "meld"], "command comes first"),
        (["meld"], "give a hand"),
        (["meld", "AS", "8H"], "no eights"),
        (["meld", "9S"], "single-deck"),
        (["meld", "AS\x1b[2J"], "u+001b"),
        (["meld", "AS", "--trump", "X"], "trump suit"),
        (["meld", "AS", "--seed", "-1"], "whole number"),
        (["meld", "AS", "--rules", "dubble-deck"], "did you mean 'double-deck'"),
        (["meld", "AS", "--rules", "missing.toml"], "cannot read"),
        (["meld", "AS", "--set", "target"], "OPTION=VALUE"),
        (["meld", "AS", "--set", "targt=3"], "did you mean 'target'"),
        (["meld", "AS", "--set", "target=many"], "whole number"),
        (["meld", "AS", "--set", "target.x=1"], "not a table"),
        (["meld", "AS", "--set", "melds.run=[1,"], 'as in "melds.run=[15, 150, 225, 300]"'),
        (["meld", "AS", "--set", "target=1\nwidow=0"], "TOML value"),
        (["meld", "AS", "--svg", "missing/meld.svg"], "cannot write"),
        (["meld", "AS", "--file", "hands.csv"], "cannot be combined"),
        (["meld", "--file", "missing.csv"], "cannot read"),
        (["meld", "hands.csv"], "put --file before it"),
        (["strength", "hands.txt"], "put --file before it"),
    ],
)
def test_bad_input_exits_2_with_its_cause(capsys, words, cause):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert not out
    assert cause in err
    assert "\x1b" not in err


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_a_terminal_of_80_columns(run, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert [line for line in run(command, "--help").splitlines() if len(line) > 80] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(run, command):
    assert f"\n  {command} " in run()
    assert f"usage: pinochle {command}" in run(command, "--help")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_suit_every_shell(run, command):
    """cmd.exe knows neither a backslash that continues a line nor a variable before a command."""
    assert not re.search(r"\\$|\w=\w+ pinochle", run(command, "--help"), re.MULTILINE)


def test_a_tilde_is_the_home_folder_in_every_path(run, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "hands.txt").write_text(HAND)
    (tmp_path / "table").write_text(f"hand: {HAND}")
    (tmp_path / "house.toml").write_text("min_bid = 45")
    run("meld", "--file", "~/hands.txt", "--rules", "~/house.toml")
    run("strength", "--file", "~/hands.txt", "--samples", 20)
    run("advise", "~/table", "--effort", 50)
    run("advise", "--file", "~/table", "--effort", 50)
    run("meld", HAND, "--svg", "~/meld.svg")
    run("score", "~/sheet.json")
    assert {"meld.svg", "sheet.json"} <= {path.name for path in tmp_path.iterdir()}


@pytest.mark.parametrize(
    "words",
    [
        ["meld", "--file"],
        ["meld", HAND, "--rules"],
        ["meld", HAND, "--svg"],
        ["advise", "--file"],
        ["score"],
        ["review"],
        ["play"],
    ],
)
def test_a_message_gives_a_path_as_it_was_typed(words, capsys):
    """On Windows, a repr would double each backslash."""
    path = os.path.join("no", "such", "file.svg")
    assert main([*words, path]) == 2
    assert f"'{path}'" in capsys.readouterr().err


def test_version(run):
    assert run("--version") == f"pinochle {pn.__version__}\n"


def test_ctrl_c_exits_130(monkeypatch):
    def interrupt(args):
        raise KeyboardInterrupt

    monkeypatch.setattr(importlib.import_module("pinochle._cli.meld"), "run", interrupt)
    assert main(["meld", "AS"]) == 130


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("encoding", "no_color", "shown"),
    [("utf-8", "", "\x1b[31mK♥"), ("utf-8", "1", "K♥ Q♥"), ("ascii", "1", "KH QH")],
)
def test_a_terminal_gets_what_it_can_show(monkeypatch, encoding, no_color, shown):
    terminal = Terminal(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr(sys, "stdout", terminal)
    monkeypatch.setattr(os, "environ", {"TERM": "xterm", "NO_COLOR": no_color})
    assert main(["meld", "KH QH"]) == 0
    output = terminal.buffer.getvalue().decode()
    assert shown in output
    assert ("\x1b" in output) is not bool(no_color)


def test_no_color_keeps_an_old_windows_console_from_setting_colours(monkeypatch):
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    monkeypatch.setattr(sys, "stdout", Terminal(io.BytesIO()))
    monkeypatch.setenv("NO_COLOR", "")
    assert console().legacy_windows
    monkeypatch.setenv("NO_COLOR", "1")
    assert not console().legacy_windows


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(options):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "pinochle", "meld", HAND, *options]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_json_needs_neither_numpy_nor_rich():
    program = "import sys, pinochle._cli as c; c.main(['meld', 'AS', '--json']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "pinochle._cli.meld" in modules
    assert not {"numpy", "rich"} & set(modules)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_lists_the_command_and_its_help_explains_every_option(command):
    assert f"| `{command}" in (Path(__file__).parents[2] / "docs" / "cli.md").read_text("utf-8")
    parser = argparse.ArgumentParser()
    importlib.import_module(f"pinochle._cli.{command}").add_arguments(parser)
    assert [action.option_strings or action.dest for action in parser._actions if not action.help] == []
