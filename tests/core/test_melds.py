"""Meld: worked examples, and agreement with the reference."""

import itertools
import json
import pickle
from collections import Counter

import pytest
import reference
from generators import PRESETS, random_hand, random_rules, random_trump, rich_hand, texts
from reference.meld import trump_melds

import pinochle as pn
from pinochle import batch

FIVE = pn.Rules.named("five-player")
RUN = "AH TH KH QH JH "
MARRIAGES = "KS QS KH QH KD QD KC QC "
ROUNDHOUSE = MARRIAGES + "AS AH AD AC JS JH JD JC "


def listed(hand, trump, rules=FIVE):
    return sorted(
        (meld.name, meld.count, meld.points) for meld in pn.score_meld(hand, trump, rules=rules).melds
    )


def assert_agrees(hand, trump, rules):
    options, context = rules.to_dict(), (" ".join(hand), trump, rules)
    expected = reference.melds(hand, trump, options)
    score = pn.score_meld(hand, trump, rules=rules)
    found = [(meld.name, meld.count, meld.points, texts(meld.cards)) for meld in score.melds]
    assert sorted(found) == sorted(expected), context
    assert score.total == pn.meld_points(hand, trump, rules=rules) == sum(meld.points for meld in expected)
    assert texts(score.cards) == reference.laid_down(hand, trump, options), context


def test_a_whole_hand():
    hand = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
    score = pn.score_meld(hand, "S")
    assert score.total == pn.meld_points(pn.Hand(hand), pn.Suit.SPADES) == 21
    assert listed(hand, "S") == [("marriage", 1, 2), ("pinochle", 1, 4), ("run", 1, 15)]
    assert str(score.cards) == "AS TS KS QS JS KH QH JD"


@pytest.mark.parametrize(
    ("name", "cards", "values"),
    [
        ("run", RUN, (15, 150, 225, 300)),
        ("royal_marriage", "KH QH ", (4, 8, 12, 16)),
        ("marriage", "KC QC ", (2, 4, 6, 8)),
        ("pinochle", "QS JD ", (4, 30, 60, 90)),
        ("aces", "AS AH AD AC ", (10, 100, 150, 200)),
        ("kings", "KS KH KD KC ", (8, 80, 120, 160)),
        ("queens", "QS QH QD QC ", (6, 60, 90, 120)),
        ("jacks", "JS JH JD JC ", (4, 40, 60, 80)),
        ("dix", "9H ", (1, 2, 3, 4)),
    ],
)
def test_a_multiple_replaces_the_singles(name, cards, values):
    rules = FIVE.replace(nines=True, widow=6)
    for count, points in enumerate(values, 1):
        assert listed(cards * count, "H", rules) == [(name, count, points)]


def test_the_marriage_in_a_run_is_not_counted_again():
    assert listed(RUN, "H") == [("run", 1, 15)]


def test_a_spare_marriage_counts_beside_a_run():
    assert listed(RUN + "KH QH", "H") == [("royal_marriage", 1, 4), ("run", 1, 15)]
    assert pn.score_meld(RUN + "KH QH", "H").cards == pn.Hand(RUN + "KH QH")


def test_a_run_is_all_in_trump():
    assert listed("AS TH KH QH JH", "H") == [("royal_marriage", 1, 4)]
    assert listed(RUN, "S") == [("marriage", 1, 2)]


def test_a_roundhouse_is_not_paid_again_as_its_parts():
    for trump in "SHDC":
        assert pn.meld_points(ROUNDHOUSE, trump) == 42
        assert listed(ROUNDHOUSE, trump) == [
            *[("marriage", 1, 2)] * 3,
            ("pinochle", 1, 4),
            ("roundhouse", 1, 28),
            ("royal_marriage", 1, 4),
        ]


def test_a_roundhouse_with_a_double_around_is_listed_by_its_parts():
    found = listed(ROUNDHOUSE + "AS AH AD AC", "H")
    assert ("aces", 2, 100) in found
    assert "roundhouse" not in [name for name, _, _ in found]


def test_a_roundhouse_of_marriages():
    rules = pn.Rules.named("double-deck")
    assert pn.meld_points(MARRIAGES, "H", rules=rules) == 24
    assert pn.meld_points(MARRIAGES + "AH TH JH", "H", rules=rules) == 35
    with_bonus = rules.replace(roundhouse_bonus=(8, 0, 0, 0))
    assert listed(MARRIAGES, "H", with_bonus) == sorted(
        [*listed(MARRIAGES, "H", rules), ("roundhouse", 1, 8)]
    )


def test_a_shared_card_is_laid_down_once():
    assert str(pn.score_meld("KS KS QS QS JD", "H").cards) == "KS KS QS QS JD"
    assert str(pn.score_meld("KS QS QS JD", "H").cards) == "KS QS JD"


def test_with_no_trump_every_marriage_is_plain():
    assert listed(RUN + "9H", None, "single-deck") == [("marriage", 1, 2)]


