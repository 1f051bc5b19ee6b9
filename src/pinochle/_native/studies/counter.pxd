# How often each figure came up. Points may run to millions, so this is a hash table and not an array.

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free


cdef enum:
    FIRST_BITS = 12
    TOPIC_STRIDE = 10125  # 2**14 over the golden ratio, which spreads topics evenly over 2**14 cells


ctypedef struct Cell:
    uint64_t key  # a topic in the upper half, and a figure in the lower
    uint64_t times  # 0 in a free cell


ctypedef struct Counter:
    Cell* cells
    int bits  # there are 2**bits cells, at most a quarter of them in use
    size_t last, used
    bint out_of_memory  # If so, the counts are incomplete.


cdef inline uint64_t key_of(int topic, int figure) noexcept nogil:
    """The key for a topic and a figure. It is never 0, which marks a free cell."""
    return <uint64_t>(topic + 1) << 32 | <uint32_t>figure


cdef inline int topic_of(uint64_t key) noexcept nogil:
    return <int>(key >> 32) - 1


cdef inline int figure_of(uint64_t key) noexcept nogil:
    return <int32_t><uint32_t>key


cdef inline size_t cell_count(const Counter* counter) noexcept nogil:
    return <size_t>1 << counter.bits if counter.cells else 0


cdef inline size_t first_place(const Counter* counter, uint64_t key) noexcept nogil:
    """A topic's figures lie side by side, so the usual ones share a few lines of the cache."""
    return (<uint32_t>(key >> 32) * TOPIC_STRIDE + <uint32_t>key) & counter.last


cdef inline Cell* cell_for(const Counter* counter, uint64_t key) noexcept nogil:
    """The key's cell, or the free one where it belongs."""
    cdef size_t place = first_place(counter, key), step = <size_t>(key * 0xD6E8FEB86659FD93ULL >> 32) | 1
    while counter.cells[place].key != key and counter.cells[place].times:
        place = (place + step) & counter.last
    return &counter.cells[place]


cdef inline bint grow(Counter* counter) noexcept nogil:
    cdef Counter old = counter[0]
    cdef int bits = old.bits + 1 if old.cells else FIRST_BITS
    cdef Cell* cells = <Cell*>calloc(<size_t>1 << bits, sizeof(Cell))
    cdef size_t place
    if not cells:
        counter.out_of_memory = True
        return False
    counter.cells, counter.bits, counter.last = cells, bits, (<size_t>1 << bits) - 1
    for place in range(cell_count(&old)):
        if old.cells[place].times:
            cell_for(counter, old.cells[place].key)[0] = old.cells[place]
    free(old.cells)
    return True


cdef inline void count_key(Counter* counter, uint64_t key, uint64_t times) noexcept nogil:
    """The counter must have grown once, and `times` must not be 0."""
    cdef Cell* cell = cell_for(counter, key)
    if not cell.times:
        if 4 * counter.used >= cell_count(counter):
            if not grow(counter):
                return
            cell = cell_for(counter, key)
        counter.used += 1
        cell.key = key
    cell.times += times


cdef inline void count_figure(Counter* counter, int topic, int figure) noexcept nogil:
    cdef uint64_t key = key_of(topic, figure)
    cdef Cell* cell = &counter.cells[first_place(counter, key)]
    if cell.key == key:
        cell.times += 1
    else:
        count_key(counter, key, 1)
