"""Exact odds, beside NumPy's shuffle."""

import random
from functools import partial

import pytest
from memory import peak_mebibytes
from timing import SHUFFLE

import pinochle as pn
from pinochle import odds

HAND = pn.Hand("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC")
LARGEST_DECK = pn.Rules(nines=True, players=3, widow=6)


@pytest.mark.parametrize("trump", ["S", "best"])
def test_meld_with_the_widow(versus, trump):
    versus(partial(odds.meld_distribution, trump, hand=HAND, draw=5), SHUFFLE, at_most=20_000)


@pytest.mark.parametrize("trump", ["S", "best"])
def test_meld_of_a_fresh_hand(versus, trump):
    versus(partial(odds.meld_distribution, trump), SHUFFLE, at_most=1_000_000)


def test_peak_memory_for_a_fresh_hand(capsys):
    peak = peak_mebibytes("pinochle.odds.meld_distribution('best')")
    with capsys.disabled():
        print(f"\npeak memory of a fresh hand's exact meld: {peak:.1f} MiB")
    assert peak * 2**20 < 500e6


@pytest.mark.parametrize("rules", ["double-deck", LARGEST_DECK], ids=["20 of 80", "30 of 96"])
def test_meld_of_a_large_hand(versus, rules):
    versus(partial(odds.meld_distribution, "best", rules=rules), SHUFFLE, rounds=3)


def test_chance_of_fifty_overlapping_sets(versus):
    rng, deck = random.Random(1), [rank + suit for suit in "SHDC" for rank in "ATKQJ"] * 4
    versus(partial(odds.chance, *(rng.sample(deck, 4) for _ in range(50))), SHUFFLE, rounds=3)
