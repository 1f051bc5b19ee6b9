# What the solver has proved about positions between tricks.
#
# Each search starts with a few empty slots and doubles them as they fill, within one allocation. So a small
# search stays in the cache, and no search sees anything of the one before.

from libc.stdint cimport uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset


cdef enum:
    FIRST_TABLE_BITS = 7
    MAX_TABLE_BITS = 26
    CACHE_LINE = 64


# A 128-bit hash. Taken as random, its chance of one false match in a billion look-ups is below 10**-20.
ctypedef struct Key:
    uint64_t low, high


ctypedef struct Entry:
    Key key
    int least, most  # the value lies between them
    int lead  # the card that last settled the question
    int tricks  # left to play, and 0 in an empty slot


ctypedef struct Transpositions:
    void* memory
    Entry* entries  # in pairs, each on one cache line
    uint32_t capacity, size, filled


cdef inline bint open_table(Transpositions* table, int bits) noexcept nogil:
    table.capacity = <uint32_t>1 << min(max(bits, <int>FIRST_TABLE_BITS), <int>MAX_TABLE_BITS)
    table.memory = malloc(<size_t>table.capacity * sizeof(Entry) + CACHE_LINE)
    table.entries = <Entry*>((<uintptr_t>table.memory | (CACHE_LINE - 1)) + 1)
    return table.memory != NULL


cdef inline void close_table(Transpositions* table) noexcept nogil:
    free(table.memory)
    table.memory = NULL


cdef inline void clear_table(Transpositions* table) noexcept nogil:
    table.size, table.filled = 1 << FIRST_TABLE_BITS, 0
    memset(table.entries, 0, table.size * sizeof(Entry))


cdef inline Entry* pair_for(const Transpositions* table, Key key) noexcept nogil:
    return table.entries + (key.low & (table.size - 2))


cdef inline Entry* find_entry(const Transpositions* table, Key key) noexcept nogil:
    cdef Entry* entry = pair_for(table, key)
    entry += entry[1].key.high == key.high
    return entry if entry.key.high == key.high and entry.key.low == key.low else NULL


cdef inline void double_table(Transpositions* table) noexcept nogil:
    cdef uint32_t slot, half = table.size
    cdef Entry* entries = table.entries
    memset(entries + half, 0, half * sizeof(Entry))
    for slot in range(half):
        if entries[slot].key.low & half:
            entries[slot + half] = entries[slot]
            memset(entries + slot, 0, sizeof(Entry))
    table.size = 2 * half


cdef inline void store_entry(Transpositions* table, const Entry* entry) noexcept nogil:
    """A new position displaces the one of its pair that is nearer the end, and so cheaper to solve again."""
    cdef Entry* slot = find_entry(table, entry.key)
    if slot == NULL:
        if 2 * table.filled > table.size and table.size < table.capacity:
            double_table(table)
        slot = pair_for(table, entry.key)
        slot += slot[1].tricks < slot[0].tricks
        table.filled += slot.tricks == 0
    slot[0] = entry[0]
