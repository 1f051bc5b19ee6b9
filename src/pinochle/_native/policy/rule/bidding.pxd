# How the rule player bids, names trump, calls a partner, concedes and shoots the moon.

from libc.stdint cimport int64_t

from ...cards.cards cimport Cards, beyond, length, size_among
from ...cards.cardset cimport ACE, TEN, CardSet, below, lowest, narrow, tops, whole_rank
from ...cards.word cimport (
    Word, any_lane, choose, equal, least, less, most, quotient, same, scaled_down, unless, when,
)
from ...rules.auction cimport greatest_bid_to, has_misdeal, is_first_turn, least_bid_from, still_bidding
from ...rules.ruleset cimport RuleSet
from ...rules.score cimport (
    SideTotals, contract_payoff, highest_bid_made, moon_payoff, paid_for_set, set_loss, totals_of,
)
from ...rules.sides cimport Seats, has_partnerships, of_seat, side_count, team_of
from ...rules.table cimport CONCEDE, MISDEAL, MOON, Move, Table
from ..player cimport Experience, Sight
from .appraisal cimport Appraisal, Shape, appraise, estimate, shape_of


# In sixteenths of a standard deviation of the estimate. Tuned on duplicate deals.
cdef enum:
    FAR_BETTER = 24  # what a hand needs to spare to outbid its partner
    FAR_BETTER_SUIT = 16  # the same once the foes have passed, when only the choice of trump is at stake
    HOPELESS = 20  # The bidder concedes if it would be set even with this much luck.
    NO_CHANCE_TO_SURE = 52  # the luck that takes the chance of making a contract from about 0 to about 1

# After so many turns, or so far below its limit, a player raises in jumps. Only huge melds lead to that.
cdef enum:
    LONG_AUCTION = 96  # turns
    FAR_TO_GO = 500  # raises


# What a hand means for the auction. It is worked out once, however often the seat speaks.
ctypedef struct Limit:
    Word bid  # the most that the hand is worth
    Word meld, trump_meld  # all of it, and what naming its own trump adds
    Word misdeal  # whether to claim one


cdef inline int spreads(const Experience* experience, int sixteenths) noexcept nogil:
    return <int>(<int64_t>experience.contract.spread * sixteenths >> 4 + experience.fine)


cdef inline Limit limit_of(
    const RuleSet* rules, const Experience* experience, const Cards* hand, const Appraisal* appraisal
) noexcept nogil:
    cdef Word bid = scaled_down(appraisal.total - experience.margin, experience.fine)
    cdef Limit limit
    bid &= ~less(appraisal.meld + experience.usual_meld, rules.min_meld)
    limit.bid, limit.meld = most(bid, appraisal.meld), appraisal.meld
    limit.trump_meld = appraisal.meld - appraisal.plain
    limit.misdeal = has_misdeal(rules, hand) & less(
        scaled_down(appraisal.total, experience.fine), experience.usual_worth)
    return limit


cdef inline Word should_leave_it_to_partner(const Sight* sight, const Limit* limit, Word bid) noexcept nogil:
    """Beyond its meld, a seat outbids its partner once at most, and only on a far better hand."""
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef const Experience* experience = sight.experience
    cdef Seats team = team_of(rules, table.turn), partner = table.bidder & team
    cdef Seats foes = still_bidding(rules, table) & ~team
    cdef Word was_outbid = of_seat(rules, table.spoke_over, partner) & table.turn
    cdef Word has_outbid = of_seat(rules, table.spoke_over, table.turn) & partner
    # Without foes the contract is ours either way, and plain meld scores whoever names trump.
    cdef Word meld = choose(foes, limit.meld, limit.trump_meld)
    cdef Word lead = choose(
        was_outbid,
        choose(foes, spreads(experience, 2 * FAR_BETTER), spreads(experience, FAR_BETTER + FAR_BETTER_SUIT)),
        choose(foes, spreads(experience, FAR_BETTER), spreads(experience, FAR_BETTER_SUIT)))
    return when(partner, less(meld, bid) & (has_outbid | less(limit.bid - limit.meld + meld, bid + lead)))


cdef inline Word jump_toward(const Sight* sight, Word bid, Word amount) noexcept nogil:
    return when(bid, most(bid, greatest_bid_to(sight.rules, sight.table, amount)))


cdef inline Word ordinary_raise(const Sight* sight, Word limit) noexcept nogil:
    """The least bid, or 0 if there is none. If single steps would take too long, halfway to the limit."""
    cdef Word bid = least_bid_from(sight.rules, sight.table, 0)
    cdef int near = FAR_TO_GO * sight.rules.bid_ranges[0].step * (sight.table.clock.events < LONG_AUCTION)
    cdef Word hurried = less(near, limit - bid)
    if any_lane(hurried):
        hurried = when(still_bidding(sight.rules, sight.table) & ~sight.table.turn, hurried)
        bid = choose(hurried, jump_toward(sight, bid, scaled_down(bid + limit, 1)), bid)
    return bid


cdef inline Move rule_bid(const Sight* sight, const Limit* limit) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef Word bid = ordinary_raise(sight, limit.bid), passes = less(limit.bid, bid)
    if has_partnerships(rules):
        passes |= should_leave_it_to_partner(sight, limit, bid)
    if rules.one_round and table.clock.events < rules.players - 1:
        # There is no second chance, so shut out some of the hands behind.
        bid = jump_toward(sight, bid, least(limit.bid, bid + spreads(sight.experience, 16)))
    elif sight.experience.contract.spread > 32 << sight.experience.fine:
        # Where scores are large, raise by a sixteenth of a standard deviation to keep the auction short.
        bid = jump_toward(
            sight, bid, when(table.bid, least(limit.bid, table.bid + spreads(sight.experience, 1)))
        )
    return choose(limit.misdeal & is_first_turn(table), same(MISDEAL), unless(passes, bid))


