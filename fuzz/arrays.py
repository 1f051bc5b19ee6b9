"""`batch` and `env`, on arrays of any type, shape and layout. Scores must agree with single calls."""

import math

import numpy as np
from harness import EDGES, RULE_SETS, Source, fuzz, pn, refusals_of_any_type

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
    """Four words a hand, or eight, whose second four hold the fifth and sixth copies."""
    counts = numbers(source, (*shape, 4, 6), source.between(2, 7))
    counts[..., 0] *= source.between(0, 1)
    halves = [np.minimum(counts, 4), np.maximum(counts - 4, 0)][: source.between(1, 2)]
    return (((1 << np.concatenate(halves, axis=-2)) - 1) << 4 * np.arange(6)).sum(axis=-1)


def singles_of(hands):
    """Accepted hands, one by one. They may have been given as text."""
    try:
        words = np.asarray(hands, np.uint32)
    except (TypeError, ValueError):
        words = batch.pack(hands, rules="triple-deck")
    return batch.unpack(words.reshape(-1, words.shape[-1] if words.size else 4))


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
        expected = [
            [pn.meld_points(hand, suit, rules=rules) for suit in pn.Suit] for hand in singles_of(hands)
        ]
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
        assert singles_of(batch.pack(counts, rules="triple-deck")) == singles_of(hands)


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


def given_cards(data):
    source = Source(data)
    rules = source.pick(RULE_SETS)
    dealt = batch.deal(source.between(0, 3), seed=1, rules=rules)
    piles = {name: getattr(dealt, name) for name in ("hands", "widow", "stock")}
    name = source.pick([name for name, pile in piles.items() if pile is not None])
    piles[name] = disguised(source, piles[name])
    with refusals_of_any_type():
        batch.play(**piles, seed=1, rules=rules, threads=some_threads(source))


def environment(data):
    source = Source(data)
    tables = pn.env.VectorEnv(source.between(1, 3), rules=source.pick(RULE_SETS), seed=1)
    step = tables.reset()
    for _ in range(source.between(0, 120)):
        ids = np.array([source.pick(np.flatnonzero(row).tolist()) for row in step.legal])
        with refusals_of_any_type():
            step = tables.step(disguised(source, ids) if source.between(0, 7) == 7 else ids)
        assert step.legal.any(axis=1).all()


if __name__ == "__main__":
    fuzz([meld, conversions, tricks, deals, given_cards, environment], [bytes(range(256))])
