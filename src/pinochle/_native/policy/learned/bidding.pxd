# What the learned player notices in the auction, and which bids it considers.

from libc.stdint cimport uint32_t

from ...cards.cards cimport Cards, length
from ...cards.cardset cimport ACE, JACK, NINE, CardSet, just, whole_suit
from ...cards.packed cimport Packed, count_by_suit, in_suit, pack, pack_counts, packed_from_counts, tally_at
from ...cards.word cimport (
    Word, choose, count_nibble, inlined_word, least, less, most, one_if, quotient, same, scaled_down, unless,
    when,
)
from ...rules.auction cimport has_misdeal, is_first_turn, least_bid_from, still_bidding
from ...rules.meld cimport plain_points, trump_gain
from ...rules.ruleset cimport MeldTable, RuleSet
from ...rules.sides cimport Seats, has_partnerships, one_seat, passes_cards, seat_count, team_of
from ...rules.table cimport MISDEAL, PASS, Move, Table
from ..player cimport Experience, Player, Sight
from ..rule.appraisal cimport ALL_ACES, TRUMP_ACES, TRUMP_TENS, TRUMPS, Appraisal, Shape, shape_of
from ..rule.bidding cimport jump_toward, limit_of, ordinary_raise, spreads
from .measures cimport (
    exchange_class, game_class, in_parts, in_spreads, length_feature, partnership_class, table_size,
)
from .net cimport (
    AUCTION_FACTS, AUCTION_HEAD, QUICK_HEADS, Decision, Feature, Rows, begin_decision, begin_option, between,
    cross, cross3, cross4, end_option, flag, flags, note, one_of, turn_to_facts, upto,
)
from .signals cimport allows_signals, first_plain_bid, meld_bid, meld_shown, signal_step


cdef enum BidKind:
    PASSING, RAISING, JUMPING, LEAPING, SHOWING, CLAIMING, BID_KINDS

cdef enum:
    FOES_ROWS = 580  # that `note_foes` picks among


# What a hand means for the auction. It is worked out once, however often the seat speaks.
ctypedef struct Holding:
    Word total  # that the side can expect, less the caution that the stakes call for, in fine points
    Word limit  # where the rule player would stop
    Word can_name, meld, plain, promise, misdeal
    Word trump_length, trump_aces, trump_tens, aces, shortest, longest_plain
    CardSet cards


# What has been bid so far, as the seat on turn sees it.
ctypedef struct Heard:
    Seats friends, foes  # who are still bidding
    Word friend_bid, foe_bid  # the highest
    Word friend_meld, foe_meld, own_meld  # shown by signals
    Word friend_to_speak, has_bid
    bint signals


cdef inline Word gain_of_counts(const MeldTable* melds, Word counts, int halves) noexcept nogil:
    """What a suit with these counts adds by being trump."""
    cdef Packed packed
    pack_counts(&packed, 0, counts, 2)
    return trump_gain(melds, packed.half[0][0], packed.half[1][0], halves)


cdef inline Word gains_from_one_card(
    const RuleSet* rules, const Cards* hand, CardSet trumps, Word meld, int halves
) noexcept nogil:
    """The meld that each card outside the hand would add to it, summed over those cards."""
    cdef const MeldTable* melds = &rules.melds
    cdef Word counts[4]
    cdef Word with_rank[ACE + 1]
    cdef Word gain, total = 0
    cdef Packed more
    cdef int suit, rank, lowest = NINE if rules.deck & 1 else JACK
    count_by_suit(counts, hand)
    cdef Word in_trump = in_suit(counts, trumps), without = gain_of_counts(melds, in_trump, halves)
    for rank in range(lowest, ACE + 1):
        with_rank[rank] = gain_of_counts(melds, in_trump + just(4 * rank), halves)
    more = packed_from_counts(counts)
    for suit in range(4):
        for rank in range(lowest, ACE + 1):
            pack_counts(&more, suit, counts[suit] + just(4 * rank), halves)
            gain = plain_points(melds, &more, halves) + choose(trumps & just(suit), with_rank[rank], without)
            total += most(gain - meld, 0) * (rules.copies - tally_at(counts[suit], rank))
        pack_counts(&more, suit, counts[suit], halves)
    return total


