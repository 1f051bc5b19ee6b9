"""Python objects that are read as cards, and which forms have an order."""

import collections
import enum
import itertools
import types

import pytest

import pinochle as pn


class Colour(enum.IntEnum):
    CLUBS = 0
    HEARTS = 3


class Face(enum.Enum):
    KING = 10
    TEN = 9
    HIGH = "A"


Foreign = collections.namedtuple("Foreign", "rank suit")


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        (["heart_king", "10 of clubs", "", "JD x2"], "KH JD JD TC"),
        ((card for card in ("♠A", pn.Card("KH"))), "AS KH"),
        ([Foreign(Face.KING, Colour.CLUBS), Foreign(Face.TEN, Colour.HEARTS)], "TH KC"),
        (Foreign(Face.HIGH, "Spades"), "AS"),
        ([types.SimpleNamespace(suit="♥", rank="K", value=10), {"suit": "S", "value": 9}], "9S KH"),
        ([{"suit": "S", "rank": 10, "value": "K"}], "KS"),
        ([(pn.Rank.ACE, pn.Suit.CLUBS)], "AC"),
        ([types.SimpleNamespace(Suit="Hearts", Rank="K")], "KH"),
        ({"hand": pn.Hand("AS KH")}, "AS KH"),
        (("A", "spades"), "AS"),
        ({"S": "A", "H": None}, "AS"),
        ([enum.Enum("Deck", "ACE_OF_SPADES").ACE_OF_SPADES], "AS"),
        (collections.Counter({pn.Card("AS"): 2, "KH": 1, "QH": 0}), "AS AS KH"),
        ({pn.Suit.SPADES: [pn.Rank.ACE, "AS"], "h": "-", "D": "9", "C": ""}, "AS AS 9D"),
    ],
)
def test_reads_objects(cards, expected):
    assert pn.Hand(cards) == pn.Hand(expected)


@pytest.mark.parametrize(
    "cards",
    [
        5,
        None,
        b"AS",
        [5],
        [None],
        [["AS", "KS"]],
        [pn.Hand("AS")],
        {"AS": True},
        {"AS": 1.5},
        [pn.Suit.CLUBS],
    ],
)
def test_a_wrong_type_is_a_type_error(cards):
    with pytest.raises(TypeError):
        pn.Hand(cards)


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize("read", [pn.Hand, pn.read_cards, pn.odds.chance, pn.odds.count])
def test_a_frame_is_never_read_by_its_columns(library, read):
    frame = pytest.importorskip(library).DataFrame({"AS": [2], "KS": [0]})
    with pytest.raises(TypeError, match="data frame"):
        read(frame)


def test_a_column_is_cards_and_a_row_is_a_record():
    pandas = pytest.importorskip("pandas")
    assert pn.Hand(pandas.Series(["AS", "KH"])) == pn.Hand("AS KH")
    assert pn.Hand(pandas.Series({"suit": "S", "rank": "A", "value": 10, "count": 2})) == pn.Hand("AS AS")


@pytest.mark.parametrize("item", ["AS", "", "A of spades"])
def test_an_endless_iterator_is_refused(item):
    with pytest.raises(pn.NotationError):
        pn.Hand(itertools.repeat(item))


@pytest.mark.parametrize(
    "trick", ["♥K ♠J ♥A", "king of hearts, JS and a ten of hearts", '["KH", "spade_jack"]']
)
def test_a_trick_keeps_its_written_order(trick):
    assert pn.trick_winner(trick, "S") == 1


@pytest.mark.parametrize(
    "trick",
    [
        *("J.K..", "{'KH', 'JS'}", "{KH, JS}", '{"H": "K"}', "set(['KH', 'JS'])"),
        *({"KH", "JS"}, {"KH": 1}, ["J.K.."], pn.Hand("KH"), {"cards": pn.Hand("KH")}),
    ],
)
def test_a_trick_without_an_order_is_refused(trick):
    with pytest.raises(pn.PinochleError, match="order"):
        pn.trick_winner(trick, "S")


@pytest.mark.parametrize("trick", ["Hand('AH KH')", "Hand(['AH', 'KH'])"])
def test_a_printed_hand_is_no_trick(trick):
    assert pn.Hand(trick) == pn.Hand("AH KH")
    with pytest.raises(pn.NotationError, match="order"):
        pn.trick_winner(trick, "S")
