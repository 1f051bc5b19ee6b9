"""The odds of conditions on counts, and of splits."""

import itertools
import operator
import pickle
from collections import Counter
from fractions import Fraction
from functools import reduce
from math import comb, prod

import numpy as np
import pytest
import reference
from draws import every_draw
from generators import random_hand, random_rules

import pinochle as pn
from pinochle import odds
from pinochle.odds import _budget as budget
from pinochle.odds import chance, count, holds

hearts, spades = count("H"), count("S")
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


class Questions:
    """Makes random counts and conditions, each with a plain function that gives its value for a hand."""

    def __init__(self, rng, cards, hands):
        self.rng, self.cards, self.hands = rng, cards, hands

    def joined(self, join, *parts):
        return join(*(part[0] for part in parts)), lambda hand: join(*(part[1](hand) for part in parts))

    def count(self, depth):
        rng = self.rng
        if depth and rng.random() < 0.3:
            factor = rng.randint(-2, 3)
            join = rng.choice([operator.add, operator.sub, lambda one, other: factor * one + (1 - other)])
            return self.joined(join, self.count(depth - 1), self.count(depth - 1))
        if depth and rng.random() < 0.15:
            return self.condition(depth - 1)
        picked = rng.choices(self.cards, k=rng.choice([1, 1, 2, 4]))
        names = [rng.choice([card, *card]) for card in picked]
        return count(names), lambda hand: sum(any(name in card for name in names) for card in hand)

    def condition(self, depth):
        rng, roll = self.rng, self.rng.random()
        if depth and roll < 0.6:
            join = rng.choice([operator.and_, operator.or_, operator.xor])
            return self.joined(join, self.condition(depth - 1), self.condition(depth - 1))
        if depth and roll < 0.7:
            condition, value = self.condition(depth - 1)
            return ~condition, lambda hand: not value(hand)
        if roll > 0.9:
            cards = rng.choice(self.hands)[-3:][: rng.randint(0, 3)]
            return holds(cards), lambda hand: Counter(cards) <= Counter(hand)
        left = self.count(depth)
        # A number that the count really takes keeps the condition from being settled beforehand.
        number = int(left[1](rng.choice(self.hands)))
        sides = [left, self.count(depth) if rng.random() < 0.2 else (number, lambda _: number)]
        return self.joined(rng.choice(COMPARISONS), *rng.sample(sides, 2))


def test_random_conditions_equal_enumeration(rng):
    uncertain = 0
    for _ in range(25):
        rules = random_rules(rng)
        hand = random_hand(rng, rules, rng.choice([0, 3, rules.hand_size, rules.deck_size - 9]))
        left = rules.deck_size - len(hand)
        few = rng.randint(1, 2 if left > 9 else 4)
        draw = rng.choice([few, few, left - few]) if left < 40 else few
        draws = list(every_draw(hand, draw, rules))
        questions = Questions(rng, reference.deck(rules.to_dict()), [cards for cards, _ in draws])
        for _ in range(8):
            condition, value = questions.condition(3)
            expected = sum(share for cards, share in draws if value(cards))
            assert chance(condition, hand=hand, draw=draw, rules=rules) == expected, (rules, hand, condition)
            uncertain += 0 < expected < 1
    assert uncertain > 100


def test_a_large_draw_is_one_card_and_then_the_rest(rng):
    rules = pn.Rules(nines=True, widow=6, players=3)
    hands = [random_hand(rng, rules, 40) for _ in range(9)]
    for _ in range(4):
        condition, _ = Questions(rng, reference.deck(rules.to_dict()), hands).condition(1)
        later = (
            first * chance(condition, hand=card, draw=39, rules=rules)
            for card, first in every_draw([], 1, rules)
        )
        assert chance(condition, draw=40, rules=rules) == sum(later)


@pytest.mark.parametrize("draw", [20, 40, 77])
def test_the_lengths_of_suits_are_hypergeometric(draw):
    def question(spades, hearts, diamonds, clubs):
        return (spades > hearts) & (diamonds - clubs != 1) | (2 * clubs == hearts + spades)

    shapes = (shape for shape in itertools.product(range(21), repeat=3) if 0 <= draw - sum(shape) <= 20)
    shapes = [(*shape, draw - sum(shape)) for shape in shapes]
    ways = sum(prod(comb(20, length) for length in shape) for shape in shapes if question(*shape))
    assert chance(question(*map(count, "SHDC")), draw=draw) == Fraction(ways, comb(80, draw))


