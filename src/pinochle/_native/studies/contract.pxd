# Deals in which seat 0 is simply given the contract. A Job's start has one bidder for all its lanes, so each
# deal is rotated to put its bidder there.

from libc.string cimport memcpy, memset

from ..rules.deal cimport Deal
from ..rules.dealing cimport Dealt
from ..rules.events cimport begin_table
from ..rules.ruleset cimport RuleSet
from ..rules.sides cimport one_seat
from ..rules.steps cimport skip_auction


cdef inline void begin_contract(const RuleSet* rules, Deal* start) noexcept nogil:
    memset(start, 0, sizeof(Deal))
    begin_table(rules, &start.table, one_seat(0), False)
    skip_auction(rules, &start.table, one_seat(0), rules.min_bid)


cdef inline void turn_deal(
    const RuleSet* rules, Dealt* turned, const Dealt* dealt, int bidder
) noexcept nogil:
    """The same hands, rotated so that the bidder's is at seat 0."""
    cdef int seat
    turned[0] = dealt[0]
    for seat in range(rules.players):
        memcpy(
            turned.counts[seat], dealt.counts[(seat + bidder) % rules.players], sizeof(turned.counts[seat])
        )