@pytest.mark.parametrize(
    ("options", "totals"),
    [
        ({"run_marriage": "used"}, [15, 15, 19]),
        ({"run_marriage": "shared"}, [15, 15, 23]),
        ({"run_marriage": "counted"}, [19, 19, 23]),
        ({"run_marriage": "counted", "run_extra": 4}, [15, 19, 23]),
    ],
    ids=str,
)
def test_kings_and_queens_beside_a_run(options, totals):
    rules = FIVE.replace(**options)
    assert [pn.meld_points(RUN + spare, "H", rules=rules) for spare in ("", "KH", "KH QH")] == totals


def test_a_run_without_the_jack():
    assert pn.meld_points("AH TH KH QH", "H") == 4
    assert pn.meld_points("AH TH KH QH", "H", rules=FIVE.replace(run_cards="ATKQ")) == 15


def test_a_meld_worth_nothing_is_neither_listed_nor_laid_down():
    score = pn.score_meld("QS JD KC QC", "H", rules=FIVE.replace(melds={"pinochle": (0, 30, 60, 90)}))
    assert ([meld.name for meld in score.melds], str(score.cards)) == (["marriage"], "KC QC")


@pytest.mark.parametrize("name", PRESETS)
def test_presets_agree_with_the_reference(name, rng):
    rules = pn.Rules.named(name)
    for _ in range(100):
        assert_agrees(random_hand(rng, rules), random_trump(rng), rules)
        assert_agrees(rich_hand(rng, rules), random_trump(rng), rules)


def test_random_options_agree_with_the_reference(rng):
    for _ in range(150):
        rules = random_rules(rng)
        for _ in range(10):
            assert_agrees(rich_hand(rng, rules), random_trump(rng), rules)


@pytest.mark.parametrize("name", PRESETS)
def test_the_cards_laid_down_are_enough_and_all_needed(name, rng):
    rules = pn.Rules.named(name)
    for _ in range(100):
        hand, trump = rich_hand(rng, rules), random_trump(rng)
        score = pn.score_meld(hand, trump, rules=rules)
        assert pn.meld_points(score.cards, trump, rules=rules) == score.total
        assert all(
            pn.meld_points(score.cards - card, trump, rules=rules) < score.total for card in score.cards
        )


@pytest.mark.parametrize(
    ("trump", "options"),
    [
        ("S", {"run_marriage": "used"}),
        ("H", {"run_marriage": "shared"}),
        ("D", {"run_marriage": "counted", "run_cards": "ATKQ"}),
        ("C", {"run_extra": 3}),
    ],
    ids=str,
)
def test_every_holding_of_the_trump_suit(trump, options):
    rules = FIVE.replace(nines=True, widow=6, **options)
    holdings = [
        [rank + trump for rank, copies in zip(reference.RANKS, counts, strict=True) for _ in range(copies)]
        for counts in itertools.product(range(5), repeat=6)
    ]
    plain = rules.to_dict()
    expected = [sum(meld.points for meld in trump_melds(Counter(cards), trump, plain)) for cards in holdings]
    hands = [pn.Hand(holding) for holding in holdings]
    assert [pn.meld_points(hand, trump, rules=rules) for hand in hands] == expected
    assert [
        sum(meld.points for meld in pn.score_meld(hand, trump, rules=rules).melds) for hand in hands
    ] == expected
    assert batch.meld_points(batch.pack(hands), trump, rules=rules).tolist() == expected


@pytest.mark.parametrize("score", [pn.meld_points, pn.score_meld])
class TestBadInput:
    def test_a_nine_suggests_a_deck_that_has_them(self, score):
        with pytest.raises(pn.RulesError, match=r"9H.*single-deck"):
            score("AS 9H", "S")

    def test_a_third_copy_suggests_a_deck_that_has_them(self, score):
        with pytest.raises(pn.RulesError, match=r"AS.*(double-deck|five-player)"):
            score("AS AS AS", "S", rules="single-deck")

    @pytest.mark.parametrize("trump", ["X", "", "SH"])
    def test_an_unknown_trump(self, score, trump):
        with pytest.raises(pn.NotationError, match=repr(trump)):
            score("AS", trump)

    @pytest.mark.parametrize(
        "arguments", [(None, "S"), (15, "S"), ([None], "S"), ("AS", 1.5), ("AS", ["S"]), ("AS", "S", FIVE)]
    )
    def test_wrong_types(self, score, arguments):
        with pytest.raises((TypeError, pn.NotationError)):
            score(*arguments)


def test_a_score_is_an_immutable_value():
    score = pn.score_meld(RUN + "QS JD", "H")
    twins = [pn.score_meld("QS JD " + RUN, "H"), pickle.loads(pickle.dumps(score))]
    assert twins == [score] * 2
    assert {hash(twin) for twin in twins} == {hash(score)}
    assert score != pn.score_meld(RUN, "H")
    assert isinstance(score.melds, tuple)
    with pytest.raises(AttributeError):
        score.total = 0
    with pytest.raises(AttributeError):
        score.melds[0].points = 0


def test_a_score_as_json():
    record = json.loads(json.dumps(pn.score_meld("QS JD AC", "H").to_dict()))
    assert (record["total"], pn.Hand(record["cards"])) == (4, pn.Hand("QS JD"))
    assert record["melds"] == [{"name": "pinochle", "count": 1, "points": 4, "cards": record["cards"]}]
