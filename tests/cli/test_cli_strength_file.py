"""`pinochle strength --file`. Its reader is that of `meld --file`, which the other tests of files cover."""

import csv
import io
import json
import sys

import pytest
from scored_files import Result

import pinochle as pn
from pinochle._cli import main
from pinochle.players import RulePlayer

SPADES = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
HEARTS = "AH AH TH TH KH QH JH QS JD AD KD AC QC JC JS"
OPTIONS = ["--samples", "100", "--players", "rule", "--seed", "1"]


@pytest.fixture
def rate(tmp_path, capsys):
    def rate(content, *options, output="jsonl", usual=OPTIONS):
        path = tmp_path / "hands"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["strength", "--file", str(path), "--format", output, *usual, *options])
        return Result(status, *capsys.readouterr())

    return rate


def single(hand):
    return pn.hand_strength(hand, 100, players=RulePlayer(), seed=1)


def test_each_row_has_the_figures_of_its_hand_alone(rate):
    result = rate(f"name,hand\nAnn,{SPADES}\nBob,{HEARTS}\n", "--bid", "50", "--chance", "60%")
    assert (result.status, result.err) == (0, "")
    for record, name, hand in zip(result.records, ["Ann", "Bob"], [SPADES, HEARTS], strict=True):
        best = single(hand).best
        assert record == {
            "name": name,
            "hand": hand,
            "best_trump": str(best.trump),
            "total": round(best.total.mean, 2),
            "error": round(best.total.error, 2),
            "safe_bid": best.safe_bid(0.6),
            "limit": best.limit,
            "chance_50": round(best.chance(50), 4),
        }


@pytest.mark.parametrize(
    "content",
    [
        f"{SPADES}\n{HEARTS}\n",
        f"My hands\r\n\r\nid;Hand\r\n1;{SPADES}\r\n2;{HEARTS}\r\n".encode("utf-16"),
        json.dumps([{"hand": SPADES}, {"hand": HEARTS.split()}]),
        f'{{"hand": "{SPADES}"}}\n{{"hand": "{HEARTS}"}}\n',
    ],
    ids=["text", "spreadsheet", "json", "jsonl"],
)
def test_the_forms_of_file(rate, content):
    assert rate(content).totals == [round(single(hand).best.total.mean, 2) for hand in (SPADES, HEARTS)]


def test_a_rows_own_trump_comes_before_the_option(rate):
    result = rate(f"hand,trump\n{SPADES},hearts\n{SPADES},\n", "--trump", "C")
    assert result.totals == [round(single(SPADES)[suit].total.mean, 2) for suit in "HC"]


def test_bad_rows_are_named_and_the_rest_are_rated(rate):
    result = rate(f"hand,trump\nAS KS,S\n{SPADES},S\nAS XX,S\n{SPADES},none\n{HEARTS},H\n")
    assert (result.status, result.bad_lines, len(result.records)) == (2, [2, 4, 5], 2)
    for cause in "has 15 cards, got 2", "XX", "needs a suit as trump", "3 of 5 rows":
        assert cause in result.err


def test_a_missing_figure_is_an_empty_cell_or_null(rate):
    (row,) = csv.DictReader(io.StringIO(rate(SPADES, "--samples", "1", output="csv").out))
    assert (row["error"], rate(SPADES, "--samples", "1").records[0]["error"]) == ("", None)
    assert "None" not in rate(SPADES, "--samples", "1", output="table").out


def test_rows_share_one_seed_even_if_none_is_given(rate):
    first, second = rate(f"{SPADES}\n{SPADES}\n", usual=["--error", "2", "--players", "rule"]).records
    assert first == second
    assert first["error"] <= 2


def test_a_terminal_is_shown_which_hand_is_being_rated(rate, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    result = rate(f"{SPADES}\n{HEARTS}\n")
    assert result.err.split("\r") == ["Rating hand 1", " " * 13, "Rating hand 2", " " * 13, ""]
    assert len(result.records) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--bids", "40"], "cannot be combined with --bids"),
        (["--known-meld", "2=20"], "cannot be combined with --known-meld"),
        (["--plot", "bids.png"], "cannot be combined with --plot"),
        ([SPADES], "cannot be combined with a hand"),
        (["--error", "1"], "in place of --samples"),
        (["--samples", "0"], "samples"),
        (["--trump", "none"], "none"),
        (["--rules", "two-handed"], "no contract"),
    ],
)
def test_a_fault_of_the_options_is_said_once(rate, options, message):
    result = rate(f"{SPADES}\n{HEARTS}\n", *options)
    assert (result.status, result.out, result.bad_lines) == (2, "", [])
    assert message in result.err


def test_the_slow_default_is_pointed_out(rate):
    assert "--samples 100" in rate(f"{SPADES}\n", usual=["--players", "rule"]).err
    assert not rate(f"{SPADES}\n").err
