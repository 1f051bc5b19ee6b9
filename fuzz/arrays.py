"""`pinochle.batch`, on arrays of any type, shape and layout. What is scored must agree with single calls."""

import math

import numpy as np
from harness import EDGES, Source, fuzz, pn, refusals_of_any_type

batch = pn.batch
DTYPES = ["u4", "u4", "u4", "u1", "i1", "i2", "i4", "i8", "u8", ">u4", "f8", "?", "O", "U2", "S2", "m8[s]"]
WORDS = ["S", "hearts", "AS KS", "QS JD", ""]
LAYOUTS = [
    lambda array: array,
    np.asfortranarray,
    lambda array: array[::-1].copy()[::-1] if array.ndim else array[()],
    lambda array: np.stack([array, array], axis=-1)[..., 0],
    lambda array: np.broadcast_to(array, (2, *array.shape)),
    lambda array: np.ma.masked_array(array, array == 1),
    lambda array: array.tolist(),
    lambda array: array if array.dtype.hasobject else unaligned(array),
]


def unaligned(array):
    return np.frombuffer(bytearray(b"\0" + array.tobytes()), array.dtype, offset=1).reshape(array.shape)


def some_shape(source):
    return tuple(source.between(0, 20 if axis == 0 else 3) for axis in range(source.between(0, 3)))


def disguised(source, array):
    """The array with perhaps one wild entry, in some type and layout."""
    array = np.array(array, np.int64)
    if array.size and source.between(0, 3) == 3:
        array.flat[source.between(0, array.size - 1)] = source.between(-(2**33), 2**33) >> source.between(
            0, 33
        )
    wrong = source.between(0, 15)
    if wrong == 15:
        return source.value(WORDS)
    return source.pick(LAYOUTS)((array.ravel() if wrong == 14 else array).astype(source.pick(DTYPES)))


def numbers(source, shape, limit):
    size = math.prod(shape)
    return (
        np.resize(np.frombuffer(source.bytes(min(size, 96)) or b"\0", np.uint8), shape).astype(np.int64)
        % limit
    )


def packed(source, shape):
    counts = numbers(source, (*shape, 4, 6), source.between(2, 5))
    counts[..., 0] *= source.between(0, 1)
    return (((1 << counts) - 1) << 4 * np.arange(6)).sum(axis=-1)


def rows_of(hands):
    """Accepted hands as packed rows. They may have been given as text."""
    try:
        return np.asarray(hands, np.uint32).reshape(-1, 4)
    except (TypeError, ValueError):
        return batch.pack(hands).reshape(-1, 4)


def some_trump(source, shape):
    if source.between(0, 1):
        return disguised(source, numbers(source, source.pick([shape, shape[-1:], (2, 1)]), 5) - 1)
    return source.value(WORDS, 1)


def some_threads(source):
    return source.pick([1, 1, None, 2, source.pick(EDGES)])


def meld(data):
    source = Source(data)
    shape, rules = some_shape(source), source.pick(list(pn.Rules.presets()))
    hands, trump = disguised(source, packed(source, shape)), some_trump(source, shape)
    out = source.pick([None, source.pick(LAYOUTS)(np.zeros(shape, source.pick(["i4", "i4", ">i4", "i8"])))])
    if (
        isinstance(hands, np.ndarray)
        and hands.dtype == np.uint32
        and hands.size
        and source.between(0, 3) == 3
    ):
        out = np.atleast_1d(hands).view(np.int32)[..., 0]
    by_trump = None
    with refusals_of_any_type():
        by_trump = batch.meld_points_by_trump(hands, rules=rules, threads=some_threads(source))
    if by_trump is not None:
        singles = batch.unpack(rows_of(hands))
        expected = [[pn.meld_points(hand, suit, rules=rules) for suit in pn.Suit] for hand in singles]
        assert by_trump.reshape(-1, 4).tolist() == expected
    with refusals_of_any_type():
        batch.meld_points(hands, trump, out, rules=rules, threads=some_threads(source))


def conversions(data):
    source = Source(data)
    shape = some_shape(source)
    hands, counts = disguised(source, packed(source, shape)), None
    with refusals_of_any_type():
        batch.pack(disguised(source, numbers(source, (*shape, 4, 6), 5)), threads=some_threads(source))
    with refusals_of_any_type():
        batch.pack(batch.unpack(hands))
    with refusals_of_any_type():
        counts = batch.counts(hands, threads=some_threads(source))
    if counts is not None:
        assert np.array_equal(batch.pack(counts).reshape(-1, 4), rows_of(hands))


def tricks(data):
    source = Source(data)
    shape, width = some_shape(source), source.between(0, 100) >> source.between(0, 4)
    with refusals_of_any_type():
        cards = disguised(source, numbers(source, (*shape, width), 24))
        winners = batch.trick_winners(cards, some_trump(source, shape), threads=some_threads(source))
        assert ((winners >= 0) & (winners < np.shape(cards)[-1])).all()


def deals(data):
    source = Source(data)
    count = source.pick([0, 1, 3, -1, 2**63, 10**400, 1.5, "1", None])
    options = {
        "seed": source.value(WORDS, 1),
        "rules": source.pick([*pn.Rules.presets(), source.value(WORDS)]),
    }
    with refusals_of_any_type():
        batch.deal(count, first=source.pick(EDGES), threads=some_threads(source), **options)
    with refusals_of_any_type():
        batch.play(count, threads=some_threads(source), **options)


if __name__ == "__main__":
    fuzz([meld, conversions, tricks, deals], [bytes(range(256))])
