# What the valuation of the auction asks of the core: the worth of each limit, and what a bid would show.

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint64_t

from pinochle._native.cards.cardset cimport just
from pinochle._native.cards.word cimport MAX_LANES
from pinochle._native.inference.sampler cimport Drawing, begin_drawing, next_samples
from pinochle._native.policy.learned.signals cimport meld_shown, most_meld_shown
from pinochle._native.policy.player cimport Player
from pinochle._native.rules.auction cimport is_first_turn
from pinochle._native.rules.dealing cimport Dealt
from pinochle._native.rules.legal cimport nameable_suits
from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.rules.sides cimport only_seat
from pinochle._native.rules.table cimport AUCTION, Table
from pinochle._native.studies.limits cimport MOST_RUNGS, MOST_TRUMPS, Ladder, Ladders, try_limits


cdef int read_ladders(Ladders* ladders, Position view, list bids, list trumps) except -1:
    if (view.deal.table.clock.step != AUCTION or not 0 < len(bids) <= MOST_RUNGS or len(trumps) > MOST_TRUMPS
            or not 0 < min(bids) <= max(bids) <= view.compiled.rules.max_bid):
        raise ValueError("no such limits can be tried")
    ladders.bid_count, ladders.trump_count = len(bids), len(trumps)
    for place in range(ladders.bid_count):
        ladders.bids[place] = bids[place]
    for place in range(ladders.trump_count):
        ladders.trumps[place] = 0 if trumps[place] is None else just(trumps[place].value & 3)
    return 0


cdef tuple ladder_sums(const Ladders* ladders, int trump):
    cdef const Ladder* ladder = &ladders.by_trump[trump]
    cdef int rung
    bidding = [ladder.bidding[rung] for rung in range(ladders.bid_count)]
    return ladder.declared, bidding, [ladder.declaring[rung] for rung in range(ladders.bid_count)]


def sum_limits(
    Trials trials not None, list bids not None, list trumps not None, uint64_t first, uint64_t count
):
    """The samples that these candidates give, and for each trump the sums of its Ladder."""
    cdef int size, index
    cdef uint64_t samples = 0
    cdef uint64_t numbers[MAX_LANES]
    cdef Dealt dealt[MAX_LANES]
    cdef Drawing drawing
    cdef Ladders* ladders = <Ladders*>PyMem_Calloc(1, sizeof(Ladders))
    if ladders == NULL:
        raise MemoryError
    try:
        read_ladders(ladders, trials.inference.view, bids, trumps)
        begin_drawing(&drawing, &trials.inference.sampler, trials.seed, first, count)
        with nogil:
            size = next_samples(&drawing, dealt, numbers)
            while size:
                for index in range(size, MAX_LANES):
                    dealt[index] = dealt[0]
                try_limits(&trials.search, ladders, dealt, size)
                samples += size
                size = next_samples(&drawing, dealt, numbers)
        return samples, [ladder_sums(ladders, index) for index in range(ladders.trump_count)]
    finally:
        PyMem_Free(ladders)


def may_name_suit(Position view not None, int suit):
    """Whether the view's seat could name the suit with the cards that it holds now."""
    cdef int seat = only_seat(view.sees) if view.sees else 0
    return nameable_suits(&view.compiled.ruleset, &view.deal.seats[seat].hand) & just(suit & 3) != 0


def meld_shown_by(Position view not None, int bid, model):
    """The least and the most meld that the bid would now show to that player. 0 is no bound."""
    cdef const RuleSet* ruleset = &view.compiled.ruleset
    cdef const Table* table = &view.deal.table
    cdef Player player
    read_player(&player, ruleset, model)
    if not player.signals or not is_first_turn(table):
        return 0, 0
    return meld_shown(ruleset, bid, table.bid), most_meld_shown(ruleset, bid, table.bid)
