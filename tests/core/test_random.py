"""The generator and the deals that it makes: known answers, pinned seeds, and uniformity."""

import itertools
import math

import numpy as np
import pytest
from generators import PRESETS, random_rules, texts
from reference import dealing

import pinochle as pn
from pinochle import _core, batch

# A fair shuffle exceeds these values of chi-square, by degrees of freedom, about once in a million tries.
LIMIT = {4: 33.4, 24: 72.2}

# Twenty different cards, four to each seat and to the widow.
DISTINCT = pn.Rules.named("five-player").replace(players=4, copies=1, widow=4)

# These cards are promised for every release. If this fails, the shuffle is wrong, not the test.
PINNED = {
    ("five-player", 0): """
        AS AH QH TD KD KD KD QD QD AC TC KC QC QC JC
        AS AS KS QS JS JS AH QH JH QD JD AC KC QC JC
        TS TS TS KS QS JS AH AH TH KH JH AD TD KC QC
        AS KS QS JS TH KH QH AD TD QD AC AC TC KC JC
        TS KS QS TH TH KH JH JH AD AD TD KD JD TC JC""",
    ("double-deck", 1): """
        AS TS KS AH TH KH KH QH QH AD TD KD QD AC AC AC TC KC QC JC
        AS AS TS JS JS AH AH TH KH QH AD QD QD QD JD JD JD AC KC KC
        KS QS QS JS JS AH TH QH JH AD AD KD TC TC KC QC QC JC JC JC
        AS TS TS KS KS QS QS TH KH JH JH JH TD TD TD KD KD JD TC QC""",
    ("single-deck", 2**64 - 1): """
        AS TS 9S 9S JH AD TD KD QD AC QC JC
        TS KS QS TH KH QH QH JH JD 9D QC 9C
        JS TH KH 9H AD QD JD AC TC TC KC 9C
        AS KS QS JS AH AH 9H TD KD 9D KC JC""",
    ("cutthroat", 1): """
        AS AS TS KS QS AH AH JH AD TD TC TC KC QC JC
        TS KS QS 9S TH KH QH JH QD QD JD 9D 9D KC 9C
        JS 9S KH 9H 9H AD TD KD KD JD AC AC QC JC 9C""",
}


def test_xoshiro256pp_gives_the_published_outputs():
    """The vector in the tests of Rust's rand_xoshiro, from the authors' C program."""
    expected = [
        41943041,
        58720359,
        3588806011781223,
        3591011842654386,
        9228616714210784205,
        9973669472204895162,
        14011001112246962877,
        12406186145184390807,
        15849039046786891736,
        10450023813501588000,
    ]
    assert _core.xoshiro256pp([1, 2, 3, 4], 10) == expected
    assert list(itertools.islice(dealing.xoshiro256pp([1, 2, 3, 4]), 10)) == expected


def test_splitmix64_gives_the_published_outputs():
    expected = [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]
    assert _core.splitmix64(1234567, 5) == expected
    assert [dealing.splitmix64(1234567, index) for index in range(5)] == expected
    assert _core.splitmix64(0, 3) == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


@pytest.mark.parametrize(("rules", "seed"), PINNED)
def test_a_seed_gives_the_same_cards_in_every_release(rules, seed):
    expected = [pn.Hand(line) for line in PINNED[rules, seed].strip().splitlines()]
    assert batch.unpack(batch.deal(3, seed=seed, rules=rules).hands[0]) == expected
    assert list(pn.Deal(seed=seed, dealer=2, rules=rules).hands) == expected


def assert_agrees(rules, seed, first, count):
    dealt, options = batch.deal(count, first=first, seed=seed, rules=rules), rules.to_dict()
    for row, (hands, widow) in enumerate(
        zip(batch.unpack(dealt.hands), batch.unpack(dealt.widow), strict=True)
    ):
        assert ([texts(hand) for hand in hands], texts(widow)) == dealing.deal(seed, first + row, options)


def test_deals_agree_with_the_reference(rng):
    for rules in [*map(pn.Rules.named, PRESETS), *(random_rules(rng) for _ in range(60))]:
        assert_agrees(rules, rng.getrandbits(64), rng.choice([0, 2**32 - 1, 10**14]), 3)


def test_a_rejected_word_is_drawn_again():
    """Such words are so rare that the test must search for a deal that starts with one."""
    rules, outcomes = pn.Rules.named("five-player").replace(nines=True, widow=6), math.perm(96, 8)

    def first_word_is_rejected(number):
        key = dealing.splitmix64(1, 0)
        words = dealing.xoshiro256pp([dealing.splitmix64(key, 4 * number + word) for word in range(4)])
        return next(words) * outcomes % 2**64 < 2**64 % outcomes

    assert_agrees(rules, 1, next(filter(first_word_is_rejected, itertools.count())), 1)


def test_a_deal_depends_only_on_the_seed_and_its_number():
    many = batch.deal(40_000, seed=5).hands
    assert np.array_equal(batch.deal(9, seed=5).hands, many[:9])
    assert np.array_equal(batch.deal(9, first=39_991, seed=5).hands, many[-9:])


def test_without_a_seed_every_deal_is_new():
    assert not np.array_equal(batch.deal(1).hands, batch.deal(1).hands)
    assert pn.Deal().hands != pn.Deal().hands


def test_no_deals():
    dealt = batch.deal(0, seed=1)
    assert (dealt.hands.shape, dealt.widow.shape) == ((0, 5, 4), (0, 4))


@pytest.mark.parametrize(
    ("count", "seed"), [(-1, 1), (1.5, 1), ("9", 1), (10**14, 1), (1, -1), (1, 2**64), (1, 0.5), (1, "1")]
)
def test_a_bad_count_or_seed_is_refused(count, seed):
    with pytest.raises((pn.PinochleError, TypeError)):
        batch.deal(count, seed=seed)


def chi_square(outcomes, chances):
    expected = len(outcomes) * np.ravel(chances)
    return ((np.bincount(outcomes, minlength=len(expected)) - expected) ** 2 / expected).sum()


def places(dealt):
    """For each deal of the twenty different cards, which of the five piles each card went to."""
    piles = np.concatenate([dealt.hands, dealt.widow[:, None]], axis=1)
    return batch.counts(piles)[..., 1:].reshape(-1, 5, 20).argmax(axis=1)


def test_every_seat_holds_each_card_as_often_as_it_should():
    counts = batch.counts(batch.deal(30_000, seed=1).hands)[..., 1:].reshape(30_000, -1)
    chances = [math.comb(4, held) * math.comb(76, 15 - held) / math.comb(80, 15) for held in range(5)]
    assert max(chi_square(column, chances) for column in counts.T) < LIMIT[4]


def test_every_two_cards_fall_together_as_often_as_they_should():
    where = places(batch.deal(40_000, seed=2, rules=DISTINCT)).T
    chances = 4 / 20 * (4 - np.eye(5)) / 19
    assert (
        max(chi_square(5 * one + other, chances) for one, other in itertools.combinations(where, 2))
        < LIMIT[24]
    )


@pytest.mark.parametrize("neighbour", [{"seed": 3, "first": 1}, {"seed": 4}], ids=["next deal", "next seed"])
def test_neighbouring_deals_are_independent(neighbour):
    here = places(batch.deal(20_000, seed=3, rules=DISTINCT))
    there = places(batch.deal(20_000, rules=DISTINCT, **neighbour))
    assert max(chi_square(pairs[::2], [1 / 25] * 25) for pairs in (5 * here + there).T) < LIMIT[24]
