# The meld of arrays of packed hands.

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_IsContiguous, PyObject_GetBuffer
from libc.stdint cimport int8_t, int32_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from pinochle._native.cards.cardset cimport NONE
from pinochle._native.cards.packed cimport Packed, malformed
from pinochle._native.rules.meld_lookup cimport MeldLookup, looked_up_gain, looked_up_meld
from pinochle._native.trials.kernels cimport EVERY_TRUMP, TRUMP_BY_ROW, Kernels

cdef enum:
    ROWS_A_TASK = 1 << 18
    ROWS_WORTH_THE_GIL = 4096  # Fewer rows are scored too quickly for releasing the GIL to pay.

MELD_ROWS_A_TASK = ROWS_A_TASK


cdef inline int trump_in_range(int trump) noexcept nogil:
    """The caller has checked each trump, but another thread could write to the array since."""
    return trump if 0 <= trump < 4 else NONE


cdef inline bint look_up_rows(
    const MeldLookup* lookup, uint32_t deck, const uint32_t* hands, Py_ssize_t count, int trump,
    const int8_t* trumps, int32_t* out,
) noexcept nogil:
    """Score hands of four words from the lookup tables. False if any is malformed."""
    cdef uint64_t pairs[2]
    cdef uint64_t held = 0, gaps = 0
    cdef const uint32_t* suits
    cdef Py_ssize_t row
    cdef int suit, plain
    for row in range(count):
        suits = hands + 4 * row
        memcpy(pairs, suits, 16)
        held |= pairs[0] | pairs[1]
        gaps |= (pairs[0] >> 1 & ~pairs[0]) | (pairs[1] >> 1 & ~pairs[1])
        if trump == EVERY_TRUMP:
            plain = looked_up_meld(lookup, suits, NONE)
            for suit in range(4):
                out[4 * row + suit] = plain + looked_up_gain(lookup, suits[suit])
        else:
            out[row] = looked_up_meld(
                lookup, suits, trump_in_range(trumps[row]) if trump == TRUMP_BY_ROW else trump
            )
    return not (<uint32_t>(held | held >> 32) & ~deck or (gaps | gaps >> 32) & 0x777777)


cdef Py_ssize_t score_rows(
    CompiledRules compiled, const Kernels* kernels, const uint32_t* hands, Py_ssize_t count, int halves,
    int trump,
    const int8_t* trumps, int32_t* out,
) noexcept nogil:
    """Returns the first malformed row, or -1. If `kernels` is NULL, it uses the lookup tables."""
    cdef Py_ssize_t row, done = count - count % kernels.lanes if kernels else 0
    cdef Packed hand
    cdef int suit
    if done and not kernels.score_rows(&compiled.ruleset, hands, done, halves, trump, trumps, out):
        done = 0
    if not kernels and look_up_rows(
        &compiled.lookup, compiled.ruleset.packed_deck[0], hands, count, trump, trumps, out
    ):
        done = count
    for row in range(done, count):  # The last few rows, or all of them if a bad one has to be found.
        hand = packed_row(hands, row, halves)
        if malformed(&hand, compiled.ruleset.packed_deck, 2):
            return row
        if trump == EVERY_TRUMP:
            for suit in range(4):
                out[4 * row + suit] = total_meld(&compiled.lookup, &compiled.ruleset.melds, &hand, suit)
        else:
            suit = trump_in_range(trumps[row]) if trump == TRUMP_BY_ROW else trump
            out[row] = total_meld(&compiled.lookup, &compiled.ruleset.melds, &hand, suit)
    return -1


cdef Py_ssize_t score_buffer(
    CompiledRules compiled, const void* hands, Py_ssize_t count, int halves, int trump, const void* trumps,
    void* out,
) except -2:
    cdef Path path = chosen_path()
    cdef const Kernels* kernels = path.kernels
    cdef Py_ssize_t bad
    if halves == 1 and compiled.lookup.applies and path.name == "portable":
        kernels = NULL
    if count < ROWS_WORTH_THE_GIL:
        return score_rows(
            compiled, kernels, <const uint32_t*>hands, count, halves, trump, <const int8_t*>trumps,
            <int32_t*>out)
    with nogil:
        bad = score_rows(
            compiled, kernels, <const uint32_t*>hands, count, halves, trump, <const int8_t*>trumps,
            <int32_t*>out)
    return bad


def meld_rows(rules, hands, int words, trump, out):
    """`trump` is one suit's number, a buffer of one for each row, or None for a column for each suit."""
    cdef int mode = EVERY_TRUMP, halves = halves_in(words)
    cdef Buffer source = rows_of(hands, 4 * words), trumps = source
    cdef Buffer target = rows_of(out, 16 if trump is None else 4, source.count, True)
    if type(trump) is int:
        mode = read_trump(trump)
    elif trump is not None:
        mode, trumps = TRUMP_BY_ROW, rows_of(trump, 1, source.count)
    return score_buffer(
        compiled_rules(rules), source.data, source.count, halves, mode, trumps.data, target.data
    )


cdef Buffer plain_array(array, dtype, bint writable):
    """None unless the array has that very dtype, and is contiguous and aligned."""
    if array.dtype is not dtype:
        return None
    cdef Buffer rows = Buffer.__new__(Buffer)
    PyObject_GetBuffer(array, &rows.view, PyBUF_STRIDES)
    rows.data = rows.view.buf
    is_plain = PyBuffer_IsContiguous(&rows.view, b"C") and <uintptr_t>rows.data % 4 == 0
    return rows if is_plain and not (writable and rows.view.readonly) else None


def meld_at_once(tuple numpy, hands, trump, out, rules, threads, bint by_trump):
    """The fast path for a plain array that is too small to share among threads.

    It returns None for any other input, or if a row is bad, and the caller then takes the general path.
    `numpy` has NumPy's `ndarray`, `empty`, and its dtypes `uint32` and `int32`.
    """
    ndarray, empty, uint32, int32 = numpy
    if (type(hands) is not ndarray or not (out is None or type(out) is ndarray)
            or not (trump is None or type(trump) in (str, Suit, int))
            or not (threads is None or (type(threads) is int and threads == 1))):
        return None
    cdef Buffer target, source = plain_array(hands, uint32, False)
    if source is None or source.view.ndim == 0:
        return None
    cdef int axis, axes = source.view.ndim - 1, mode = EVERY_TRUMP if by_trump else read_trump(trump)
    cdef Py_ssize_t words = source.view.shape[axes]
    if words not in (4, 8) or source.view.len > 4 * words * ROWS_A_TASK:
        return None
    shape = tuple([source.view.shape[axis] for axis in range(axes)]) + ((4,) if by_trump else ())
    if out is None:
        out = empty(shape, int32)
    elif out.shape != shape:
        return None
    target = plain_array(out, int32, True)
    if target is None or (<char*>target.data < <char*>source.data + source.view.len
                          and <char*>source.data < <char*>target.data + target.view.len):
        return None
    bad = score_buffer(
        compiled_rules(rules), source.data, source.view.len // (4 * words), words // 4, mode, NULL,
        target.data)
    return out if bad < 0 else None
