"""Data frames and their columns: a frame is read by rows, and a null is missing."""

import numpy as np
import pytest

import pinochle as pn
from pinochle import batch

HANDS = ["KH QH", "KS QS", "QS JD"]
PACKED = batch.pack(HANDS)
TRICKS = np.arange(9).reshape(3, 3)
TAKE_HANDS = {
    "pack": batch.pack,
    "counts": batch.counts,
    "meld": lambda hands: batch.meld_points(hands, ["H", "H", "S"]),
    "by trump": batch.meld_points_by_trump,
}
TAKE_TRUMPS = {
    "meld": lambda trumps: batch.meld_points(PACKED, trumps),
    "tricks": lambda trumps: batch.trick_winners(TRICKS, trumps),
}


@pytest.fixture(params=["pandas", "polars"])
def frame(request):
    return pytest.importorskip(request.param).DataFrame


def numbered(frame, array):
    return frame({f"column_{place}": column for place, column in enumerate(np.transpose(array).tolist())})


@pytest.mark.parametrize("name", TAKE_HANDS)
def test_a_frame_has_a_hand_in_each_row(frame, name):
    call, cards = TAKE_HANDS[name], [hand.split() for hand in HANDS]
    texts, lists = frame({"hand": HANDS}), frame({"hand": cards})
    for given in texts, texts["hand"], lists, lists["hand"], numbered(frame, cards):
        assert np.array_equal(call(given), call(HANDS))


@pytest.mark.parametrize("name", TAKE_HANDS)
def test_a_frame_with_more_than_a_hand_in_a_row_is_refused(frame, name):
    for columns in {"north": HANDS, "south": HANDS}, {"hand": HANDS, "trump": list("HHS")}:
        with pytest.raises(pn.NotationError, match="row 0"):
            TAKE_HANDS[name](frame(columns))


@pytest.mark.parametrize("cards", ["KS QS", "9S JS QS KS TS AS"])
def test_the_names_of_columns_are_never_hands(frame, cards):
    with pytest.raises(pn.NotationError, match="data frame of numbers"):
        batch.pack(frame({card: [1, 0, 2, 1] for card in cards.split()}))


def test_frames_of_packed_words_and_of_tricks_are_read_by_rows(frame):
    assert batch.meld_points(numbered(frame, PACKED), "H").tolist() == [4, 2, 4]
    assert batch.unpack(numbered(frame, PACKED)) == batch.unpack(PACKED)
    assert batch.trick_winners(numbered(frame, TRICKS), "S").tolist() == [2, 2, 2]


def test_a_frame_of_deals_has_a_column_for_each_seat(frame):
    hands = batch.deal(4, rules="double-deck", seed=1).hands
    texts = [list(map(str, deal)) for deal in batch.unpack(hands)]
    options = {"rules": "double-deck", "seed": 1, "players": pn.players.RulePlayer()}
    assert np.array_equal(
        batch.play(hands=numbered(frame, texts), **options), batch.play(hands=hands, **options)
    )


@pytest.mark.parametrize("name", TAKE_TRUMPS)
def test_each_row_has_its_own_trump(frame, name):
    call, trumps = TAKE_TRUMPS[name], frame({"trump": ["H", "none", "S"]})
    assert call(trumps).tolist() == call(trumps["trump"]).tolist() == call(["H", None, "S"]).tolist()


@pytest.mark.parametrize("values", [["H", None, "S"], [1, None, 0], ["H", None, None]], ids=str)
@pytest.mark.parametrize("name", TAKE_TRUMPS)
def test_a_null_is_a_missing_trump(frame, name, values):
    trumps = frame({"trump": values})
    for given in trumps, trumps["trump"], [trumps["trump"]]:
        with pytest.raises(pn.PinochleError, match=r"row 1: .*missing.*'none'") as refusal:
            TAKE_TRUMPS[name](given)
        assert refusal.value.field == "trump"


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_every_null_of_pandas_is_missing(dtype):
    trumps = pytest.importorskip("pandas").Series(["H", None, "S"], dtype=dtype)
    with pytest.raises(pn.PinochleError, match=r"row 1: .*missing"):
        batch.meld_points(PACKED, trumps)


@pytest.mark.parametrize("call", [*TAKE_HANDS.values(), batch.hand_strength])
def test_a_null_is_a_missing_hand(frame, call):
    hands = frame({"hand": ["KH QH", None, "AS"]})
    for given in hands, hands["hand"]:
        with pytest.raises(pn.PinochleError, match=r"row 1: .*missing"):
            call(given)


@pytest.mark.parametrize("call", [batch.counts, batch.unpack, lambda cards: batch.trick_winners(cards, "S")])
def test_a_null_is_a_missing_number(frame, call):
    with pytest.raises(pn.PinochleError, match=r"row 1: .*missing"):
        call(frame({"a": [1, 1], "b": [0, None], "c": [0, 0], "d": [0, 0]}))


def test_a_frame_is_no_list_with_an_item_for_each_seat(frame):
    with pytest.raises(TypeError, match="for each seat"):
        pn.score_deal(bidder=0, bid=50, meld=frame(np.array([[20, 30]])), conceded=True, rules="double-deck")
    with pytest.raises(TypeError, match="for each seat"):
        pn.ScoreSheet(names=frame({"a": ["Ann"], "b": ["Bob"], "c": ["Cy"]}), rules="cutthroat")
