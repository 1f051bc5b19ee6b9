import itertools
from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from draws import every_draw, unseen_beside
from generators import PRESETS, random_hand, random_row, random_rules, rich_hand

import pinochle as pn
from pinochle import batch, odds
from pinochle.odds import _meld_counts as meld_counts
from pinochle.odds import _set_counts as set_counts

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
TRUMPS = [*"SHDC", None, "best"]
BIG_DECK = pn.Rules(nines=True, widow=6, players=3)
NO_MELD = dict.fromkeys(BIG_DECK.melds, (0,) * 6)


def enumerated(trump, hand, draw, rules):
    hands, chances = zip(*every_draw(hand, draw, rules), strict=True)
    packed = batch.pack([pn.Hand(cards) for cards in hands], rules=rules)
    if trump == "best":
        points = batch.meld_points_by_trump(packed, rules=rules).max(axis=1)
    else:
        points = batch.meld_points(packed, trump, rules=rules)
    found = Counter()
    for total, chance in zip(points.tolist(), chances, strict=True):
        found[total] += chance
    return sorted(found.items())


def odd_rules(rng):
    """Random rules with a roundhouse of any ranks, and rows that may fall as well as rise."""
    rules = random_rules(rng)
    ranks = "ATKQJ9" if rules.nines else "ATKQJ"
    return rules.replace(
        roundhouse="".join(rng.sample(ranks, rng.randint(1, len(ranks)))),
        roundhouse_bonus=random_row(rng),
        run_cards="KQ" + "".join(rng.sample(ranks.replace("KQ", ""), rng.randint(0, 3))),
        melds={rng.choice(list(rules.melds)): rng.sample(range(500), 6)},
    )


def by_inclusion_and_exclusion(sets, hand, draw, rules):
    unseen, total = unseen_beside(hand, rules), 0
    for size in range(1, len(sets) + 1):
        for some in itertools.combinations(sets, size):
            need = Counter()
            for cards in some:
                need |= Counter(cards) - Counter(hand)
            ways = np.array([1], object)
            for card, copies in unseen.items():
                factor = [comb(copies, n) * (n >= need[card]) for n in range(copies + 1)]
                ways = np.convolve(ways, np.array(factor, object))
            total -= (-1) ** size * ways[draw]
    return Fraction(total, comb(unseen.total(), draw))


@pytest.mark.parametrize("trump", TRUMPS)
def test_distribution_equals_enumeration_under_random_rules(trump, rng):
    for _ in range(20):
        rules = rng.choice([random_rules, odd_rules])(rng)
        hand = rng.choice([random_hand, rich_hand, rich_hand])(rng, rules)
        left = rules.deck_size - len(hand)
        few = rng.randint(0, min(left, 3 if left > 16 else 5))
        draw = rng.choice([few, few, left - few])
        found = odds.meld_distribution(trump, hand=hand, draw=draw, rules=rules)
        assert list(found.items()) == enumerated(trump, hand, draw, rules), (rules, hand, draw)


def test_the_widow_equals_enumeration():
    rules, hand = pn.Rules.named("cutthroat"), "AS TS KS QS 9S AH KH QH AD KD JD 9D KC QC JC"
    found = odds.meld_distribution("best", hand=hand, draw=3, rules=rules)
    assert list(found.items()) == enumerated("best", hand.split(), 3, rules)


@pytest.mark.parametrize("rules", [*PRESETS, BIG_DECK], ids=[*PRESETS, "30 of 96"])
def test_a_fresh_hand_sums_to_one_and_agrees_with_dealing(rules):
    found = odds.meld_distribution("best", rules=rules)
    assert sum(found.values()) == 1
    assert list(found) == sorted(found)
    assert all(type(points) is int and chance > 0 for points, chance in found.items())
    dealt = batch.meld_points_by_trump(batch.deal(50_000, seed=1, rules=rules).hands[:, 0], rules=rules)
    sample = dealt.max(axis=1)
    assert set(sample.tolist()) <= set(found)
    mean = sum(points * chance for points, chance in found.items())
    assert abs(sample.mean() - mean) < 4 * sample.std() / len(sample) ** 0.5


@pytest.mark.parametrize("draw", [19, 20, 30, 48, 80])
@pytest.mark.parametrize(
    ("row", "sets"),
    [
        ("aces", ["AS AH AD AC "]),
        ("pinochle", ["QS JD "]),
        ("run", [f"A{suit} T{suit} K{suit} Q{suit} J{suit} " for suit in "SHDC"]),
    ],
)
def test_counts_past_64_bits_are_exact(row, sets, draw):
    rules = BIG_DECK.replace(melds=NO_MELD | {row: (1, 2, 3, 4)})
    found = odds.meld_distribution("best", draw=draw, rules=rules)
    for times in range(1, 5):
        multiples = [cards * times for cards in sets]
        expected = by_inclusion_and_exclusion([cards.split() for cards in multiples], [], draw, rules)
        assert sum(chance for points, chance in found.items() if points >= times) == expected
        assert odds.chance(*multiples, draw=draw, rules=rules) == expected


def test_a_large_draw_is_one_card_and_then_the_rest():
    hand = ["AS", "KS", "QS", "JD", "AH"]
    rules = BIG_DECK.replace(melds=NO_MELD | {"aces": (9, 4, 70, 70), "marriage": (2, 5, 6, 9)})
    expected = Counter()
    for larger, first in every_draw(hand, 1, rules):
        for points, rest in odds.meld_distribution("H", hand=larger, draw=23, rules=rules).items():
            expected[points] += first * rest
    assert odds.meld_distribution("H", hand=hand, draw=24, rules=rules) == expected


