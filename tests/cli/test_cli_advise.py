"""`pinochle advise`."""

import io
import json
import sys

import pytest
from notes import FILE, HAND, VIEW

import pinochle as pn
from pinochle._cli import main

QUICK = ["--effort", "300", "--seed", "1"]
CONTRACT = [HAND, "--bids", "44 pass pass pass pass", "--trump", "D"]
BY_SEAT_3 = [*CONTRACT, "--bidder", "3"]
MELDED = [*BY_SEAT_3, "--partner", "me", "--meld", "KC QC; none; QS JD; KD QD"]
TWO = ["AS TS KS QS 9S KH QH AD JD 9D AC QC", "--rules", "two-handed", "--turned", "JH", "--dealer", "me"]


@pytest.fixture
def advise(capsys):
    def advise(*words, status=0):
        assert main(["advise", *map(str, words), *QUICK]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if "--json" in words else printed.out

    return advise


def test_the_advice_is_the_librarys(advise):
    answer = advise(*MELDED, "--play", "AH", "JH", "--json")
    assert answer["hint"] == pn.hint(VIEW, effort=300, seed=1).to_dict()
    assert answer["choices"] == [each.to_dict() for each in pn.advise(VIEW, effort=300, seed=1)[:5]]


def test_the_position_comes_first(advise):
    text = advise(*MELDED, "--names", "Ann Bob [red]Cy Di", "--play", "AH JH QH KH JH AH JH")
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert "Dealer Bob" in lines
    assert "Contract 44, by [red]Cy with you" in lines
    assert "Trick 1 [red]Cy A♥, Di J♥, you Q♥, Ann K♥, Bob J♥: 2 to [red]Cy" in lines
    assert lines[-2].startswith("Play ")
    assert lines[-1].startswith("Why: ")


def test_each_choice_has_the_chance_of_the_contract(advise):
    rows = advise(*MELDED, "--play", "AH JH").partition("Contract made")[2].splitlines()[2:]
    for row, choice in zip(rows, pn.advise(VIEW, effort=300, seed=1), strict=False):
        assert (pn.Card(row.split()[1]), row.split()[-1]) == (choice.action.card, f"{choice.chance:.0%}")
    assert len(rows) > 4


def test_a_whole_set_is_advised(advise):
    words = [*CONTRACT, "--bidder", "me", "--partner", 1, "--widow", "AH KS QD JH TD"]
    words += ["--meld", "KC QC", "none", "QS JD", "KD QD"]
    assert len(advise(*words, "--json")["hint"]["actions"]) == 5
    assert len(advise(*words, "--buried", "JH", "JC", "--json")["hint"]["actions"]) == 3


def test_a_file_may_name_a_rule_file(advise, tmp_path):
    (tmp_path / "house.toml").write_text("target = 300")
    (tmp_path / "table").write_text(
        f"{FILE}rules: {tmp_path / 'house.toml'}\nset: min_meld=5", encoding="utf-16"
    )
    answer = advise(tmp_path / "table", "--set", "min_meld=0", "--json")
    assert answer["view"] == VIEW.to_dict() | {"rules": pn.Rules(target=300, min_meld=0).to_dict()}


def test_the_bidder_and_the_bid_stand_for_the_auction(advise):
    words = [HAND, "--bidder", 3, "--bid", 52, "-t", "D", *MELDED[-4:], "--play", "AH JH"]
    lines = [" ".join(line.split()) for line in advise(*words, "--totals", 200, -30, 0, 230, 15).splitlines()]
    assert lines[1:3] == [
        "Totals you: 200, seat 1: -30, seat 2: 0, seat 3: 230, seat 4: 15",
        "Contract 52, by seat 3 with you",
    ]
    assert any(line.startswith("Play ") for line in lines)


def test_advice_goes_on_after_overlooked_meld(advise):
    words = [*MELDED, "--names", "Ann Bob Cy Di", "--play", "AH JH QH KH JH; AH JH KH QH TH; AC JC"]
    assert "overlooked" not in advise(*MELDED, "--play", "AH JH")
    assert "Ann overlooked marriage (KH QH)" in advise(*words)
    answer = advise(*words, "--json")
    assert (len(answer["remarks"]), answer["view"]["melds"][1]["total"]) == (1, 2)
    assert answer["choices"]


def test_options_go_on_from_standard_input(advise, monkeypatch):
    text = FILE.replace(" JH\n", "\n").replace(
        "partner: me", "partner: 2\nset: target=240\nrules: five-player"
    )
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert advise("--file", "-", "--play", "JH", "--partner", "0", "--json")["view"] == VIEW.to_dict()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give your hand"),
        (["nowhere.txt"], "cannot read the file 'nowhere.txt'"),
        ([HAND, "--bidder", "2", "--trump", "S"], "'bids' is missing"),
        ([HAND, "--bids", "44 pass", "--trump", "S"], "3 must yet pass"),
        (["AS KS"], "give the 15 cards that you were dealt"),
        ([HAND, "--bids", "44", "--trump", "S"], "the auction is not over"),
        ([HAND, "--bids", "44 p p p p", "--play", "AS"], "'trump' is missing"),
        ([HAND, "--dealer", "me"], "seat 1 is on turn, to bid or pass"),
        ([HAND, "--dealer", "Zed"], "the dealer cannot be 'Zed'"),
        ([HAND, "--names", "Ann Bob"], "name the 4 other players"),
        ([HAND, "--names", "Ann Bob Cy ann"], "cannot be a name"),
        ([HAND, "--turned", "KH"], "no stock"),
        ([*CONTRACT, "--trump", "S"], "given twice"),
        (CONTRACT, "'bidder' is missing"),
        ([HAND, "--bids", "44", "--bidder", "me"], "the auction is not over"),
        ([HAND, "--bids", "across 44"], "cannot read 'across'"),
        ([HAND, "--bids", "left 44, right pass"], "(pass) falls to seat 2 and not to seat 4"),
        ([*MELDED, "--dealer", "me"], "the contract falls to seat 1 and not to seat 3"),
        ([*MELDED, "--play", "AH, me QH"], "QH in trick 1 falls to seat 4 and not to you"),
        ([*MELDED, "--play", "AH"], "seat 4 is on turn, to play"),
        (BY_SEAT_3, "'partner' is missing"),
        ([*BY_SEAT_3, "--partner", "1"], "'meld' is missing"),
        (
            [*BY_SEAT_3, "--partner", "1", *MELDED[-2:], "--names", "Ann Bob Cy Di"],
            "do not make Ann the partner (seen: AD with seat 0 (you), KD with Di)",
        ),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "2; 0; 4; 4"], "not its points, got '2'"),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "0, 2, 4, 4"], "not its points, got '0, 2, 4, 4'"),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "left 2, right 4"], "not its points, got '2'"),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "left KC 8C"], "cannot read '8C'"),
        ([*BY_SEAT_3, "--partner", "me", "--meld", "KC QC; none"], "each of the 4 others"),
        ([*MELDED, "--meld", "1=KC QC"], "say whose meld"),
        ([*MELDED, "--play", "AH JH", "--buried", "AS"], "you move no such cards"),
        ([*MELDED, "--play", "AH JH", "--call", "AS"], "cannot call AS"),
        ([*MELDED, "--play", "AH JH dix"], "no stock"),
        (
            [*MELDED, "--play", "AH JH AS", "--dealer", "2"],
            "in trick 1: cannot play AS: you must follow hearts",
        ),
        ([*MELDED, "--trick", "AH JH QH KH", "--trick", "AH"], "trick 1 has only 4 of its 5 cards"),
        ([*MELDED, "--trick", "AH JH QH KH JH AH"], "more than 5 cards"),
        ([*TWO[:5], "--play", "9C"], "'dealer' is missing"),
        ([*TWO, "--bids", "50"], "no auction or contract"),
        (TWO[:3], "'turned' is missing"),
        ([*TWO, "--play", "9C QC AS"], "your draw after trick 1 is missing"),
        ([*TWO, "--play", "9C QC meld KC QC"], "after trick 1: cannot meld KC QC: you do not hold"),
    ],
)
def test_what_is_missing_or_wrong_is_named(advise, words, message):
    assert message in advise(*words, status=2)
