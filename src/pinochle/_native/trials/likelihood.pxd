# How well sampled hands explain the moves that their seats made, by the learned player's own judgement.
#
# A move's *gap* is how far the net scores it below the best move. Its *surprise* grows with the gap, up to a
# limit, since people do not play as the net does. So no hand is ever ruled out, and a move that the net
# rejects with every hand favours none of them.

from libc.stdint cimport int32_t, uint32_t

from ..cards.word cimport (
    MAX_LANES, Word, any_lane, choose, equal, first_lane, least, less, load, store, unless, when,
)
from ..policy.learned.bidding cimport Holding, describe_bids, holding_of
from ..policy.learned.cardplay cimport describe_cards
from ..policy.learned.contract cimport describe_suits
from ..policy.learned.net cimport ONE, Decision, score_options
from ..policy.learned.signals cimport meld_shown
from ..policy.player cimport Player, Sight, show_seat
from ..policy.rule.appraisal cimport Appraisal, appraise
from ..policy.rule.stockplay cimport rule_declaration
from ..rules.auction cimport is_first_turn, least_bid_from
from ..rules.deal cimport Deal, make_move
from ..rules.dealing cimport Dealt
from ..rules.legal cimport legal_cards
from ..rules.ruleset cimport MAX_PLAYERS
from ..rules.sides cimport only_seat
from ..rules.stock cimport has_stock
from ..rules.table cimport AUCTION, CONCEDE, DECLARING, NAMING, PASS
from .kernels cimport BIT, Job, Replay
from .playout cimport begin_sight, set_up


cdef enum:
    FAR_WORSE = 40 * ONE * ONE  # the gap of a move that is not among the net's options
    ODDEST_SEAT = 16 * BIT  # One who bids unlike the net does so at every turn, so the sum has a limit too.


cdef inline Word surprise_at(Word gap, int first, int slope, int limit) noexcept nogil:
    """`first` for any gap at all, and `slope` more for each whole point of it."""
    return when(gap, least(first + (least(gap, FAR_WORSE) * slope >> 16), limit))


cdef inline Word gap_of(const Decision* decision, uint32_t move) noexcept nogil:
    cdef Word gap = FAR_WORSE
    cdef int option
    for option in range(decision.options):
        gap = choose(when(decision.offered[option], equal(decision.move[option], move)),
                     decision.best_score - decision.score[option], gap)
    return gap


cdef inline Word card_gap(const Sight* sight, const Player* player, uint32_t card) noexcept nogil:
    """All that the sampler asks of the net's card play."""
    cdef Word legal = legal_cards(sight.rules, sight.table, sight.hand.plane[0])
    cdef Decision decision
    legal = when(legal & (legal - 1), legal)
    if not any_lane(legal):
        return 0
    describe_cards(sight, &decision, legal)
    score_options(&decision, player.weights)
    return when(legal, gap_of(&decision, card))


cdef inline Word trump_gap(const Sight* sight, const Player* player, uint32_t suit) noexcept nogil:
    cdef Decision decision
    describe_suits(sight, &decision, 1)
    score_options(&decision, player.weights)
    return gap_of(&decision, suit)


cdef inline Word gap_of_bidding(const Decision* decision) noexcept nogil:
    """The gap of the net's best bid."""
    cdef Word is_bid, gap = FAR_WORSE
    cdef int option
    for option in range(decision.options):
        is_bid = when(
            decision.offered[option], when(decision.move[option], less(decision.move[option], CONCEDE)))
        gap = choose(is_bid, least(gap, decision.best_score - decision.score[option]), gap)
    return gap


cdef inline Word call_surprise(
    Deal* deal, const Sight* sight, const Player* player, const Holding* holding, uint32_t call
) noexcept nogil:
    """Whether the seat bid weighs more than by how much, as players differ more in that."""
    cdef uint32_t least_bid = first_lane(least_bid_from(sight.rules, sight.table, 0))
    cdef Word standing = deal.table.bid
    cdef Decision decision
    cdef int option
    # Under a third of an average hand's worth, any hand can bid. A pass by the net there is only its error.
    if 3 * <int>max(call, least_bid) < sight.experience.usual_worth:
        return 0
    describe_bids(sight, player, holding, &decision, 1)
    score_options(&decision, player.weights)
    if call == PASS:
        return surprise_at(gap_of(&decision, PASS), 2 * BIT, 3 * BIT, 9 * BIT)
    cdef Word gap = gap_of_bidding(&decision), own_gap = gap_of(&decision, call), shows_meld = 0
    if player.signals:
        shows_meld = when(is_first_turn(sight.table), meld_shown(sight.rules, call, standing))
    cdef Word is_weighed = shows_meld, is_odd_jump = unless(shows_meld, when(own_gap, call > least_bid))
    for option in range(decision.options):
        is_weighed |= equal(decision.move[option], call)
    cdef Word for_size = when(is_weighed, surprise_at(own_gap - gap, 2 * BIT, 2 * BIT, 5 * BIT))
    if any_lane(is_odd_jump):
        # The net would not jump so. Would it at least bid so much, over a bid just below?
        deal.table.bid = call - 1
        describe_bids(sight, player, holding, &decision, is_odd_jump)
        deal.table.bid = standing
        score_options(&decision, player.weights)
        gap = choose(is_odd_jump, gap_of_bidding(&decision), gap)
    return for_size + surprise_at(gap, 2 * BIT, 3 * BIT, 9 * BIT)


cdef inline void weigh_moves(
    const Job* job, const Dealt* dealt, const Replay* replay, int32_t* surprise
) noexcept nogil:
    """The moves are the same in every lane, and so is the seat on turn."""
    cdef const Player* player = &job.lineup.players[0]
    cdef Holding holdings[MAX_PLAYERS]
    cdef uint32_t move, appraised = 0
    cdef Appraisal appraisal
    cdef Sight sight
    cdef Deal deal
    cdef Word total
    cdef int index, seat
    set_up(job, &deal, dealt)
    begin_sight(&sight, job, &deal)
    for index in range(replay.size):
        move = replay.moves[index]
        if replay.telling[index]:
            seat = only_seat(deal.table.turn)
            show_seat(&sight, &deal.seats[seat])
            total = load(surprise + seat * MAX_LANES)
            if deal.table.clock.step == AUCTION:
                if not appraised >> seat & 1:
                    appraisal = appraise(job.rules, sight.experience, sight.hand, True)
                    holdings[seat] = holding_of(job.rules, sight.experience, sight.hand, &appraisal)
                    appraised |= 1 << seat
                total += call_surprise(&deal, &sight, player, &holdings[seat], move)
                total = least(total, ODDEST_SEAT)
            elif has_stock(job.rules) and deal.table.clock.step == DECLARING:
                total += 3 * BIT * (rule_declaration(&sight) != move)
            elif deal.table.clock.step == NAMING:
                total += surprise_at(trump_gap(&sight, player, move), BIT, 2 * BIT, 6 * BIT)
            else:
                total += surprise_at(card_gap(&sight, player, move), BIT // 4, 5 * BIT // 8, 7 * BIT // 4)
            store(surprise + seat * MAX_LANES, total)
        if index + 1 < replay.size:
            make_move(job.rules, &deal, move)
