import json
from fractions import Fraction

import pytest

from pinochle import odds
from pinochle._cli import main

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"


@pytest.fixture
def run(capsys):
    def output(*words):
        assert main(["odds", *words]) == 0
        return capsys.readouterr().out

    return output


def rows(output):
    return [line.split()[:4] for line in output.splitlines() if line.count("%") == 2]


@pytest.mark.parametrize(("words", "trump"), [([], "best"), (["-t", "hearts"], "H"), (["-t", "none"], None)])
def test_json_holds_the_whole_distribution(run, words, trump):
    printed = json.loads(run(*HAND.split(), "--draw", "5", "--json", *words))
    expected = odds.meld_distribution(trump, hand=HAND, draw=5)
    assert (printed["hand"], printed["draw"], printed["trump"]) == (HAND, 5, trump)
    assert {row["points"]: Fraction(row["chance_exact"]) for row in printed["distribution"]} == expected
    assert Fraction(printed["mean_exact"]) == sum(points * chance for points, chance in expected.items())
    for row in printed["distribution"]:
        assert row["at_least"] == float(
            sum(expected[points] for points in expected if points >= row["points"])
        )


def test_the_table(run):
    output = run("KS", "--draw", "1", "--trump", "S")
    assert rows(output) == [["0", "94.94%", "100%", "1"], ["4", "5.06%", "5.06%", "19.8"]]
    assert "The mean is 0.20." in output


def test_rare_totals_share_a_row_unless_all_are_asked_for(run):
    short, whole = rows(run()), rows(run("--all"))
    assert [int(row[0]) for row in whole] == list(odds.meld_distribution("best"))
    assert short[:-1] == whole[: len(short) - 1]
    points, _, at_least, one_in = whole[len(short) - 1]
    assert short[-1] == [f"{points}+", at_least, at_least, one_in]
    assert all(float(row[1].rstrip("%")) > 0 for row in whole)


def test_a_full_hand_is_told_of_the_widow(run):
    assert "--draw 5 for the widow" in run(HAND)
    assert "widow" not in run(HAND, "--draw", "0")


@pytest.mark.parametrize(
    ("words", "sets"),
    [
        (["QS", "JD"], ["QS JD"]),
        (["♠", "K", "Q"], ["KS QS"]),
        (["QS JD", "AH"], ["QS JD", "AH"]),
        (["AH", "--need", "KD"], ["AH", "KD"]),
    ],
)
def test_sets_are_loose_cards_or_quoted_groups(run, words, sets):
    printed = json.loads(run("--json", "--rules", "cutthroat", "--need", *words))
    assert printed["sets"] == sets
    assert Fraction(printed["chance_exact"]) == odds.chance(*sets, rules="cutthroat")


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        (["--rules", "single-deck", "--need", "QS QS JD JD"], "0.25%, or 1 in 393.\nExactly: 11/4324"),
        (["AS", "--need", "AS"], "100%: it is certain."),
        (["--draw", "1", "--need", "AS AS"], "0%: it cannot happen."),
        (["--draw", "76", "--need", "AS"], ">99.99%"),
    ],
)
def test_a_chance_in_words(run, words, sentence):
    assert f"The chance is {sentence}" in run(*words)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--draw", "81"], "from 0 to 80"),
        (["--draw", "many"], "many"),
        (["--trump", "bets"], "'bets'"),
        (["9S"], "no nines"),
        (["--need", "AS ZZ", "KS"], "ZZ"),
        (["--need", ""], "at least one card"),
        (["--trump", "S", "--need", "AS"], "--need"),
    ],
)
def test_bad_input_exits_2(capsys, words, message):
    assert main(["odds", *words]) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert not printed.out
