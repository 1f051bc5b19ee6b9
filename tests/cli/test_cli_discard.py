"""`pinochle discard`."""

import json

import pytest

import pinochle as pn
from pinochle._cli import main

TWENTY = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC AH KS QD JH TD"
TWELVE = "AS TS KS 9S KH QH AD TD 9D JD QC 9C"
QUICK = ["--trump", "D", "--effort", "2000", "--seed", "1"]


@pytest.mark.parametrize(
    ("hand", "rules", "step", "rank", "more"),
    [
        (TWENTY, "five-player", "bury", pn.best_discards, {}),
        (TWELVE, "single-deck", "pass", pn.best_passes, {}),
        (TWELVE + " KD QD AH JC", "single-deck", "return", pn.best_passes, {"to_bidder": False}),
    ],
)
def test_the_size_of_the_hand_says_which_choice_it_is(capsys, hand, rules, step, rank, more):
    assert main(["discard", *hand.split(), "--rules", rules, "--json", *QUICK]) == 0
    printed = json.loads(capsys.readouterr().out)
    expected = rank(hand, "D", top=5, effort=2000, rules=rules, seed=1, **more)
    assert (printed["step"], printed["choices"]) == (step, [choice.to_dict() for choice in expected])


def test_the_table_has_a_row_for_each_choice(capsys):
    assert main(["discard", TWENTY, "--top", "3", "--bid", "55", *QUICK]) == 0
    printed = capsys.readouterr().out
    assert printed.count("±") == 3
    assert "Bid    55\n" in printed


def test_a_hopeless_contract_gets_a_sound_bury_and_the_advice_to_concede(capsys):
    hand = "AH AH TH TH KH QH QH AS AS TS KD TD AC TC KC JS JS QD QD TC"
    options = ["--trump", "H", "--effort", "40000", "--seed", "1"]
    assert main(["discard", hand, "--bid", "100", "--json", *options]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["concede"]["mean"] > printed["choices"][0]["value"]["mean"]
    assert not any(card.suit is pn.Suit.HEARTS for card in pn.Hand(printed["choices"][0]["cards"]))
    for bid, concedes in ("100", True), ("40", False):
        assert main(["discard", hand, "--bid", bid, *options]) == 0
        assert ("Conceding is worth" in capsys.readouterr().out) == concedes


def test_the_widow_may_be_given_apart(capsys):
    hand, widow = TWENTY.split()[:15], TWENTY.split()[15:]
    printed = []
    for words in [TWENTY], [*hand, "--widow", *widow], [*hand, "--widow", " ".join(widow)]:
        assert main(["discard", *words, *QUICK]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1] == printed[2]
    assert main(["discard", *hand, *QUICK]) == 2
    assert "is the widow missing" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["AS KS"], "20 cards to bury, got 2"),
        (["AS KS", "--rules", "single-deck"], "12 cards to pass to the bidder or 16 cards to pass back"),
        ([TWELVE, "--rules", "single-deck-classic", "--bid", "253"], "multiples of 10"),
        ([TWENTY, "--rules", "double-deck"], "no cards are buried or passed"),
    ],
)
def test_a_hand_that_has_no_such_choice_is_refused(capsys, words, message):
    assert main(["discard", *words, *QUICK]) == 2
    assert message in capsys.readouterr().err