cdef inline bint has_cards_to_come(const RuleSet* rules) noexcept nogil:
    """Whether the widow or the pass is still to come when trump is named."""
    return rules.passing or (rules.widow and rules.trump_before_widow)


cdef inline Move rule_trump(const Sight* sight) noexcept nogil:
    cdef Appraisal appraisal = appraise(
        sight.rules, sight.experience, sight.hand, has_cards_to_come(sight.rules)
    )
    return choose(appraisal.trumps, appraisal.trumps & 15, same(CONCEDE))


cdef inline CardSet cards_worth_calling(const Sight* sight) noexcept nogil:
    """The cards that the hand lacks. If there are none, those of which another seat can hold a copy."""
    cdef CardSet cards = narrow(sight.rules.deck, ~sight.hand.plane[sight.rules.copies - 1])
    return narrow(cards, ~sight.hand.plane[0])


cdef inline Move rule_call(const Sight* sight) noexcept nogil:
    """A top trump, then an ace, then any trump."""
    cdef CardSet trumps = sight.table.trumps, cards = cards_worth_calling(sight)
    cards = narrow(narrow(cards, trumps & (whole_rank(ACE) | whole_rank(TEN))), trumps | whole_rank(ACE))
    cards = narrow(cards, whole_rank(ACE))
    return lowest(tops(cards))


cdef inline Word likely_tricks(const Sight* sight) noexcept nogil:
    """The side's trick points as seen at the first lead, in fine points."""
    cdef Shape shape = shape_of(sight.rules, sight.hand, sight.table.trumps)
    return estimate(&sight.experience.tricks, &shape)


cdef inline Word saved_by_conceding(const RuleSet* rules, Word bid) noexcept nogil:
    """How much dearer a set is than a concession, by the options that price a set."""
    return set_loss(rules, bid, 0) - set_loss(rules, bid, 1) + rules.set_bonus


cdef inline Word urge_to_concede(const Sight* sight) noexcept nogil:
    """The trick points, in fine points, that the bidder needs in hand before it risks a dearer set.

    The chance at which playing on is worth it rises by what a concession saves, over what a set loses.
    """
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef Word saved = saved_by_conceding(rules, table.bid)
    if not rules.concede_meld:
        saved += quotient(totals_of(rules, table, ~table.bidding_side).meld, side_count(rules) - 1)
    if not any_lane(saved):
        return 0
    cdef Word at_stake = most(table.bid, totals_of(rules, table, table.bidding_side).meld)
    at_stake += set_loss(rules, table.bid, 0) + paid_for_set(rules, table.bid, 0)
    cdef Word sixteenths = quotient(least(saved, at_stake) * NO_CHANCE_TO_SURE, most(at_stake, 1))
    return sixteenths * (sight.experience.tricks.spread >> 4)


cdef inline Word is_hopeless(const Sight* sight) noexcept nogil:
    """Whether the side would be set even with good luck in the tricks."""
    cdef const Experience* experience = sight.experience
    cdef SideTotals hope = totals_of(sight.rules, sight.table, sight.table.bidding_side)
    cdef int luck = <int>(<int64_t>experience.tricks.spread * HOPELESS // 16) + (1 << experience.fine) - 1
    hope.trick_points = least(
        scaled_down(likely_tricks(sight) + luck - urge_to_concede(sight), experience.fine),
        sight.rules.total_trick_points)
    hope.tricks_won = 1
    return less(highest_bid_made(sight.rules, &hope), sight.table.bid)


cdef inline Word losers(const Sight* sight) noexcept nogil:
    """How many of the hand's cards could be beaten, once its top trumps have drawn what trumps they can."""
    cdef const RuleSet* rules = sight.rules
    cdef CardSet trumps = sight.table.trumps
    cdef CardSet beaten = below(beyond(&sight.table.unplayed, sight.hand, rules.copies))
    cdef Word own = length(sight.hand, trumps, rules.copies)
    cdef Word out = length(&sight.table.unplayed, trumps, rules.copies) - own
    cdef int shares = rules.players > 3
    cdef Word longest = (out + shares) >> shares  # the most trumps that one other hand is likely to hold
    cdef Word undrawn = most(longest - length(sight.hand, trumps & ~beaten, rules.copies), 0)
    return size_among(sight.hand, beaten & ~trumps) + undrawn


cdef inline Word moon_bonus(const Sight* sight) noexcept nogil:
    """What taking every trick is worth with the moon, less what it is worth without."""
    cdef SideTotals sweep = totals_of(sight.rules, sight.table, sight.table.bidding_side)
    sweep.trick_points, sweep.tricks_won = sight.rules.total_trick_points, 1
    return (moon_payoff(sight.rules, &sweep, sight.table.bid, 1) + sight.rules.moon_wins * sight.rules.target
            - contract_payoff(sight.rules, sight.table.bid, highest_bid_made(sight.rules, &sweep)))


cdef inline Move rule_opening(const Sight* sight) noexcept nogil:
    cdef Move move = is_hopeless(sight) & CONCEDE
    if sight.rules.moon:
        move = choose(equal(losers(sight), 0) & less(0, moon_bonus(sight)), same(MOON), move)
    return move