def test_the_size_of_a_step_changes_nothing(monkeypatch):
    expected = odds.meld_distribution("best")
    monkeypatch.setattr(meld_counts, "_CELLS_A_STEP", 1)
    assert odds.meld_distribution("best") == expected


@pytest.mark.parametrize("draw", [12, 48])
def test_residues_give_what_floats_do(monkeypatch, draw):
    """Two suits of a larger deck have counts that no float holds, and a whole draw needs more moduli."""
    rules = BIG_DECK.replace(melds=NO_MELD | {"aces": (9, 4, 70, 70), "marriage": (2, 5, 6, 9)})
    expected, moduli = odds.meld_distribution("H", draw=draw, rules=rules), meld_counts._moduli
    monkeypatch.setattr(meld_counts, "_EXACT_FLOATS", 0)
    monkeypatch.setattr(meld_counts, "_moduli", lambda most, terms: moduli(most << 50, terms))
    assert odds.meld_distribution("H", draw=draw, rules=rules) == expected


def test_scaled_rules_scale_the_points():
    plain = odds.meld_distribution("D", rules="single-deck")
    scaled = odds.meld_distribution("D", rules="single-deck-classic")
    assert scaled == {10 * points: chance for points, chance in plain.items()}


def test_the_default_draw_fills_the_hand():
    short = pn.Hand(HAND) - "AS JC"
    assert odds.meld_distribution("S", hand=short) == odds.meld_distribution("S", hand=short, draw=2)
    assert odds.meld_distribution("S", hand=HAND) == {21: 1}
    assert odds.meld_distribution("S", hand=HAND + " AH") == {31: 1}
    assert odds.chance("AH", hand=short) == 1 - Fraction(comb(63, 2), comb(67, 2))
    assert odds.chance("AH", hand=HAND) == 0


def test_trump_is_read_in_any_form():
    def found(trump):
        return odds.meld_distribution(trump, hand=HAND, draw=1)

    assert found("spades") == found(pn.Suit.SPADES) == found(0) != found("H")
    assert found(" Best") == found("best") != found(None)


def test_chance_equals_enumeration_with_many_sets(rng):
    for _ in range(40):
        rules = random_rules(rng)
        hand = random_hand(rng, rules)
        draw = rng.randint(0, 3)
        sets = [
            rng.sample(hand, 1) + rng.sample(list(unseen_beside(hand, rules).elements()), rng.randint(1, 4))
            for _ in range(rng.randint(1, 30))
        ]
        hands = [pn.Hand(cards) for cards in sets]
        expected = 0
        for cards, chance in every_draw(hand, draw, rules):
            after = pn.Hand(cards)
            expected += chance * any(wanted in after for wanted in hands)
        assert odds.chance(*sets, hand=hand, draw=draw, rules=rules) == expected


def test_chance_equals_inclusion_and_exclusion_on_any_draw(rng):
    for _ in range(40):
        rules = random_rules(rng)
        hand = random_hand(rng, rules, rng.randint(0, 6))
        draw = rng.randint(0, rules.deck_size - len(hand))
        pool = random_hand(rng, rules, 14)
        sets = [rng.sample(pool, rng.randint(1, 8)) for _ in range(rng.randint(1, 5))]
        expected = by_inclusion_and_exclusion(sets, hand, draw, rules)
        assert odds.chance(*sets, hand=hand, draw=draw, rules=rules) == expected


def test_hundreds_of_overlapping_sets():
    spades_and_hearts = [rank + suit for rank in "ATKQJ" for suit in "SH"]
    any_five = itertools.combinations(spades_and_hearts, 5)
    kinds_held = [
        comb(10, kinds)
        * sum((-1) ** n * comb(kinds, n) * comb(40 + 4 * (kinds - n), 15) for n in range(kinds + 1))
        for kinds in range(11)
    ]
    assert odds.chance(*any_five) == Fraction(sum(kinds_held[5:]), comb(80, 15))


def test_chance_at_the_edges():
    assert odds.chance() == 0
    assert odds.chance("") == 1
    assert odds.chance("AS AS", hand=HAND, draw=0) == 1
    assert odds.chance("AS AS AS AS", draw=3) == 0
    assert odds.chance("AS AS AS AS", draw=80) == 1
    assert odds.chance("QS JD", "QS JD", "QS QS JD JD") == odds.chance("QS JD")
    assert type(odds.chance()) is Fraction


def test_chance_refuses_too_many_sets(monkeypatch, rng):
    sets = [random_hand(rng, pn.Rules(), 4) for _ in range(30)]
    monkeypatch.setattr(set_counts, "MAX_SETS", 9)
    with pytest.raises(pn.PinochleError, match="at most 9 different sets at once"):
        odds.chance(*sets)


@pytest.mark.parametrize(("function", "first"), [(odds.chance, "AS"), (odds.meld_distribution, "S")])
@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"draw": -1}, pn.PinochleError, "from 0 to 80, got -1"),
        ({"hand": HAND, "draw": 66}, pn.PinochleError, "got 66: the hand leaves 65 of 80 cards"),
        ({"draw": 2.0}, TypeError, "whole number"),
        ({"draw": True}, TypeError, "whole number"),
        ({"hand": "9S"}, pn.RulesError, "9S"),
        ({"hand": "AS XX"}, pn.NotationError, "XX"),
        ({"rules": "poker"}, pn.RulesError, "poker"),
    ],
)
def test_bad_arguments_are_refused(function, first, arguments, error, words):
    with pytest.raises(error, match=words):
        function(first, **arguments)


def test_a_bad_trump_or_set_is_refused():
    with pytest.raises(pn.NotationError, match=r"'best'.*got 'bets'"):
        odds.meld_distribution("bets")
    with pytest.raises(pn.RulesError, match="AS"):
        odds.chance("KS", "AS AS AS", rules="single-deck")
