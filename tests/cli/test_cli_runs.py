"""`pinochle simulate` and `pinochle strength`."""

import io
import json
import os
import re
import subprocess
import sys
import types

import pytest

import pinochle as pn
from pinochle._analysis.strength.suits import percent
from pinochle._cli import main
from pinochle.players import LearnedPlayer, RandomPlayer, RulePlayer

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
STRENGTH = ["strength", HAND, "--samples", "500", "--seed", "1"]


@pytest.fixture
def output(capsys):
    def output(*words):
        assert main(list(map(str, words))) == 0
        captured = capsys.readouterr()
        assert all(line.startswith("pinochle: note: min_") for line in captured.err.splitlines())
        return captured.out

    return output


def row(text, heading):
    return re.search(rf"^{heading} +(.*)", text, re.MULTILINE)[1].split()


@pytest.mark.parametrize("count", [["2000"], ["2,000"], ["2e3"], ["--deals", "2_000"]])
def test_simulate_as_json(output, count):
    text = output(
        "simulate", *count, "--rules", "cutthroat", "--players", "rule,random,learned", "--seed", 1, "--json"
    )
    players = [RulePlayer(), RandomPlayer(), LearnedPlayer()]
    assert json.loads(text) == pn.simulate(2000, players=players, rules="cutthroat", seed=1).to_dict()


@pytest.mark.parametrize("rules", ["five-player", "double-deck", "single-deck-classic"])
def test_simulate_as_tables(output, rules):
    text, summary = (
        output("simulate", 3000, "--rules", rules, "--seed", 1),
        pn.simulate(3000, rules=rules, seed=1),
    )
    assert row(text, "Made")[0] == f"{summary.made_rate:.1%}"
    assert row(text, "Defender")[0] == f"{summary.by_role['defender'].meld.mean:.1f}"
    spans = re.findall(r"^ *(\d+)(?:-(\d+))? +([\d.]+%)", text, re.MULTILINE)
    assert len(spans) > 4
    for low, high, share in spans:
        held = sum(times for bid, times in summary.bids.items() if int(low) <= bid <= int(high or low))
        assert share == f"{held / 3000:.1%}"
    assert max(len(line.rstrip()) for line in text.splitlines()) <= 80


def test_simulate_without_a_contract(output):
    rules = ["--set", "all_pass=redeal", "--set", "min_bid=500", "--set", "max_opening_bid=500"]
    text = output("simulate", 3, "--seed", 1, *rules).rpartition("With the change:")[2]
    assert row(text, "Passed out")[0] == "100.0%"
    assert "Bidder" not in text


def test_strength_as_a_table(output):
    text = output(
        *STRENGTH, "--bid", 60, "--chance", "90%", "--known", "2=AH", "--known", "2=KD", "--widow", "KS"
    )
    strength = pn.hand_strength(HAND, 500, known={2: "AH KD"}, widow="KS", seed=1)
    assert row(text, "Total") == [f"{suit.total.mean:.1f}" for suit in strength.values()]
    assert row(text, "Chance of 60")[1] == f"{round(500 * strength['H'].chance(60)) // 5}%"
    assert text.splitlines()[-1].startswith(f"Your limit is {strength.limit}, in spades")
    assert max(len(line.rstrip()) for line in text.splitlines()[:-1]) <= 80


def test_a_suit_that_was_stopped_early_says_so_and_is_drawn_on_the_same_scale(output):
    text = output("strength", HAND, "--players", "rule", "--seed", 1)
    assert text.splitlines()[11].split() == ["samples", "20,000", "1,024", "1,024", "1,024"]
    assert all(set(chart) & set("▅▆▇█") for chart in row(text, "Totals")[1:])


def test_strength_says_that_it_rests_on_meld_bids(output):
    words = ["strength", "AKKJJ.AATQJJ.TKJJ.ATQJJ", "--rules", "double-deck", "--samples", 10]
    assert "with meld bids" in output(*words)
    assert "meld bids" not in output(*words, "--set", "meld_bids=0")


def test_strength_as_json(output):
    fields, strength = (
        json.loads(output(*STRENGTH, "--json", "--bid", 55)),
        pn.hand_strength(HAND, 500, seed=1),
    )
    assert fields["best"]["trump"] == "S"
    assert fields["suits"]["C"]["total"] == strength["C"].total.to_dict()
    assert fields["suits"]["C"]["chances"]["55"] == strength["C"].chance(55)
    assert fields["suits"]["S"]["safe_bid"] == strength["S"].safe_bid(0.75)


@pytest.mark.parametrize("bids", ["42 pass 44", "42,P,44", "bid 42; Pass; bid 44.", "42 - 44", "42-pass-44"])
def test_strength_hears_the_auction_that_ends_at_its_turn(output, bids):
    fields = json.loads(output(*STRENGTH, "--json", "--bids", bids, "--known-meld", "2=20"))
    view = pn.View.from_table(HAND, ["bid 42", "pass", "bid 44"], dealer=1)
    strength = pn.hand_strength(view, 500, known_meld={2: 20}, seed=1)
    assert (fields["best"]["total"], fields["limit"]) == (strength.best.total.to_dict(), strength.limit)
    assert fields["best"]["chances"]["45"] == strength.best.chance(45)


def test_strength_shows_whose_each_bid_was(output):
    text = output(*STRENGTH, "--bids", "42 43 44 pass 45 46")
    assert "seat 4: 42, you: 43, seat 1: 44, seat 2: pass, seat 3: 45, seat 4: 46" in text


