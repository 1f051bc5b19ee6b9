"""Arrays of hands on one thread, with every row checked."""

from functools import partial

import numpy as np
import pytest
from scorers import numpy_meld
from timing import EMPTY_CALL, SHUFFLE, Baseline, copy_of, on_this_path

from pinochle import batch, hand_strength
from pinochle.players import LearnedPlayer, RulePlayer

HANDS = 8_000_000


@pytest.fixture(scope="module")
def hands():
    return batch.deal(HANDS // 5, seed=1).hands.reshape(-1, 4)


@pytest.fixture
def copy(hands):
    return copy_of(hands)._replace(each=HANDS)


def test_batch_meld(versus, hands, copy):
    out, target = np.zeros(HANDS, np.int32), on_this_path(portable=5, avx2=1.5, avx512=1)
    versus(
        partial(batch.meld_points, hands, "S", out, threads=1), copy, each=HANDS, at_most=target, rounds=25
    )


def test_batch_meld_in_the_cache(versus, hands):
    few, out = hands[:100_000].copy(), np.zeros(100_000, np.int32)
    score, copy = partial(batch.meld_points, few, "S", out, threads=1), copy_of(few)._replace(each=len(few))
    versus(score, copy, each=len(few), at_most=on_this_path(portable=12, avx2=5, avx512=2.2))


def test_batch_meld_of_one_hand(versus, hands):
    versus(partial(batch.meld_points, hands[:1], "S"), EMPTY_CALL, at_most=60)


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
    versus(score, copy, each=len(hands), at_most=on_this_path(avx2=2, avx512=2), rounds=25)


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
