# What the seat on turn may do. It is worked out once a turn, for the mask and for checking the chosen id.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from ..cards.cards cimport Cards
from ..cards.cardset cimport ALL_CARDS
from ..cards.word cimport lowest_bit
from ..rules.auction cimport greatest_bid_to, least_bid_from
from ..rules.legal cimport choices_with_leads
from ..rules.ruleset cimport RuleSet
from ..rules.stock cimport MOST_MELDS, list_melds
from ..rules.table cimport AUCTION, CONCEDE, DECLARING, NAMING, Table
from .numbering cimport Numbering, bids_up_to, id_of_declaration, reading_at
from .observation cimport put_card_set


# Every legal move but the melds, which are rare and are worked out when needed.
ctypedef struct Offer:
    uint32_t options  # as `choices` gives them
    uint16_t reading
    uint16_t first_bid, end_of_bids  # as ids


cdef inline Offer offer_to(
    const RuleSet* rules, const Numbering* numbering, const Table* table, const Cards* hand
) noexcept nogil:
    cdef Offer offer = Offer(choices_with_leads(rules, table, hand), reading_at(table), 0, 0)
    cdef uint32_t greatest, least = least_bid_from(rules, table, 0) if table.clock.step == AUCTION else 0
    if least:
        offer.first_bid = numbering.first_bid + bids_up_to(numbering, least - 1)
        greatest = greatest_bid_to(rules, table, CONCEDE - 1)
        offer.end_of_bids = numbering.first_bid + bids_up_to(numbering, greatest)
    return offer


cdef inline void write_legal(
    const RuleSet* rules, const Numbering* numbering, const Table* table, const Cards* hand, Offer offer,
    uint8_t* out,
) noexcept nogil:
    """`out` must be zeroed."""
    cdef uint32_t melds[MOST_MELDS]
    cdef int index
    if offer.options & ALL_CARDS and offer.reading != NAMING:
        # The 24 cards have consecutive ids. This writes two zeros past them, where there are always more ids.
        put_card_set(out + numbering.id_of_bit[offer.reading][0], offer.options)
        offer.options &= ~<uint32_t>ALL_CARDS
    while offer.options:
        out[numbering.id_of_bit[offer.reading][lowest_bit(offer.options)]] = True
        offer.options &= offer.options - 1
    if offer.reading == AUCTION:
        out[numbering.first_bid - 1] = True
        memset(out + offer.first_bid, True, offer.end_of_bids - offer.first_bid)
    elif table.clock.step == DECLARING:
        for index in range(list_melds(rules, table, hand, melds)):
            out[id_of_declaration(numbering, table, melds[index])] = True
