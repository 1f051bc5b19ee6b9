# What the learned player notices as the bidder: when it names trump, calls a partner, and before it leads.

from ...cards.cardset cimport CardSet, just, lowest, suit_mates, whole_suit
from ...cards.cards cimport length
from ...cards.packed cimport Packed, pack
from ...cards.word cimport Word, any_lane, less, most, when
from ...rules.legal cimport nameable_suits
from ...rules.ruleset cimport RuleSet
from ...rules.score cimport SideTotals, totals_of
from ...rules.table cimport CONCEDE, MOON, PLAY_ON, Move, Table
from ..player cimport Experience, Sight
from ..rule.appraisal cimport (
    ONE_FROM_RUN, TRUMP_ACES, TRUMP_TENS, TRUMPS, TWO_FROM_RUN, Appraisal, Shape, appraise, estimate,
    shape_of, suit_gain,
)
from ..rule.bidding cimport (
    cards_worth_calling, has_cards_to_come, likely_tricks, losers, moon_bonus, urge_to_concede,
)
from ..rule.exchange cimport pinochle_cards
from .measures cimport (
    exchange_class, game_class, in_parts, in_spreads, in_tricks, length_feature, rank_feature,
)
from .net cimport (
    CALLING_HEAD, NAMING_HEAD, OPENING_HEAD, Decision, Feature, Rows, begin_decision, begin_option, cross,
    cross3, cross4, end_option, flag, note, one_of, upto,
)


cdef inline void describe_suits(const Sight* sight, Decision* decision, Word deciding) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Experience* experience = sight.experience
    cdef bint to_come = has_cards_to_come(rules)
    cdef Appraisal best = appraise(rules, experience, sight.hand, to_come)
    cdef Packed packed = pack(sight.hand, rules.melds.halves)
    cdef Rows rows = begin_decision(decision, NAMING_HEAD, deciding)
    cdef Word gain, total
    cdef Shape shape
    cdef int suit
    note(&rows, game_class(rules))
    note(&rows, cross(exchange_class(rules), in_parts(
        best.total - (sight.table.bid << experience.fine), experience.contract.spread, 1, -3, 2)))
    decision.common_count = rows.count
    cdef int first_row = rows.next_row
    for suit in range(4):
        shape, gain = shape_of(rules, sight.hand, whole_suit(suit)), suit_gain(rules, &packed, suit)
        total = estimate(&experience.contract if to_come else &experience.tricks, &shape)
        total += (best.plain + gain) << experience.fine
        rows = begin_option(decision, first_row, nameable_suits(rules, sight.hand) & just(suit), just(suit))
        note(&rows, cross(in_parts(best.total - total, experience.contract.spread, 12, 0, 23),
                          flag(best.trumps & just(suit))))
        note(&rows, cross3(length_feature(rules, shape.value[TRUMPS]), upto(shape.value[TRUMP_ACES], 3),
                           upto(shape.value[TRUMP_TENS], 2)))
        note(&rows, cross4(in_tricks(rules, gain, 9), flag(pinochle_cards(sight) & whole_suit(suit)),
                           flag(to_come),
                           one_of(shape.value[ONE_FROM_RUN] + 2 * shape.value[TWO_FROM_RUN], 3)))
        end_option(decision, &rows)


cdef inline void describe_calls(const Sight* sight, Decision* decision, Word deciding) noexcept nogil:
    cdef CardSet cards = when(deciding, cards_worth_calling(sight)), card
    cdef Rows rows = begin_decision(decision, CALLING_HEAD, deciding)
    note(&rows, cross(exchange_class(sight.rules), flag(sight.rules.copies > 2)))
    decision.common_count = rows.count
    cdef int first_row = rows.next_row
    while any_lane(cards):
        card = lowest(cards)
        cards ^= card
        rows = begin_option(decision, first_row, card, card)
        note(&rows, cross4(rank_feature(card), flag(card & sight.table.trumps),
                           flag(card & pinochle_cards(sight)),
                           upto(length(sight.hand, suit_mates(card), sight.rules.copies) >> 1, 3)))
        end_option(decision, &rows)


cdef inline void describe_opening(const Sight* sight, Decision* decision, Word deciding) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef const Experience* experience = sight.experience
    cdef SideTotals bidders = totals_of(rules, table, table.bidding_side)
    cdef SideTotals others = totals_of(rules, table, ~table.bidding_side)
    cdef Word needed = most(table.bid - bidders.meld, rules.min_trick_points)
    cdef Word doomed = less(bidders.meld, rules.min_meld) | less(rules.total_trick_points, needed)
    cdef Word margin = likely_tricks(sight) - (needed << experience.fine) - (doomed & 1 << 28)
    margin -= urge_to_concede(sight)
    cdef Word bonus = moon_bonus(sight)
    cdef Word lost = losers(sight)
    cdef Rows rows = begin_decision(decision, OPENING_HEAD, deciding)
    cdef Move moves[3]
    cdef Feature which
    cdef int option, all_tricks = rules.total_trick_points << experience.fine
    note(&rows, game_class(rules))
    note(&rows, cross4(in_spreads(sight, others.meld, 1, 0, 3), flag(rules.min_trick_points > 1),
                       flag(doomed),
                       in_tricks(rules, rules.concede_bonus, 4)))
    note(&rows, cross(in_spreads(sight, table.bid, 1, 0, 11),
                      in_spreads(sight, rules.total_trick_points, 1, 0, 7)))
    decision.common_count = rows.count
    cdef int first_row = rows.next_row
    moves[0], moves[1], moves[2] = PLAY_ON, CONCEDE, MOON
    for option in range(3 if rules.moon else 2):
        which = one_of(option, 3)
        rows = begin_option(decision, first_row, less(0, bonus) | (moves[option] ^ MOON), moves[option])
        note(&rows, cross(which, in_parts(margin, experience.tricks.spread, 4, -20, 7)))
        note(&rows, cross3(which, upto(lost, 7), in_parts(bonus, rules.total_trick_points, 1, 0, 4)))
        note(&rows, cross(which,
                          in_parts(likely_tricks(sight), all_tricks, 16, 7, 18)))
        end_option(decision, &rows)
