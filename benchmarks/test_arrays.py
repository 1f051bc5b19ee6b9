"""Arrays of hands on one thread, with every row checked."""

import os
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from scorers import numpy_meld
from timing import SHUFFLE, Baseline, copy_of

from pinochle import batch, hand_strength
from pinochle.players import LearnedPlayer, RulePlayer

HANDS = 8_000_000

# The CPU path is chosen at import, so the portable one scores in a process of its own, once for each line.
PORTABLE_SCORER = f"""
import sys, numpy, pinochle
hands = pinochle.batch.deal({HANDS // 5}, seed=1).hands.reshape(-1, 4)
out = numpy.zeros(len(hands), numpy.int32)
for line in sys.stdin:
    pinochle.batch.meld_points(hands, "S", out, threads=1)
    print(pinochle.backend(), flush=True)
"""


@pytest.fixture(scope="module")
def hands():
    return batch.deal(HANDS // 5, seed=1).hands.reshape(-1, 4)


@pytest.fixture
def copy(hands):
    return copy_of(hands)._replace(each=HANDS)


def test_batch_meld(versus, hands, copy):
    out = np.zeros(HANDS, np.int32)
    versus(partial(batch.meld_points, hands, "S", out, threads=1), copy, each=HANDS, at_most=1.5, rounds=25)


def test_batch_meld_on_the_portable_path(versus, copy):
    with subprocess.Popen(
        [sys.executable, "-c", PORTABLE_SCORER],
        env={**os.environ, "PINOCHLE_CPU": "portable"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as scorer:

        def score():
            print(file=scorer.stdin, flush=True)
            assert scorer.stdout.readline() == "portable\n"

        versus(score, copy, each=HANDS, at_most=15, rounds=10)


def test_batch_meld_with_a_trump_for_each_hand(versus, hands, copy):
    trumps, out = np.random.default_rng(1).integers(4, size=HANDS, dtype=np.int8), np.zeros(HANDS, np.int32)
    versus(partial(batch.meld_points, hands, trumps, out, threads=1), copy, each=HANDS)


def test_batch_meld_by_trump(versus, hands, copy):
    out = np.zeros((HANDS, 4), np.int32)
    versus(partial(batch.meld_points_by_trump, hands, out, threads=1), copy, each=HANDS)


def test_batch_meld_in_the_triple_deck(versus):
    hands = batch.deal(HANDS // 12, rules="triple-deck", seed=1).hands.reshape(-1, 8)
    out, copy = np.zeros(len(hands), np.int32), copy_of(hands)._replace(each=len(hands))
    score = partial(batch.meld_points, hands, "S", out, rules="triple-deck", threads=1)
    versus(score, copy, each=len(hands), at_most=2, rounds=25)


def test_numpy_scorer(versus, hands, copy):
    counts = np.ascontiguousarray(np.moveaxis(batch.counts(hands), 0, -1))
    assert np.array_equal(numpy_meld(counts, 0), batch.meld_points(hands, "S"))
    versus(partial(numpy_meld, counts, 0), copy, each=HANDS)


def test_batch_deal(versus):
    versus(partial(batch.deal, 100_000, seed=1, threads=1), SHUFFLE, each=100_000, at_most=1 / 3)


@pytest.mark.parametrize("players", [LearnedPlayer(), RulePlayer()], ids=["learned", "rule"])
def test_batch_strength_for_a_sample(versus, players):
    hands, rules = batch.deal(200, rules="double-deck", seed=1).hands[:, 0], "double-deck"
    options = {"players": players, "rules": rules, "seed": 1, "threads": 1, "progress": False}
    single = partial(hand_strength, batch.unpack(hands[0]), 40_000, **options)
    many = partial(batch.hand_strength, hands, 200, **options)
    versus(many, Baseline("one long call", single, 40_000), each=40_000, at_most=1.2, rounds=7)
