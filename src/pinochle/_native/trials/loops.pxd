# The table of loops, compiled for the number of lanes of whichever module cimports this.

from ..cards.word cimport LANES
from .kernels cimport Kernels
from .likelihood cimport weigh_moves
from .playout cimport play_deals, play_numbered
from .scoring cimport score_rows


cdef inline Kernels own_kernels() noexcept nogil:
    return Kernels(LANES, score_rows, play_deals, play_numbered, weigh_moves)
