# An environment's fixed numbers for the actions.

from libc.stdint cimport int16_t, uint32_t

from ..cards.word cimport lowest_bit
from ..rules.stock cimport trump_suit
from ..rules.table cimport AUCTION, DECLARING, MELD, NO_MOVE, Table


cdef enum:
    MOST_NUMBERED_BIDS = 1024
    MOST_IDS = MOST_NUMBERED_BIDS + 128
    # A *reading* maps ids to moves. Each step at which a seat moves has one. DECLARING, the last such step,
    # has one for each trump, since trump decides which marriage is royal and which suit makes a run.
    READINGS = DECLARING + 4


ctypedef struct Numbering:
    int size
    int first_bid, bids  # The bids have ids in rising order, and the pass has the id before them.
    int16_t id_of_bit[READINGS][32]  # for the moves that `choices` gives
    uint32_t moves[READINGS][MOST_IDS]  # NO_MOVE where the step takes no such action


cdef inline int reading_at(const Table* table) noexcept nogil:
    return table.clock.step + (trump_suit(table) if table.clock.step == DECLARING else 0)


cdef inline uint32_t move_of_id(const Numbering* numbering, int reading, uint32_t number) noexcept nogil:
    return numbering.moves[reading][number] if number < <uint32_t>numbering.size else <uint32_t>NO_MOVE


cdef inline int id_of_declaration(
    const Numbering* numbering, const Table* table, uint32_t move
) noexcept nogil:
    cdef int reading = reading_at(table), number = numbering.size - 1
    if not move & MELD:
        return numbering.id_of_bit[reading][lowest_bit(move)]
    while number and numbering.moves[reading][number] != move:
        number -= 1
    return number


cdef inline int bids_up_to(const Numbering* numbering, uint32_t amount) noexcept nogil:
    """How many of the numbered bids are no higher."""
    cdef const uint32_t* bids = numbering.moves[<int>AUCTION] + numbering.first_bid
    cdef int low = 0, size = numbering.bids
    while size > 1:
        low += size // 2 * (bids[low + size // 2] <= amount)
        size -= size // 2
    return low + (bids[low] <= amount)
