# Under rules far from any that the net was trained on, it may choose worse than the rule player. So there it
# is tried against the rule player first, and keeps only the kinds of choice at which it gains.
# The deals are always the same.

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from ..cards.word cimport MAX_LANES
from ..policy.player cimport BY_RULE, Experience, Lineup, Player
from ..policy.rule.bidding cimport spreads
from ..rules.ruleset cimport RuleSet
from ..rules.table cimport AUCTION, BURYING, CALLING, GIVING, NAMING, OPENING, RETURNING, TRICKS
from ..trials.kernels cimport Kernels
from .numbered cimport duplicate_gains


cdef enum:
    REHEARSAL_DEALS = 1024
    REHEARSAL_SEED = 0x5EA7ED


cdef inline bint is_ordinary(const RuleSet* rules, const Experience* experience) noexcept nogil:
    """Whether the rules are like those of training in hand size, range of bids, and minimum meld."""
    if rules.stock:  # It has no bids.
        return True
    cdef int usual = experience.usual_worth, top = rules.bid_ranges[rules.bid_range_count - 1].last
    return (
        rules.hand_size >= 9 and rules.min_bid <= usual + spreads(experience, 24)
        and top >= usual + spreads(experience, 64) and 2 * rules.min_meld <= usual
        and 2 * usual >= rules.total_trick_points)


cdef inline bint gains_at(
    const Kernels* kernels, const RuleSet* rules, const Experience* experience, const Player* player,
    uint32_t steps,
) noexcept nogil:
    """Whether the rule player gains by more than one standard error when the net takes those steps."""
    cdef int64_t gains[MAX_LANES]
    cdef double total = 0, squares = 0
    cdef Lineup pair
    cdef int batch, lane
    memset(&pair, 0, sizeof(Lineup))
    pair.experience, pair.size, pair.players[0] = experience, 2, player[0]
    pair.players[0].by_rule, pair.players[1].kind = ~steps, BY_RULE
    for batch in range(REHEARSAL_DEALS // kernels.lanes):
        duplicate_gains(kernels, rules, pair, REHEARSAL_SEED, batch * kernels.lanes, kernels.lanes, gains)
        for lane in range(kernels.lanes):
            total += gains[lane]
            squares += <double>gains[lane] * gains[lane]
    return total > 0 and total * total > squares


cdef inline uint32_t steps_left_to_rule(
    const Kernels* kernels, const RuleSet* rules, const Experience* experience, const Player* player
) noexcept nogil:
    """A bit for each Step at which the rule player is to choose in place of the net."""
    cdef uint32_t kinds[5]
    cdef uint32_t left = 0
    cdef int index
    if is_ordinary(rules, experience):
        return 0
    kinds[0], kinds[1] = 1 << AUCTION, 1 << NAMING | 1 << CALLING
    kinds[2], kinds[3], kinds[4] = 1 << GIVING | 1 << RETURNING | 1 << BURYING, 1 << OPENING, 1 << TRICKS
    for index in range(5):
        if not gains_at(kernels, rules, experience, player, kinds[index]):
            left |= kinds[index]
    return left