def test_strength_among_other_players(output):
    fields = json.loads(output(*STRENGTH, "--json", "--players", "rule"))
    assert (
        fields["best"]["total"]
        == pn.hand_strength(HAND, 500, players=RulePlayer(), seed=1).best.total.to_dict()
    )


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([HAND, "--bids", "42 250"], "Pass: the bid is already 250"),
        ([HAND, "--bids", "42 p p p p"], "You have the contract at 42: name spades"),
    ],
)
def test_advice_reckons_with_the_auction(output, words, advice):
    assert re.match(advice, output("strength", *words, "--samples", 300, "--seed", 1).splitlines()[-1])


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (
            ["JS JS JS JS QH QH QH JH TD TD KD JC QC QC TC", "--set", "min_bid=60"],
            r"Pass: in \w+, you make 60",
        ),
        (
            ["AS AS TS KS JS AH TH JH JH AD TD JD AC TC JC", "--set", "trump_needs_marriage=true"],
            "Pass: without",
        ),
        (
            ["AS TS KS QS JS AH TH JH 9H AD TD JD AC TC 9C", "--rules", "cutthroat"],
            "Your limit is .* after the widow",
        ),
    ],
)
def test_advice(output, words, advice):
    assert re.match(advice, output("strength", *words, "--samples", 300, "--seed", 1).splitlines()[-1])


def test_a_single_sample(output):
    assert "unknown" in output("strength", HAND, "--samples", 1)
    assert row(output("simulate", 1), "Deals")[0] == "1,"


@pytest.mark.parametrize("words", [STRENGTH, ["simulate", "100"]])
def test_a_terminal_with_only_ascii(monkeypatch, words):
    screen = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", screen)
    assert main(words) == 0
    assert b"Rules" in screen.buffer.getvalue()
    assert b"\\" not in screen.buffer.getvalue()


def test_plot(output, tmp_path):
    pytest.importorskip("matplotlib")
    output(*STRENGTH, "--plot", tmp_path / "bids.svg")
    assert "Chance of making it" in (tmp_path / "bids.svg").read_text(encoding="utf-8")


def test_a_plot_needs_no_backend_that_a_notebook_named(tmp_path):
    pytest.importorskip("matplotlib")
    command = [sys.executable, "-m", "pinochle", *map(str, STRENGTH), "--plot", tmp_path / "bids.png"]
    subprocess.run(command, env=os.environ | {"MPLBACKEND": "absent"}, check=True, capture_output=True)
    assert (tmp_path / "bids.png").read_bytes().startswith(b"\x89PNG")


def refusal(capsys, *words):
    assert main(list(map(str, words))) == 2
    captured = capsys.readouterr()
    assert not captured.out
    return captured.err


@pytest.mark.parametrize(
    ("name", "message"), [("bids.txt", "ends in .png"), ("no/bids.png", "no such folder")]
)
def test_a_bad_plot_file_is_refused_before_the_run(capsys, tmp_path, name, message):
    pytest.importorskip("matplotlib")
    assert message in refusal(capsys, *STRENGTH, "--plot", tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["simulate", "0"], "at least 1"),
        (["simulate", "many"], "whole number"),
        (["simulate", "1e20"], "must be from"),
        (["simulate", "5", "--deals", "6"], "twice"),
        (["simulate", "--players", "randon"], "did you mean 'random'"),
        (["simulate", "--players", "4"], "--set players=4"),
        (["simulate", "--players", "rule,rule"], "need 5 players"),
        (["simulate", "--threads", "0"], "threads"),
        (["strength", "AS"], "15 cards"),
        ([*STRENGTH, "--error", "0.1"], "not both"),
        ([*STRENGTH, "--known", "AH"], "SEAT=CARDS"),
        ([*STRENGTH, "--known-meld", "20"], "SEAT=POINTS"),
        ([*STRENGTH, "--known-meld", "2=5000"], "cannot make so much meld"),
        ([*STRENGTH, "--bids", "44 42"], "more than 44"),
        ([*STRENGTH, "--bids", "44 double"], "cannot read 'double'"),
        ([*STRENGTH, "--bids", "44 bid"], "cannot read 'bid'"),
        ([*STRENGTH, "--bids", "44 p p p p 45"], "auction is over"),
        ([*STRENGTH, "--bids", "p p p p p", "--set", "all_pass=redeal"], "dealt again"),
        (["strength", HAND, "--players", "search"], "--samples"),
        (["strength", "AS", "--rules", "two-handed"], "no contract"),
        ([*STRENGTH, "--chance", "75"], "90%"),
        ([*STRENGTH, "--bid", "1e12"], "bid must be"),
    ],
)
def test_bad_input(capsys, words, message):
    assert message in refusal(capsys, *words)


@pytest.mark.parametrize(
    ("module", "option", "extra"),
    [("matplotlib.backend_bases", "--plot", "plot"), ("distributed", "--scheduler", "dask")],
)
def test_a_missing_extra(capsys, monkeypatch, module, option, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert f'pip install "pinochle-kit[{extra}]"' in refusal(capsys, *STRENGTH, option, "x.png")


@pytest.mark.parametrize(
    ("address", "message"), [("", "expects an address"), ("tcp://127.0.0.1:1", "cannot reach")]
)
def test_a_scheduler_that_is_not_there(capsys, monkeypatch, address, message):
    def connect(*arguments, **options):
        raise OSError("timed out")

    monkeypatch.setitem(sys.modules, "distributed", types.SimpleNamespace(Client=connect))
    assert message in refusal(capsys, "simulate", "--scheduler", address)


def test_a_chance_is_never_shown_as_more_than_it_is():
    assert [percent(made / 2000) for made in range(20, 1981)] == [
        f"{made // 20}%" for made in range(20, 1981)
    ]
    assert [percent(share) for share in (0, 0.009, 0.7499, 0.991, 1)] == ["0%", "<1%", "74%", ">99%", "100%"]