cdef inline Word meld_promise(
    const RuleSet* rules, const Cards* hand, CardSet trumps, Word meld
) noexcept nogil:
    """About how much meld the widow or the pass will add by filling a single gap."""
    cdef int arriving = rules.widow + (3 * rules.passing if passes_cards(rules) else 0)
    if not arriving:
        return 0
    cdef Word total = inlined_word(gains_from_one_card(rules, hand, trumps, meld, rules.melds.halves))
    return quotient(total * min(arriving, 12), rules.deck_size - rules.hand_size)


cdef inline Holding holding_of(
    const RuleSet* rules, const Experience* experience, const Cards* hand, const Appraisal* appraisal
) noexcept nogil:
    cdef Shape shape = shape_of(rules, hand, appraisal.trumps)
    cdef Packed packed = pack(hand, rules.melds.halves)
    cdef Holding holding
    cdef Word size
    cdef int suit
    holding.total = appraisal.total - when(appraisal.trumps, experience.caution)
    holding.can_name, holding.cards = appraisal.trumps, hand.plane[0]
    holding.limit = limit_of(rules, experience, hand, appraisal).bid
    holding.plain = plain_points(&rules.melds, &packed, rules.melds.halves)
    holding.meld = most(appraisal.meld, holding.plain)
    holding.promise = meld_promise(rules, hand, appraisal.trumps, holding.meld)
    holding.misdeal = has_misdeal(rules, hand)
    holding.trump_length, holding.aces = shape.value[TRUMPS], shape.value[ALL_ACES]
    holding.trump_aces, holding.trump_tens = shape.value[TRUMP_ACES], shape.value[TRUMP_TENS]
    holding.shortest, holding.longest_plain = 99, 0
    for suit in range(4):
        size = length(hand, whole_suit(suit), rules.copies)
        holding.shortest = least(holding.shortest, size)
        holding.longest_plain = most(holding.longest_plain, unless(appraisal.trumps & just(suit), size))
    return holding


cdef inline Heard hear_auction(const Sight* sight, bint signals) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef Seats team = team_of(rules, table.turn), friends = team & ~table.turn
    cdef Seats bidding = still_bidding(rules, table)
    cdef Word shown = 0
    cdef Heard heard
    cdef int seat
    if rules.one_round:
        bidding &= ~table.spoken | table.bidder
    heard.friends, heard.foes = bidding & friends, bidding & ~team
    heard.friend_to_speak, heard.signals = friends & ~table.spoken, signals
    heard.friend_bid = heard.foe_bid = heard.friend_meld = heard.foe_meld = heard.own_meld = heard.has_bid = 0
    for seat in range(rules.players):
        if signals:
            shown = meld_shown(rules, table.notes.first_bid[seat], table.notes.first_over[seat])
        heard.friend_bid = most(heard.friend_bid, when(friends & one_seat(seat), table.notes.last_bid[seat]))
        heard.foe_bid = most(heard.foe_bid, unless(team & one_seat(seat), table.notes.last_bid[seat]))
        heard.friend_meld += when(friends & one_seat(seat), shown)
        heard.foe_meld += unless(team & one_seat(seat), shown)
        heard.own_meld |= when(table.turn & one_seat(seat), shown)
        heard.has_bid |= when(table.turn & one_seat(seat), table.notes.last_bid[seat])
    return heard


