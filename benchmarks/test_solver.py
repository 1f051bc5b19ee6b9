"""`solve` beside NumPy's shuffle, on deals that rule players have bid and played so far."""

import itertools
import time
from functools import partial

import pytest
from timing import SHUFFLE

import pinochle as pn
from pinochle.players import RulePlayer


def endings(rules, tricks):
    player = RulePlayer()
    for seed in itertools.count():
        deal = pn.Deal(seed=seed, rules=rules)
        while not deal.is_over and not (deal.phase == "play" and max(map(len, deal.hands)) == tricks):
            deal.apply(player.act(deal.view(deal.turn)))
        if not deal.is_over:
            yield deal


def seconds_to_solve(deal):
    start = time.perf_counter()
    pn.solve(deal)
    return time.perf_counter() - start


def median_ending(rules, tricks, count):
    return sorted(itertools.islice(endings(rules, tricks), count), key=seconds_to_solve)[count // 2]


def test_median_of_the_last_8_single_deck_tricks(versus):
    versus(partial(pn.solve, median_ending("single-deck", 8, 201)), SHUFFLE, at_most=5_000)


def test_median_of_whole_single_deck_deals(versus):
    versus(partial(pn.solve, median_ending("single-deck", 12, 21)), SHUFFLE, rounds=3)


@pytest.mark.parametrize(("rules", "tricks"), [("double-deck", 8), ("cutthroat", 10), ("five-player", 6)])
def test_median_of_the_last_tricks(versus, rules, tricks):
    versus(partial(pn.solve, median_ending(rules, tricks, 51)), SHUFFLE)
