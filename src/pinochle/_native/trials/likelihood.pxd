# How well sampled hands explain the moves that their seats made, by the learned player's own judgement.
#
# A move's *gap* is how far the net scores it below the best move. Its surprise grows with the logarithm of
# the gap, up to a limit, since people do not play as the net does. So no hand is ever ruled out, and a move
# that the net rejects with every hand favours none of them.

from libc.stdint cimport int32_t, uint32_t

from ..cards.word cimport LANES, MAX_LANES, Word, choose, equal, first_lane, least, most, store, when
from ..policy.learned.bidding cimport LEAPING, RAISING, Holding, describe_bids, holding_of
from ..policy.learned.cardplay cimport cards_worth_weighing, describe_cards
from ..policy.learned.contract cimport describe_suits
from ..policy.learned.net cimport ONE, Choice, score_options
from ..policy.player cimport Player, Sight, show_seat
from ..policy.rule.appraisal cimport Appraisal, appraise
from ..rules.auction cimport least_bid_from
from ..rules.deal cimport Deal, make_move
from ..rules.dealing cimport Dealt
from ..rules.legal cimport legal_cards
from ..rules.ruleset cimport MAX_PLAYERS
from ..rules.sides cimport one_seat, only_seat
from ..rules.table cimport AUCTION, NAMING, PASS, Step
from .kernels cimport Job, Replay
from .playout cimport begin_sight, set_up


cdef enum:
    FAR_WORSE = 40 * ONE * ONE  # the gap of a move that is not among the net's options
    WIDEST_GAP = 6 * ONE * ONE  # Any wider gap counts as this one, which limits a move's surprise.


cdef inline Word score_of(const Choice* choice, uint32_t move) noexcept nogil:
    cdef Word score = choice.best_score - FAR_WORSE
    cdef int option
    for option in range(choice.options):
        score = choose(choice.offered[option] & equal(choice.move[option], move), choice.score[option], score)
    return score


cdef inline Word best_bid_score(const Choice* choice) noexcept nogil:
    cdef Word score = choice.best_score - FAR_WORSE
    cdef int option
    for option in range(RAISING, LEAPING + 1):
        score = choose(choice.offered[option], most(score, choice.score[option]), score)
    return score


cdef inline float rough_log2(float number) noexcept nogil:
    """For 1 or more. It is linear between powers of two, as libm's log2 differs from machine to machine."""
    cdef float whole = 0
    while number >= 2:
        number, whole = number / 2, whole + 1
    return whole + (number - 1)


cdef inline void add_surprise(float* surprise, Word gap, Step step) noexcept nogil:
    """Add each lane's surprise, in bits. Bids weigh most, as players agree more on bids than on cards."""
    cdef float weight = 3.0 if step == AUCTION else 2.0 if step == NAMING else 0.6
    cdef int32_t gaps[MAX_LANES]
    cdef int lane
    store(gaps, least(gap, WIDEST_GAP))
    for lane in range(LANES):
        if gaps[lane] > 0:
            surprise[lane] += weight * rough_log2(1 + <float>gaps[lane] / (ONE * ONE))


cdef inline Word bid_gap(
    Deal* deal, const Sight* sight, const Player* player, const Holding* holding, Choice* choice,
    uint32_t move,
) noexcept nogil:
    """Judges only whether the seat bid or passed. A jump counts as the least raise over a bid just below."""
    cdef Word standing = deal.table.bid
    cdef uint32_t least_bid = first_lane(least_bid_from(sight.rules, sight.table, 0))
    # Under a third of an average hand's worth, any hand can bid. A pass by the net there is only its error.
    if 3 * <int>max(move, least_bid) < sight.experience.usual_worth:
        return 0
    if move > least_bid:
        deal.table.bid = move - 1
    describe_bids(sight, player, holding, choice, 1)
    deal.table.bid = standing
    score_options(choice, player.weights)
    return choice.best_score - (score_of(choice, PASS) if move == PASS else best_bid_score(choice))


cdef inline void weigh_moves(
    const Job* job, const Dealt* dealt, const Replay* replay, uint32_t seats, float* surprise
) noexcept nogil:
    """The moves are the same in every lane, and so is the seat on turn."""
    cdef const Player* player = &job.lineup.players[0]
    cdef Holding holdings[MAX_PLAYERS]
    cdef uint32_t move, appraised = 0
    cdef Appraisal appraisal
    cdef Choice choice
    cdef Sight sight
    cdef Deal deal
    cdef Word gap, legal
    cdef Step step
    cdef int index, seat
    set_up(job, &deal, dealt)
    begin_sight(&sight, job, &deal)
    for index in range(replay.size):
        move, step, gap = replay.moves[index], deal.table.clock.step, 0
        if replay.telling[index] and first_lane(deal.table.turn) & seats:
            seat = only_seat(deal.table.turn)
            show_seat(&sight, &deal.seats[seat])
            if step == AUCTION:
                if not appraised & one_seat(seat):
                    appraisal = appraise(job.rules, sight.experience, sight.hand, True)
                    holdings[seat] = holding_of(job.rules, sight.experience, sight.hand, &appraisal)
                    appraised |= one_seat(seat)
                gap = bid_gap(&deal, &sight, player, &holdings[seat], &choice, move)
            else:
                legal = 1
                if step == NAMING:
                    describe_suits(&sight, &choice, legal)
                else:
                    legal = legal_cards(job.rules, &deal.table, sight.hand.plane[0])
                    legal = when(legal & (legal - 1), legal)
                    describe_cards(&sight, &choice, cards_worth_weighing(job.rules, &deal.table, legal))
                score_options(&choice, player.weights)
                gap = when(legal, choice.best_score - score_of(&choice, move))
            add_surprise(surprise + seat * MAX_LANES, gap, step)
        if index + 1 < replay.size:
            make_move(job.rules, &deal, move)
