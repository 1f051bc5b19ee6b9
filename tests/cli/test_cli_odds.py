import json
from fractions import Fraction

import pytest

from pinochle import odds
from pinochle._cli import main

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
HEARTS = odds.count("H")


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
        (["double", "pinochle"], ["QS QS JD JD"]),
        (["aces around", "pinochle"], ["AS AH AD AC", "QS JD"]),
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
    "text",
    ["Exactly four hearts", "10+ hearts and no clubs", "3 <= hearts <= 5", "(AS | KS) & ~QS", "no marriage"],
)
def test_words_mean_what_they_do_in_the_library(run, text):
    condition = odds.read_condition(text, rules="single-deck")
    for words in ([text], text.split()):
        printed = json.loads(run("--json", "--rules", "single-deck", "--need", *words))
        assert printed["conditions"] == [str(condition)]
        assert Fraction(printed["chance_exact"]) == odds.chance(text, rules="single-deck")


def test_conditions_stand_beside_sets_and_may_speak_of_trumps(run):
    words = [HAND, "--draw", "5", "--trump", "H", "--need", "4+ trumps", "QS QS", "--need", "ace of trumps"]
    assert "Need   hearts >= 4\n  or   Q♠ Q♠\n  or   A♥" in run(*words)
    expected = odds.chance(HEARTS >= 4, "QS QS", "AH", hand=HAND, draw=5)
    assert f"Exactly: {expected}" in run(*words)


@pytest.mark.parametrize("text", ["S: A K, H: none", "spades=AK", "AS & KS", "♠ A K ♥ void"])
def test_a_hand_in_any_notation_is_a_set(run, text):
    assert json.loads(run("--json", "--need", text))["sets"] == ["AS KS"]


@pytest.mark.parametrize(
    ("words", "cards", "among"),
    [
        (["--split", "9", "--among", "18", "18", "18"], 9, [18, 18, 18]),
        (["--split", "5", "--rules", "single-deck"], 5, [12, 12, 12]),
        ([HAND, "--split", "hearts"], 18, [15, 15, 15, 15, 5]),
        ([HAND, "AS AH AH TD TD", "--split", "trumps", "-t", "S"], 13, [15, 15, 15, 15]),
    ],
)
def test_a_split_is_among_the_unseen_hands(run, words, cards, among):
    printed = json.loads(run(*words, "--json"))
    assert (printed["cards"], printed["among"]) == (cards, among)
    found = {tuple(row["split"]): Fraction(row["chance_exact"]) for row in printed["splits"]}
    assert found == odds.split(cards, among, ordered=False)


def test_rare_splits_share_a_row_unless_all_are_asked_for(run):
    def shapes(*more):
        lines = run("--split", "9", "--among", "18", "18", "18", *more).splitlines()
        return [line.split()[:2] for line in lines if "%" in line]

    assert shapes()[0] == ["4-3-2", "43.10%"]
    assert shapes()[-1] == ["others", "0.092%"]
    assert [shape for shape, _ in shapes("--all")[len(shapes()) - 1 :]] == ["8-1-0", "9-0-0"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--draw", "81"], "from 0 to 80"),
        (["--draw", "many"], "many"),
        (["--trump", "bets"], "'bets'"),
        (["9S"], "no nines"),
        (["--need", "AS ZZ", "KS"], "ZZ"),
        (["--need", ""], "at least one card"),
        (["--need", "10", "hearts"], "'at least 10 hearts'"),
        (["--need", "QS JD", "10 hearts"], "'at least 10 hearts'"),
        (["--need", "5 trumps"], "--trump"),
        (["AS", "--split", "trumps"], "--trump S"),
        (["--need", "5 nines"], "no nines"),
        (["--need", "4 harts"], "did you mean 'hearts'"),
        (["--need", "3 aces or tens"], "say how many tens"),
        (["--need", "9 hearts and no aces"], "'at least 9 hearts'"),
        (["--need", "exactly 2 10s"], "'tens' or '10S'"),
        (["--need", "9 >= 5"], "write 'nines'"),
        (["--need", "king queen and no hearts"], "no suit"),
        (["--need", "(4 hearts"], "not closed"),
        (["--need", "4 hearts)"], "')': expected 'and' or 'or'"),
        (["--need", "4 hearts and"], "missing"),
        (["--need", "(" * 500], "at most 25 levels"),
        (["--need", "4 hearts " * 500], "1,000 characters"),
        (["--split", "66"], "from 0 to 65"),
        (["--split", "many"], "'many'"),
        (["--split", "H"], "give your hand"),
        (["AS", "--split", "3"], "--among"),
        (["--split", "3", "--need", "AS"], "--need"),
        (["--among", "3", "3"], "--split"),
    ],
)
def test_bad_input_exits_2(capsys, words, message):
    assert main(["odds", *words]) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert not printed.out
