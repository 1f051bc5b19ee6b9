# What `compare_rules` keeps of deals that were each played under two rule sets.
#
# Every figure is a ratio of two sums over the deals, such as the bids over the number of contracts. A deal
# gives a figure four terms: the part above and below the line, under each rule set. The sums of the terms and
# of their products are all that the means and their paired errors need.

from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memset

from ..rules.game cimport winners
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.score cimport Outcome
from .numbered cimport BIDDER, DEFENDER, ROLES, role_of


cdef enum:
    TERMS = 4
    DEAL_FIGURES = 8  # in the order of FIGURES in `changes.py`
    LONGEST_GAME = 1000  # A game that takes more deals than this is taken never to end.


ctypedef struct Ratio:
    int64_t above, below


# Each product is added in two halves, so that no sum can overflow.
ctypedef struct Moments:
    int64_t count
    int64_t sums[TERMS]
    int64_t upper[TERMS][TERMS]
    int64_t lower[TERMS][TERMS]


# As much of an Outcome as a game's score needs.
ctypedef struct Scored:
    int32_t points[MAX_PLAYERS]
    uint32_t bidding_side
    unsigned char made, moon, was_played


ctypedef struct GameInPlay:
    int64_t totals[MAX_PLAYERS]
    int dealt, played
    bint is_over


cdef inline void add_terms(Moments* moments, Ratio first, Ratio second) noexcept nogil:
    cdef int64_t terms[TERMS]
    cdef int64_t product
    cdef int row, column
    terms[0], terms[1], terms[2], terms[3] = first.above, first.below, second.above, second.below
    moments.count += 1
    for row in range(TERMS):
        moments.sums[row] += terms[row]
        for column in range(row + 1):
            product = terms[row] * terms[column]
            moments.upper[row][column] += product >> 32
            moments.lower[row][column] += <uint32_t>product


cdef inline void write_ratios(const RuleSet* rules, const Outcome* outcome, Ratio* ratios) noexcept nogil:
    cdef int64_t contracts = outcome.bidder != 0, meld = 0, points = 0
    cdef Ratio by_role[ROLES]
    cdef int seat, role
    memset(by_role, 0, sizeof(by_role))
    for seat in range(rules.players):
        role = role_of(outcome, seat)
        by_role[role].above += <int32_t>outcome.points[seat]
        by_role[role].below += 1
        meld += <int32_t>outcome.meld[seat]
        points += <int32_t>outcome.points[seat]
    ratios[0] = Ratio(contracts * outcome.bid, contracts)
    ratios[1] = Ratio(contracts * (outcome.made != 0), contracts)
    ratios[2] = Ratio(contracts * (outcome.conceded != 0), contracts)
    ratios[3] = Ratio(outcome.passed_out != 0 and not rules.stock, not rules.stock)
    ratios[4], ratios[5] = by_role[<int>BIDDER], by_role[<int>DEFENDER]
    ratios[6], ratios[7] = Ratio(meld, rules.players), Ratio(points, rules.players)


cdef inline void write_scored(const RuleSet* rules, const Outcome* outcome, Scored* scored) noexcept nogil:
    cdef int seat
    for seat in range(MAX_PLAYERS):
        scored.points[seat] = <int32_t>outcome.points[seat]
    scored.bidding_side, scored.was_played = outcome.bidding_side, outcome.bidder != 0 or rules.stock != 0
    scored.made, scored.moon = outcome.made != 0, outcome.moon != 0


cdef inline bint is_in_play(const GameInPlay* game) noexcept nogil:
    return not game.is_over and game.dealt < LONGEST_GAME


cdef inline void score_game(const RuleSet* rules, GameInPlay* game, const Scored* deal) noexcept nogil:
    cdef int seat
    for seat in range(rules.players):
        game.totals[seat] += deal.points[seat]
    game.dealt += 1
    game.played += deal.was_played
    game.is_over = winners(rules, game.totals, game.played, deal.bidding_side, deal.made, deal.moon) != 0


cdef inline Ratio length_of(const GameInPlay* game) noexcept nogil:
    return Ratio(game.dealt * game.is_over, game.is_over)
