"""Exact odds, beside NumPy's shuffle."""

import itertools
import operator
import random
from functools import partial, reduce

import pytest
from memory import peak_mebibytes
from timing import SHUFFLE

import pinochle as pn
from pinochle import odds

HAND = pn.Hand("AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC")
LARGEST_DECK = pn.Rules(nines=True, players=3, widow=6)
CARDS = [odds.count(card) for card in ("AS", "AH", "AD", "AC", "KS", "QS", "JD", "TH")]
SUITS = [odds.count(suit) for suit in "SHDC"]


def every(conditions):
    return reduce(operator.and_, conditions)


CONDITIONS = {
    "each of eight cards": every(card == 1 for card in CARDS),
    "half of eight cards": sum(card == 1 for card in CARDS) >= 4,
    "four lengths": every(suit >= 3 for suit in SUITS),
    "four different lengths": every(one != other for one, other in itertools.combinations(SUITS, 2)),
    "a shape in any order": reduce(
        operator.or_,
        (every(map(operator.eq, SUITS, shape)) for shape in itertools.permutations((7, 6, 4, 3))),
    ),
}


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


@pytest.mark.parametrize("name", CONDITIONS)
def test_chance_of_a_condition(versus, name):
    versus(partial(odds.chance, CONDITIONS[name], rules="double-deck"), SHUFFLE, at_most=20_000)


def test_chance_of_melds_by_name(versus):
    versus(partial(odds.chance, "a run or aces around, but no pinochle"), SHUFFLE, at_most=20_000)


@pytest.mark.parametrize("kind", ["sets", "condition"])
def test_refusing_too_much_work(versus, kind):
    rng, deck = random.Random(1), [rank + suit for suit in "SHDC" for rank in "ATKQJ"] * 4
    counts = itertools.combinations(map(odds.count, "SHDCATKQJ"), 2)
    tangle = every(one != other for one, other in counts)
    question = [rng.sample(deck, 9) for _ in range(2000)] if kind == "sets" else [tangle]

    def refuse():
        with pytest.raises(pn.PinochleError):
            odds.chance(*question)

    versus(refuse, SHUFFLE, at_most=400_000, rounds=3)


def test_chance_of_fifty_overlapping_sets(versus):
    rng, deck = random.Random(1), [rank + suit for suit in "SHDC" for rank in "ATKQJ"] * 4
    versus(partial(odds.chance, *(rng.sample(deck, 4) for _ in range(50))), SHUFFLE, rounds=3)