cdef inline void note_holding(Rows* rows, const Sight* sight, const Holding* holding) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef int usual_aces = rules.hand_size * 4 * rules.copies // rules.deck_size
    note(rows, cross(game_class(rules), exchange_class(rules)))
    note(rows, cross3(table_size(rules), in_spreads(sight, rules.total_trick_points, 1, 0, 7),
                      cross(flag(rules.min_trick_points > 1), flag(rules.redeal))))
    note(rows, cross3(length_feature(rules, holding.trump_length), upto(holding.trump_aces, 3),
                      upto(holding.trump_tens, 2)))
    note(rows, cross3(between(holding.aces - usual_aces, -3, 4), upto(holding.shortest, 3),
                      between(holding.longest_plain - rules.hand_size // 4, 0, 3)))
    note(rows, cross(in_spreads(sight, holding.plain, 2, 0, 9),
                     in_spreads(sight, holding.meld - holding.plain, 2, 0, 5)))
    note(rows, cross(in_spreads(sight, holding.promise, 6, 0, 15), flag(holding.can_name)))


cdef inline void note_auction(
    Rows* rows, const Sight* sight, const Holding* holding, const Heard* heard
) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef int usual = sight.experience.usual_worth
    cdef Word short = rules.min_meld - holding.meld - heard.friend_meld
    cdef Feature friend = one_of(
        choose(heard.friend_to_speak, same(0), 1 + one_if(heard.friend_bid) + when(heard.friends, 2)), 5)
    note(rows, cross4(friend, upto(seat_count(heard.foes), 3), flag(table.bidder & heard.friends),
                      cross3(flag(table.bid), flag(heard.has_bid), flag(rules.one_round))))
    note(rows, cross3(flag(heard.friend_bid), in_spreads(sight, heard.friend_bid - usual, 2, -3, 6),
                      one_of(one_if(heard.friend_meld) + heard.signals, 3)))
    note(rows, cross3(in_spreads(sight, heard.friend_meld, 1, 0, 5), flag(heard.foe_meld),
                      in_spreads(sight, heard.own_meld, 1, 0, 3)))
    note(rows, cross3(in_parts(short, sight.experience.usual_meld, 4, -1, 6), flag(heard.friend_bid),
                      flags(table.turn & table.dealer, heard.friends & table.dealer, table.bid, heard.foes)))


cdef inline void note_foes(
    Rows* rows, const Sight* sight, const Holding* holding, const Heard* heard
) noexcept nogil:
    """What the opponents have bid, and what the hand would be worth if one of them had the contract."""
    cdef const Table* table = sight.table
    cdef Seats have_bid = table.notes.have_bid & ~team_of(sight.rules, table.turn)
    note(rows, cross3(upto(seat_count(have_bid), 2), in_spreads(sight, heard.foe_meld, 1, 0, 5),
                      in_spreads(sight, heard.foe_bid - sight.experience.usual_worth, 2, -3, 6)))
    note(rows, cross3(partnership_class(sight.rules), one_of(count_nibble(holding.cards >> 4 * ACE), 5),
                      in_spreads(sight, holding.plain, 2, 0, 9)))
    note(rows, cross4(partnership_class(sight.rules), upto(seat_count(table.passed), 4),
                      upto(seat_count(have_bid & heard.foes), 2), flag(heard.foes & ~table.spoken)))


cdef inline Feature stakes_class(const RuleSet* rules) noexcept nogil:
    cdef int penalty = (rules.set_penalty >= 100) + (rules.set_penalty > 100)
    return cross(one_of(penalty, 3), flag(rules.set_share | rules.set_bonus))


cdef inline void offer_bid(
    Decision* decision, int first_row, const Sight* sight, const Holding* holding, const Heard* heard,
    Word total, BidKind kind, Word offered, Move move, Word amount,
) noexcept nogil:
    """`total` is what the side can expect. For a pass, `amount` is the bid that it declines."""
    cdef const Experience* experience = sight.experience
    cdef Rows rows = begin_option(decision, first_row, offered, move)
    cdef Feature which = one_of(kind, BID_KINDS), bids = flag(kind != PASSING and kind != CLAIMING)
    cdef Word margin = total - (amount << experience.fine)
    note(&rows, cross(which, in_parts(margin, experience.contract.spread, 8, -20, 19)))
    note(&rows, cross(which, in_spreads(sight, amount - experience.usual_worth, 2, -5, 6)))
    note(&rows, cross4(bids, flag(sight.table.bidder & heard.friends), flag(heard.foes),
                       in_parts(margin, experience.contract.spread, 4, -8, 11)))
    note(&rows, cross3(bids, partnership_class(sight.rules),
                       in_parts(margin, experience.contract.spread, 4, -6, 5)))
    rows.next_row = AUCTION_FACTS + FOES_ROWS
    note(&rows, cross3(bids, stakes_class(sight.rules),
                       in_parts(margin, experience.contract.spread, 4, -8, 7)))
    end_option(decision, &rows)


cdef inline void describe_bids(
    const Sight* sight, const Player* player, const Holding* holding, Decision* decision, Word deciding
) noexcept nogil:
    """Options 0 to 3 are always PASSING to LEAPING, even when not offered. likelihood.pxd relies on that."""
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef const Experience* experience = sight.experience
    cdef bint signals = player.signals and allows_signals(rules)
    cdef Heard heard = hear_auction(sight, signals)
    cdef Rows rows = begin_decision(decision, AUCTION_HEAD, deciding)
    note_holding(&rows, sight, holding)
    note_auction(&rows, sight, holding, &heard)
    cdef int first_row = turn_to_facts(decision, &rows, AUCTION_FACTS, QUICK_HEADS - AUCTION_FACTS)
    note_foes(&rows, sight, holding, &heard)
    decision.common_count = rows.count
    cdef Word news = heard.friend_meld + (5 * signal_step(rules) - experience.usual_meld)
    cdef Word total = holding.total + when(holding.can_name, when(heard.friend_meld, news << experience.fine))
    cdef Word worth = scaled_down(total, experience.fine)
    cdef Word bid = ordinary_raise(sight, worth - spreads(experience, 32)), show = 0, lowest_jump = bid + 1
    if signals:
        show = when(heard.friends, meld_bid(rules, table, holding.cards, holding.plain))
        lowest_jump = most(lowest_jump, when(is_first_turn(table), first_plain_bid(rules)))
    # A jump is for shutting out the opponents. Once none can speak again, it only raises the contract.
    cdef Seats rivals = heard.foes & ~table.spoken if rules.one_round else heard.foes
    lowest_jump = when(rivals, when(bid, least_bid_from(rules, table, lowest_jump)))
    cdef Word jump = jump_toward(sight, lowest_jump, bid + spreads(experience, 6))
    cdef Word leap = jump_toward(sight, lowest_jump, bid + spreads(experience, 16))
    # A rare position may mislead the net, so it is offered no raise above `worth` plus three deviations.
    cdef Word reach = worth + spreads(experience, 48)
    # The net would pass some good hands, which misleads a partner. So it must open if the rule player would.
    cdef Word must_open = 0
    if has_partnerships(rules):
        must_open = when(bid, ~less(least(holding.limit, reach), bid))
        must_open = unless(table.bid | table.turn & table.dealer, must_open)
    offer_bid(decision, first_row, sight, holding, &heard, total, PASSING, ~must_open, PASS,
              choose(bid, bid, table.bid))
    offer_bid(
        decision, first_row, sight, holding, &heard, total, RAISING, bid & ~less(reach, bid), bid, bid
    )
    offer_bid(
        decision, first_row, sight, holding, &heard, total, JUMPING, jump & ~less(reach, jump), jump, jump
    )
    offer_bid(decision, first_row, sight, holding, &heard, total, LEAPING,
              leap & less(jump, leap) & ~less(reach, leap), leap, leap)
    if signals:
        offer_bid(decision, first_row, sight, holding, &heard, total, SHOWING, show, show, show)
    if rules.misdeal_nines:
        offer_bid(decision, first_row, sight, holding, &heard, total, CLAIMING,
                  holding.misdeal & is_first_turn(table), MISDEAL, experience.usual_worth)