def test_five_nines():
    assert chance(count("9") >= 5, rules="single-deck") == Fraction(63293, 3811606)


def test_sets_stand_beside_conditions(rng):
    sets = [random_hand(rng, pn.Rules(), 3) for _ in range(12)]
    assert chance(*sets, hearts < 0) == chance(*sets)
    pinochle, long = (count("QS") > 0) & (count("JD") > 0), hearts >= 6
    assert chance("QS JD", long) == chance("QS JD" | long) == chance(long | pn.Hand("QS JD"))
    assert chance("QS JD", long) == chance(pinochle | long) > chance(long)
    assert chance(["QS", "JD"] & long) == chance(long & "QS JD") == chance(long & pinochle)
    assert chance("QS JD" ^ long) == chance(long | pinochle) - chance(long & pinochle)
    assert chance(~holds("QS JD")) == 1 - chance("QS JD")


def test_conditions_add_up():
    voids = sum(count(suit) == 0 for suit in "SHDC")
    assert chance(voids == 3) == Fraction(4 * comb(20, 15), comb(80, 15))
    assert chance(voids > 0) == chance(*(count(suit) == 0 for suit in "SHDC"))


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        *((suit, "hearts") for suit in ("H", "h", "Hearts", "♥", pn.Suit.HEARTS, ["H", "heart"])),
        *((rank, "tens") for rank in ("T", "10", 10, "ten", "Tens", pn.Rank.TEN)),
        *((card, "QS") for card in ("QS", "queens of spades", "Q ♠", pn.Card("QS"), pn.Hand("QS QS"))),
        ({"rank": "Q", "suit": "S"}, "QS"),
        ("9s", "9S"),
        ("A, K", "[aces kings]"),
        ("S H", "[spades hearts]"),
        ("A K spades", "[AS KS]"),
        (("A", "S", "JD"), "[aces spades JD]"),
    ],
)
def test_what_can_be_counted(cards, words):
    assert str(count(cards)) == words


def test_a_card_named_twice_counts_once_in_a_list_and_twice_in_a_sum():
    assert chance(count("A", "H") == 1, hand="AH", draw=0) == 1
    assert chance(count("A") + hearts == 2, hand="AH", draw=0) == 1


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        *((text, pn.NotationError) for text in ("", "X", "8", "harts", "no hearts", ["H", "ZZ"])),
        *((value, TypeError) for value in (None, 1, True, 9.0, b"H", hearts)),
        (itertools.repeat("H"), pn.PinochleError),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_cannot_be_counted(cards, error):
    with pytest.raises(error):
        count(cards)


@pytest.mark.parametrize(
    "condition",
    [count("9") == 0, count(["A", "9H"]) > 1, holds("9S") & (hearts > 1), 0 * holds("9S") == 0],
    ids=str,
)
def test_a_card_that_the_deck_lacks_is_refused(condition):
    with pytest.raises(pn.RulesError, match="no nines"):
        chance(condition)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: hearts > 3 and spades > 3,
        lambda: hearts > 3 or spades > 3,
        lambda: not hearts > 3,
        lambda: 1 if hearts else 0,
        lambda: 3 <= hearts <= 5,
        lambda: hearts in (3, 4),
        lambda: max(hearts, spades),
        lambda: all([hearts > 3]),
    ],
)
def test_python_s_own_logic_is_refused(misuse):
    with pytest.raises(TypeError, match=r"use & for 'and', \| for 'or'"):
        misuse()


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: hearts == 4 & spades == 3, "parentheses"),
        (lambda: hearts > 4 | (spades > 3), "parentheses"),
        (lambda: ~hearts, "until it is compared"),
        (lambda: chance(hearts), "until it is compared"),
        (lambda: chance(True), "True"),
        (lambda: hearts == "4", "whole number"),
        (lambda: hearts != 2.5, "whole number"),
        (lambda: hearts == pn.Rank.NINE, "whole number"),
        (lambda: hearts * spades, "multiplied"),
        (lambda: odds.Count("H"), "odds.count"),
    ],
)
def test_other_slips_are_explained(misuse, message):
    with pytest.raises(TypeError, match=message):
        misuse()


