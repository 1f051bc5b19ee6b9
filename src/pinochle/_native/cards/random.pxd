# Blackman and Vigna's xoshiro256++, seeded by Steele, Lea and Flood's SplitMix64.
# A seed's cards are promised for every release, so nothing here may change.

from libc.stdint cimport uint32_t, uint64_t

from .word cimport high_product


# Each use of a seed has streams of its own.
cdef enum Purpose:
    DEALING = 0
    PLAYING = 1
    SAMPLING = 2
    PRACTICE = 3


ctypedef struct Random:
    uint64_t state[4]


cdef inline uint64_t splitmix(uint64_t start, uint64_t index) noexcept nogil:
    """Output number `index`, from 0, of SplitMix64 in the state `start`."""
    cdef uint64_t z = start + (index + 1) * 0x9E3779B97F4A7C15ULL
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL
    return z ^ (z >> 31)


cdef inline Random stream(uint64_t seed, Purpose purpose, uint64_t index) noexcept nogil:
    """The generator for trial `index`, which depends on no other trial."""
    cdef uint64_t key = splitmix(seed, purpose)
    cdef Random random
    cdef int word
    for word in range(4):
        random.state[word] = splitmix(key, 4 * index + word)
    return random


cdef inline uint64_t rotate(uint64_t bits, int by) noexcept nogil:
    return bits << by | bits >> (64 - by)


cdef inline uint64_t next_word(Random* random) noexcept nogil:
    cdef uint64_t* s = random.state
    cdef uint64_t word = rotate(s[0] + s[3], 23) + s[0], shifted = s[1] << 17
    s[2] ^= s[0]
    s[3] ^= s[1]
    s[1] ^= s[2]
    s[0] ^= s[3]
    s[2] ^= shifted
    s[3] = rotate(s[3], 45)
    return word


cdef inline uint64_t fair_word(Random* random, uint64_t outcomes) noexcept nogil:
    """A word whose product with `outcomes` has an exactly uniform upper half (Lemire's rejection)."""
    cdef uint64_t word = next_word(random)
    while word * outcomes < outcomes and word * outcomes < (0 - outcomes) % outcomes:
        word = next_word(random)
    return word


cdef inline int random_below(Random* random, uint32_t limit) noexcept nogil:
    return <int>high_product(fair_word(random, limit), limit)
