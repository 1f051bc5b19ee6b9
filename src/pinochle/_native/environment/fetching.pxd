# Asks for a table's memory ahead of its use, which halves the time of a step among thousands of tables.
#
# So many tables do not fit the nearer caches, and the CPU cannot guess which lines of each will be read. It
# drops prefetches when too many are waiting, so a table is fetched in parts, with work between them.

from ..cards.cardset cimport KINDS
from ..cards.word cimport prefetch
from ..rules.deal cimport Deal
from ..rules.ruleset cimport RuleSet
from .history cimport History


cdef enum:
    CACHE_LINE = 64


cdef inline void fetch(const void* start, const void* end) noexcept nogil:
    cdef const char* line = <const char*>start
    while line < <const char*>end:
        prefetch(line)
        line += CACHE_LINE
    prefetch(<const char*>end - 1)


cdef inline void fetch_row(const unsigned char* rows, size_t row, size_t size) noexcept nogil:
    fetch(rows + row * size, rows + (row + 1) * size)


cdef inline void fetch_turn(const RuleSet* rules, const Deal* deal) noexcept nogil:
    """What the next offer is worked out from."""
    fetch(&deal.table, &deal.table.meld[0] + rules.players)
    fetch(&deal.table.trick, &deal.table.leader)
    fetch(&deal.table.clock, &deal.table.stock.tabled[0])
    fetch(&deal.seats[0], &deal.seats[0] + rules.players)


cdef inline void fetch_play(const RuleSet* rules, const Deal* deal) noexcept nogil:
    """The rest of what a move changes."""
    fetch(&deal.table.leader, &deal.table.notes)
    if rules.stock:
        fetch(&deal.table.stock, &deal.stock[0] + rules.stock)


cdef inline void fetch_history(const RuleSet* rules, const History* history) noexcept nogil:
    fetch(history, &history.plays[0] + rules.deck_size)
    fetch(&history.played[0][0], &history.played[0][0] + KINDS * rules.players)
    if rules.stock:
        prefetch(history.draws[0])
        prefetch(history.draws[1])
        fetch(history.declarations[0], history.declarations[rules.stock])
        return
    fetch(&history.shown[0][0], &history.shown[0][0] + KINDS * rules.players)
    fetch(&history.bids[0], &history.bids[16])
    if rules.widow:
        fetch(&history.buried, &history.buried.order[0] + rules.widow)
    if rules.passing:
        fetch(&history.to_bidder, &history.to_bidder.order[0] + rules.passing)
        fetch(&history.to_partner, &history.to_partner.order[0] + rules.passing)
