# An environment's fixed numbers for the actions, and the mask of those that are legal.

from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.string cimport memset

from ..cards.cards cimport Cards
from ..cards.word cimport lowest_bit
from ..rules.auction cimport greatest_bid_to, least_bid_from
from ..rules.legal cimport choices_with_leads
from ..rules.ruleset cimport RuleSet
from ..rules.stock cimport MOST_MELDS, list_melds, trump_suit
from ..rules.table cimport AUCTION, CONCEDE, DECLARING, MELD, NO_MOVE, Table


cdef enum:
    MOST_NUMBERED_BIDS = 1024
    MOST_IDS = MOST_NUMBERED_BIDS + 128
    # There is a reading of the ids for each step at which a seat moves. DECLARING is the last of those, and
    # has one for each trump, on which a meld's name depends.
    READINGS = DECLARING + 4


ctypedef struct Numbering:
    int size
    int first_bid, bids  # They rise, and the pass comes just before them.
    int16_t id_of_bit[READINGS][32]  # for the moves that `choices` gives
    uint32_t moves[READINGS][MOST_IDS]  # NO_MOVE where the step takes no such action


cdef inline int reading_at(const Table* table) noexcept nogil:
    return table.clock.step + (trump_suit(table) if table.clock.step == DECLARING else 0)


cdef inline uint32_t move_of_id(const Numbering* numbering, const Table* table, uint32_t number) noexcept nogil:
    return numbering.moves[reading_at(table)][number] if number < <uint32_t>numbering.size else <uint32_t>NO_MOVE


cdef inline int id_of_declaration(const Numbering* numbering, const Table* table, uint32_t move) noexcept nogil:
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


cdef inline void write_legal(
    const RuleSet* rules, const Numbering* numbering, const Table* table, const Cards* hand, uint8_t* out
) noexcept nogil:
    """For the seat on turn, which holds that hand. `out` must be zeroed."""
    cdef const int16_t* id_of_bit = numbering.id_of_bit[reading_at(table)]
    cdef uint32_t least, options = choices_with_leads(rules, table, hand)
    cdef uint32_t melds[MOST_MELDS]
    cdef int index, first, end
    while options:
        out[id_of_bit[lowest_bit(options)]] = True
        options &= options - 1
    if table.clock.step == AUCTION:
        out[numbering.first_bid - 1] = True
        least = least_bid_from(rules, table, 0)
        if least:
            first = bids_up_to(numbering, least - 1)
            end = bids_up_to(numbering, greatest_bid_to(rules, table, CONCEDE - 1))
            memset(out + numbering.first_bid + first, True, end - first)
    elif table.clock.step == DECLARING:
        for index in range(list_melds(rules, table, hand, melds)):
            out[id_of_declaration(numbering, table, melds[index])] = True
