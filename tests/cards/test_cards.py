"""Suits, ranks, cards and hands as values."""

import copy
import pickle
from collections import Counter

import pytest
import reference
from generators import texts
from hypothesis import given
from hypothesis import strategies as st

import pinochle as pn

ALL_CARDS = [rank + suit for suit in "SHDC" for rank in "ATKQJ9"]
EXAMPLE = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
VALUES = [pn.Suit.HEARTS, pn.Rank.TEN, pn.Card("TS"), pn.Hand(EXAMPLE), pn.Hand("")]

card_lists = st.lists(st.sampled_from(ALL_CARDS), max_size=40).filter(
    lambda cards: max(Counter(cards).values(), default=0) <= 4
)


def test_cards_sort_by_suit_and_then_upwards():
    assert " ".join(map(str, sorted(pn.Hand("AS KS TS JH AC 9C")))) == "KS TS AS JH 9C AC"
    assert pn.Card("TS") >= pn.Card("KS") > pn.Card("QS")


def test_suits_and_ranks_are_in_the_order_of_the_arrays():
    assert texts(pn.Suit) == list("SHDC")
    assert texts(pn.Rank) == list("9JQKTA")
    assert pn.Rank.KING < pn.Rank.TEN < pn.Rank.ACE


@pytest.mark.parametrize("text", ["TS", "ts", "10S", "10s", "10♠", "T♠", " TS "])
def test_spellings_of_a_card(text):
    card = pn.Card(text)
    assert (str(card), card.rank, card.suit) == ("TS", pn.Rank.TEN, pn.Suit.SPADES)


def test_the_24_cards_are_distinct_and_print_as_they_are_read():
    cards = [pn.Card(text) for text in ALL_CARDS]
    assert texts(cards) == ALL_CARDS
    assert len(set(cards)) == 24


@pytest.mark.parametrize("text", ["", "A", "8S", "1S", "AX", "AS KS", "A\0S", "\ud800S"])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(pn.NotationError):
        pn.Card(text)


@pytest.mark.parametrize("value", [None, 1.5, object(), b"AS"], ids=["None", "float", "object", "bytes"])
@pytest.mark.parametrize("kind", [pn.Card, pn.Hand])
def test_wrong_types_are_refused(kind, value):
    with pytest.raises((TypeError, pn.NotationError)):
        kind(value)


@given(card_lists)
def test_a_hand_is_a_sorted_multiset(cards):
    hand = pn.Hand(cards)
    assert texts(hand) == reference.in_order(cards)
    assert str(hand) == " ".join(reference.in_order(cards))
    assert (len(hand), bool(hand), hand.mask) == (len(cards), bool(cards), reference.mask(cards))
    assert [hand.count(card) for card in ALL_CARDS] == [cards.count(card) for card in ALL_CARDS]
    assert [card in hand for card in ALL_CARDS] == [card in cards for card in ALL_CARDS]


@given(card_lists)
def test_every_way_to_make_a_hand_gives_the_same_one(cards):
    ways = [" ".join(cards), ", ".join(cards), reversed(cards), map(pn.Card, cards), pn.Hand(cards)]
    assert {pn.Hand(way) for way in ways} == {pn.Hand(cards)}


@given(card_lists, st.integers(0, 40))
def test_adding_and_taking_away(cards, cut):
    whole, first, rest = pn.Hand(cards), pn.Hand(cards[:cut]), cards[cut:]
    assert first + pn.Hand(rest) == first + " ".join(rest) == whole
    assert whole - pn.Hand(rest) == whole - " ".join(rest) == first


def test_the_mask_has_spades_and_nines_lowest():
    assert pn.Hand("9S").mask == 1
    assert pn.Hand("AS AS AS").mask == 0x700000
    assert pn.Hand("JC JC").mask == 0x30 << 96


def test_a_seventh_copy_is_refused_however_it_arrives():
    six = pn.Hand("QD " * 6)
    for attempt in (lambda: pn.Hand("QD " * 7), lambda: pn.Hand(["QD"] * 7), lambda: six + "QD"):
        with pytest.raises(pn.PinochleError, match="QD"):
            attempt()
    assert len(six) == 6


def test_a_card_that_is_not_held_cannot_be_taken_away():
    with pytest.raises(pn.PinochleError, match="KH"):
        pn.Hand("AS KH") - "KH KH"


def test_the_error_quotes_the_word_that_is_not_a_card():
    with pytest.raises(pn.NotationError, match="ZX"):
        pn.Hand("AS ZX KH")


def test_the_error_stays_short_for_long_input():
    with pytest.raises(pn.PinochleError) as caught:
        pn.Hand("x" * 100_000)
    assert len(str(caught.value)) < 500


@given(st.text("ATKQJ910SHDCshdc♠♥ ,\n\0xé", max_size=12))
def test_any_text_is_read_or_refused_by_name(text):
    try:
        hand = pn.Hand(text)
    except pn.PinochleError:
        return
    assert pn.Hand(str(hand)) == hand


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_values_survive_repr_pickle_and_copy(value):
    twins = [eval(repr(value), vars(pn)), pickle.loads(pickle.dumps(value)), copy.deepcopy(value)]
    assert twins == [value] * 3
    assert {hash(twin) for twin in twins} == {hash(value)}


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_values_never_equal_their_text(value):
    assert value != str(value)


def test_hands_differ_in_any_one_card():
    hands = [pn.Hand([card] * copies) for card in ALL_CARDS for copies in range(1, 5)]
    assert all((one == other) == (one is other) for one in hands for other in hands)
    assert len({hash(hand) for hand in hands}) > 90


def test_cards_and_hands_cannot_be_changed():
    hand = alias = pn.Hand("AS")
    alias += "KS"
    with pytest.raises(AttributeError):
        hand.mask = 0
    with pytest.raises(AttributeError):
        pn.Card("AS").suit = pn.Suit.CLUBS
    assert str(hand) == "AS"


def test_every_error_is_a_pinochle_error_and_a_value_error():
    assert issubclass(pn.PinochleError, ValueError)
    for error in (pn.NotationError, pn.RulesError, pn.IllegalActionError):
        assert issubclass(error, pn.PinochleError)
        assert type(pickle.loads(pickle.dumps(error("why")))) is error