def test_numbers_of_any_type_and_size():
    assert chance(np.int64(4) == hearts) == chance(hearts == np.uint8(4)) == chance(hearts == 4)
    assert chance(10**30 * hearts + spades == 4 * 10**30 + 3) == chance((hearts == 4) & (spades == 3))
    assert (chance(hearts > -(10**30)), chance(hearts > 10**30), chance(count([]) == 0)) == (1, 0, 1)


def test_a_condition_reads_as_it_was_written_and_pickles():
    condition = (hearts - (spades + 1) >= 2 * count("A")) & ((hearts == 4) | ~holds("QS JD")) | "AS"
    assert str(condition) == "(hearts - (spades + 1) >= 2 * aces and (hearts = 4 or not (QS JD))) or AS"
    assert chance(pickle.loads(pickle.dumps(condition))) == chance(condition)


def test_long_chains_are_counted_and_deep_nests_refused():
    assert chance(reduce(operator.or_, (hearts == number for number in range(1, 1500)))) == chance(hearts > 0)
    condition = hearts == 4
    for _ in range(33):
        condition = ~(condition & condition | condition)
    assert chance(condition) == chance(hearts != 4)
    assert chance(pickle.loads(pickle.dumps(condition))) == chance(hearts != 4)
    with pytest.raises(pn.PinochleError, match="100 levels"):
        _ = ~condition


def all_different(names):
    return reduce(
        operator.and_, (one != other for one, other in itertools.combinations(map(count, names), 2))
    )


def test_too_much_work_is_refused_after_little_of_it(monkeypatch, rng):
    steps, spend = [], budget.Budget.spend
    monkeypatch.setattr(budget.Budget, "spend", lambda self, more: steps.append(more) or spend(self, more))
    deck = reference.deck(pn.Rules().to_dict())
    sets = [rng.sample(deck, 9) for _ in range(2000)]
    for question, words in (([all_different("SHDCATKQJ")], "too tangled"), (sets, "sets overlap")):
        steps.clear()
        with pytest.raises(pn.PinochleError, match=f"{words}.*over a million steps"):
            chance(*question)
        assert 0 < sum(steps) < 150_000


def test_work_that_was_not_foreseen_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 1_000)
    with pytest.raises(pn.PinochleError, match="too tangled"):
        chance(all_different("SHDC"), rules="double-deck")


def test_splits_equal_enumeration(rng):
    for _ in range(30):
        sizes = [rng.randint(0, 4) for _ in range(rng.randint(1, 4))]
        owners, cards = (
            [hand for hand, size in enumerate(sizes) for _ in range(size)],
            rng.randint(0, sum(sizes)),
        )
        lies = [tuple(map(some.count, range(len(sizes)))) for some in itertools.combinations(owners, cards)]
        for ordered, keys in ((True, lies), (False, [tuple(sorted(lie, reverse=True)) for lie in lies])):
            found = odds.split(cards, sizes, ordered=ordered)
            assert found == {key: Fraction(ways, len(lies)) for key, ways in Counter(keys).items()}
            assert list(found.values()) == sorted(found.values(), reverse=True)


def test_nine_trumps_among_three_hands():
    assert odds.split(9, (18, 18, 18))[3, 3, 3] == Fraction(comb(18, 3) ** 3, comb(54, 9))


@pytest.mark.parametrize(
    ("cards", "hands", "error", "message"),
    [
        (7, (3, 3), pn.PinochleError, "from 0 to 6, got 7"),
        (-1, (3, 3), pn.PinochleError, "got -1"),
        (1, (3, -3), pn.PinochleError, "got -3"),
        (0, (), pn.PinochleError, "got none"),
        (1, itertools.repeat(3), pn.PinochleError, "got more"),
        (100, [200] * 5, pn.PinochleError, "ordered=False"),
        (1.0, (3, 3), TypeError, "whole number"),
        (1, 3, TypeError, "list"),
        (1, "33", TypeError, "list"),
    ],
)
def test_a_bad_split_is_refused(cards, hands, error, message):
    with pytest.raises(error, match=message):
        odds.split(cards, hands)


def test_a_list_of_conditions_must_be_joined():
    with pytest.raises(TypeError, match="join conditions with &"):
        odds.chance([odds.count("H") == 4, odds.count("S") == 4])
