# Drawing lots with unequal odds.

from ..cards.random cimport Random, next_word


cdef inline double uniform(Random* random) noexcept nogil:
    """At least 0 and less than 1."""
    return <double><long long>(next_word(random) >> 11) * (1.0 / 9007199254740992.0)


cdef inline int draw_lot(Random* random, const double* odds, int count, double total) noexcept nogil:
    """An index, in proportion to its odds. `total` is their sum, and must be above 0."""
    cdef double mark = uniform(random) * total, passed = 0
    cdef int index, chosen = 0
    for index in range(count - 1):
        passed += odds[index]
        chosen += passed <= mark
    while odds[chosen] == 0:  # Rounding can carry the mark past the last index with any odds.
        chosen -= 1
    return chosen
