# The generators, as Python sees them.

from libc.stdint cimport uint64_t

from pinochle._native.cards.random cimport Random, next_word, splitmix


def xoshiro256pp(state, int count):
    """The generator's first words from a given state, so that tests can compare them with published ones."""
    cdef Random random
    random.state = list(state)
    return [next_word(&random) for _ in range(count)]


def splitmix64(uint64_t state, int count):
    """The seeding generator's first words from a given state."""
    return [splitmix(state, index) for index in range(count)]
