"""Arrays that are not plain numbers at rest: masked, of strings, or changing under the call."""

import sys
import threading
from collections import deque

import numpy as np
import pytest

import pinochle as pn
from pinochle import batch

TEXTS = ["KS QS", "KH QH", "QS JD", ""]
PACKED = batch.pack(TEXTS)
TRUMPS = np.array([0, 1, 2, -1])
TRICKS = np.arange(12).reshape(4, 3)

# Each call, with an argument that it accepts.
CALLS = {
    "hands to score": (lambda hands: batch.meld_points(hands, "S"), PACKED),
    "hands by trump": (batch.meld_points_by_trump, PACKED),
    "hands to count": (batch.counts, PACKED),
    "hands to unpack": (batch.unpack, PACKED),
    "counts": (batch.pack, batch.counts(PACKED)),
    "text to pack": (batch.pack, np.array(TEXTS)),
    "text to score": (batch.meld_points_by_trump, np.array(TEXTS)),
    "trumps": (lambda trumps: batch.meld_points(PACKED, trumps), TRUMPS),
    "trumps in rows": (lambda trumps: batch.meld_points(PACKED, trumps), np.tile(TRUMPS, (2, 1))),
    "trumps as text": (lambda trumps: batch.meld_points(PACKED, trumps), np.array(list("SHDC"))),
    "tricks": (lambda cards: batch.trick_winners(cards, "S"), TRICKS),
    "trumps of tricks": (lambda trumps: batch.trick_winners(TRICKS, trumps), TRUMPS),
}


class Column:
    """Gives NumPy an array, as a data frame's column does."""

    def __init__(self, array):
        self.array, self.dtype = array, array.dtype

    def __array__(self, dtype=None, copy=None):
        return self.array

    def __len__(self):
        return len(self.array)

    def __iter__(self):
        return iter(self.array)


def taken_apart(array):
    return [taken_apart(row) for row in array] if np.ndim(array) else array


def last_masked(array):
    masked = np.ma.masked_array(array, copy=True)
    masked[(-1,) * array.ndim] = np.ma.masked
    return masked


@pytest.mark.parametrize("form", [np.ma.asarray, list, tuple, deque, taken_apart, Column])
@pytest.mark.parametrize("name", CALLS)
def test_masked_entries_are_refused(name, form):
    call, array = CALLS[name]
    with pytest.raises(pn.PinochleError, match="masked"):
        call(form(last_masked(array)))


@pytest.mark.parametrize("form", [np.ma.asarray, list])
@pytest.mark.parametrize("name", CALLS)
def test_a_mask_that_hides_nothing_is_harmless(name, form):
    call, array = CALLS[name]
    assert np.array_equal(call(form(np.ma.masked_array(array, False))), call(array))


@pytest.mark.parametrize("one", [np.ma.masked_array(1, True), np.ma.masked])
def test_a_single_masked_value_is_refused(one):
    with pytest.raises(pn.PinochleError, match="masked"):
        batch.meld_points(PACKED, one)
    for name in ("n", "first", "seed", "threads"):
        with pytest.raises((pn.PinochleError, TypeError), match=rf"^{name} "):
            batch.deal(**{"n": 1} | {name: one})


def test_a_masked_out_is_refused_and_untouched():
    for call, shape in (
        (lambda out: batch.meld_points(PACKED, "S", out), (4,)),
        (lambda out: batch.meld_points_by_trump(PACKED, out), (4, 4)),
    ):
        out = last_masked(np.zeros(shape, np.int32))
        with pytest.raises(pn.PinochleError, match="out has masked"):
            call(out)
        assert not out.data.any()


def test_a_list_that_holds_itself_is_refused():
    rows = [0]
    rows += [rows, rows]
    with pytest.raises(pn.PinochleError, match="regular"):
        batch.counts(rows)


STRINGS = ["U", "S", "O", *(["T"] if hasattr(np.dtypes, "StringDType") else [])]


@pytest.mark.parametrize("dtype", STRINGS)
def test_arrays_of_strings_are_hands_and_trumps(dtype):
    hands, trumps = np.array(TEXTS, dtype), np.array(["S", "hearts", "D", "C"], dtype)
    assert batch.meld_points(hands, trumps).tolist() == [4, 4, 4, 0]
    assert batch.meld_points(Column(hands), Column(trumps)).tolist() == [4, 4, 4, 0]
    assert batch.meld_points(hands.reshape(2, 2), "S").tolist() == [[4, 2], [4, 0]]
    assert batch.meld_points(hands[:1].reshape(()), "S").tolist() == 4
    assert batch.meld_points(hands[:0], "S").shape == (0,)
    assert np.array_equal(batch.meld_points_by_trump(hands), batch.meld_points_by_trump(PACKED))
    assert np.array_equal(batch.counts(hands), batch.counts(PACKED))
    with pytest.raises(pn.NotationError, match=r"row \(1, 0\).*ZX"):
        batch.meld_points(np.array([["AS"], ["ZX"]], dtype), "S")


def test_a_list_of_arrays_of_cards_is_scored_as_it_is_packed():
    assert batch.meld_points([np.array(["KS", "QS"]), np.array(["AH"])], "S").tolist() == [4, 0]


def test_packed_words_in_an_array_of_objects_are_not_read_as_cards():
    with pytest.raises(TypeError):
        batch.meld_points(PACKED.astype(object), "S")


@pytest.mark.parametrize("wrong", [99, 2**32])
@pytest.mark.parametrize("name", [name for name, (_, array) in CALLS.items() if array.dtype.kind in "iu"])
def test_an_array_that_another_thread_changes_gives_the_result_or_a_true_refusal(name, wrong):
    def flicker():
        while not done.is_set():
            for value in (wrong, right):
                write(value)

    def write(value):
        array.flat[-1] = value

    call, array = CALLS[name]
    array, done, interval = array.astype(np.int64), threading.Event(), sys.getswitchinterval()
    right, expected, refusals = array.flat[-1], call(array), set()
    write(wrong)
    with pytest.raises(pn.PinochleError) as at_rest:
        call(array)
    sys.setswitchinterval(1e-6)
    writer = threading.Thread(target=flicker)
    writer.start()
    try:
        for _ in range(150):
            try:
                assert np.array_equal(call(array), expected)
            except pn.PinochleError as error:
                refusals.add(str(error))
    finally:
        done.set()
        writer.join()
        sys.setswitchinterval(interval)
    assert {text for text in refusals if "changed by another thread" not in text} <= {str(at_rest.value)}
