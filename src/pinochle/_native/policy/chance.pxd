# Random numbers for the players, and the player that chooses at random.
#
# A roll is a hash of the player's key, the deal's luck and the point in the deal. So it needs no state, and
# is the same in any lane.

from libc.stdint cimport uint32_t

from ..cards.cardset cimport lowest, narrow
from ..cards.word cimport Word, any_lane, count, first_lane, less, when
from ..rules.auction cimport least_bid_from
from ..rules.legal cimport choices
from ..rules.stock cimport MOST_MELDS, has_dix, has_stock, list_melds
from ..rules.table cimport (
    AUCTION, CONCEDE, DECLARING, DRAW, EXCHANGE_DIX, OPENING, PLAY_ON, TRICKS, Clock, Move,
)
from .player cimport Player, Sight


cdef inline Word scrambled(Word bits) noexcept nogil:
    """Chris Wellons's lowbias32."""
    bits = (bits ^ bits >> 16) * <uint32_t>0x7FEB352D
    bits = (bits ^ bits >> 15) * <uint32_t>0x846CA68B
    return bits ^ bits >> 16


cdef inline Word roll(const Sight* sight, const Player* player, uint32_t die) noexcept nogil:
    """A random number below CERTAIN. `die`, from 0 to 3, picks one of the turn's four independent numbers."""
    cdef const Clock* clock = &sight.table.clock
    # In a playout `clock.events` moves only at the end of each trick, so it cannot number the cards.
    cdef uint32_t turn = clock.tricks_left * 16 + clock.trick_size if clock.step == TRICKS else clock.events
    cdef uint32_t moment = (turn * 256 + clock.stage) * 4 + die
    cdef uint32_t key = <uint32_t>(player.key >> 32) + moment * <uint32_t>0x9E3779B9
    return scrambled(scrambled(sight.luck ^ <uint32_t>player.key) + key) >> 8


cdef inline Word any_of(Word bits, Word rolled) noexcept nogil:
    cdef Word skipped = count(bits) * rolled >> 24, more
    while any_lane(skipped):
        more = less(0, skipped)
        bits &= bits + more
        skipped += more
    return lowest(bits)


cdef inline uint32_t random_declaration(const Sight* sight, uint32_t rolled) noexcept nogil:
    cdef uint32_t moves[MOST_MELDS + 2]
    cdef uint32_t found = list_melds(sight.rules, sight.table, sight.hand, moves)
    moves[found], moves[found + 1] = DRAW, EXCHANGE_DIX
    return moves[(found + 1 + has_dix(sight.rules, sight.table, sight.hand)) * rolled >> 24]


cdef inline Move random_move(const Sight* sight, const Player* player) noexcept nogil:
    cdef Word rolled = roll(sight, player, 0)
    if sight.table.clock.step == AUCTION:
        return when(rolled & 1 << 23, least_bid_from(sight.rules, sight.table, 0))
    if sight.table.clock.step == OPENING:
        return PLAY_ON
    if has_stock(sight.rules) and sight.table.clock.step == DECLARING:
        return random_declaration(sight, first_lane(rolled))
    return any_of(narrow(choices(sight.rules, sight.table, sight.hand), ~CONCEDE), rolled)
