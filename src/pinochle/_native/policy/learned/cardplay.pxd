# What the learned player notices when it plays a card.

from ...cards.cards cimport Cards, column, length
from ...cards.cardset cimport (
    ACE, TEN, CardSet, above, below, card_number, lowest, tops, whole_rank, whole_suit,
)
from ...cards.word cimport Word, any_lane, choose, count, less, one_if, quotient, same, when
from ...rules.ruleset cimport RuleSet
from ...rules.sides cimport Seats, seat_count, seats_marked, side_count
from ...rules.stock cimport has_stock, tabled_on_turn
from ...rules.table cimport STOCK_TRICK, Table
from ..player cimport Sight
from ..rule.stockplay cimport Prospects, prospects_of
from .details cimport note_card_details, note_details_to_follow, note_details_to_lead
from .facts cimport (
    BY_SEAT, SUIT_FACTS, SuitFacts, facts_head, note_facts_to_follow, note_facts_to_lead, note_suit_facts,
)
from .measures cimport (
    copies_feature, deck_depth, duty_class, in_tricks, rank_feature, table_size, worth_feature,
)
from .net cimport (
    CARD_HEADS, CARD_ROWS, FACT_HEADS, FACT_ROWS, Decision, Feature, Rows, begin_decision, begin_option,
    begin_suit, cross, cross3, cross4, end_option, flag, flags, note, one_of, turn_to_facts, upto,
)
from .reading cimport Reading, eighths_needed, points_left, points_to_make, points_to_save, read_table


cdef inline Feature holders(const Reading* reading, CardSet cards) noexcept nogil:
    """Whether a foe cannot, may or does hold one of the cards; and the same of a friend."""
    cdef Word foe = when(reading.foes_may_hold & cards, 3) + when(reading.foes_hold & cards, 3)
    return one_of(foe + one_if(reading.friends_may_hold & cards) + one_if(reading.friends_hold & cards), 9)


cdef inline Feature among(const Reading* reading, Seats seats) noexcept nogil:
    """Whether the seats include a foe, a friend, the next to play and the last."""
    return flags(seats & reading.foes, seats & reading.friends, seats & reading.next, seats & reading.last)


cdef inline void note_stakes(Rows* rows, const Sight* sight, const Reading* reading) noexcept nogil:
    """How far the bidding side is from its contract, and the defenders from saving their meld."""
    cdef Word left = points_left(sight)
    cdef Word contract = choose(sight.table.moon, same(10), eighths_needed(points_to_make(sight), left))
    cdef Word saving = eighths_needed(points_to_save(sight, reading), left) + 1 >> 1
    note(rows, cross3(one_of(contract, 11), one_of(saving, 6), flag(reading.role)))


cdef inline void note_position(Rows* rows, const Sight* sight, const Reading* reading) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef const Cards* hand = sight.hand
    cdef CardSet trumps = table.trumps, ace = trumps & whole_rank(ACE), out = reading.unseen.plane[0]
    cdef Feature role = one_of(reading.role, 3)
    note(rows, cross3(role, upto(seat_count(reading.foes), 3), cross3(
        upto(seat_count(reading.friends), 2), flag(reading.next & reading.side),
        flag(reading.last & reading.side))))
    note(rows, cross4(table_size(rules), deck_depth(rules), flag(side_count(rules) > 2),
                      one_of(2 * (rules.heading % 3) + rules.must_trump, 6)))
    note(rows, cross(role, upto(table.clock.tricks_left, 20)))
    note(rows, cross3(flag(reading.role), upto(length(hand, trumps, rules.copies), 9),
                      upto(length(&reading.unseen, trumps, rules.copies) + 1 >> 1, 8)))
    note(rows, cross3(role, among(reading, reading.no_trumps), flag(reading.foes & ~reading.no_trumps)))
    note(rows, cross4(copies_feature(hand, ace), copies_feature(hand, ace >> 4),
                      copies_feature(&reading.unseen, ace), holders(reading, tops(out & trumps))))
    note_stakes(rows, sight, reading)


cdef inline void note_lead(Rows* rows, const Sight* sight, const Reading* reading) noexcept nogil:
    cdef const Table* table = sight.table
    cdef CardSet winners = ~below(reading.unseen.plane[0]) & ~table.trumps
    cdef Word sure = count(sight.hand.plane[0] & winners) + count(sight.hand.plane[1] & winners)
    note(rows, cross4(one_of(reading.role, 3), upto(sure, 6), flag(table.bidder & reading.next),
                      flag(table.bidder & reading.last)))


cdef inline void note_trick(Rows* rows, const Sight* sight, const Reading* reading) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef const Table* table = sight.table
    cdef CardSet led = table.trick.led, best = table.trick.best
    cdef Seats void = seats_marked(table.voids & led), thin = seats_marked(table.notes.thin & led)
    cdef Feature ours = flag(reading.ours)
    cdef Feature trumped = one_of(one_if(best & table.trumps) + one_if(led & table.trumps), 3)
    cdef Word counters = quotient(table.trick.points * 2, max(rules.by_points[0].points, 1))
    note(rows, cross4(upto(counters, 8), ours, trumped, flag(table.trick.winner & table.bidder)))
    note(rows, cross4(rank_feature(best), flag(best & table.trumps), ours, holders(reading, above(best))))
    note(rows, cross3(ours, trumped, cross(flag(reading.foes & thin), flags(
        reading.foes & void & ~reading.no_trumps, reading.friends & void & ~reading.no_trumps,
        reading.foes & ~void, reading.friends & thin))))
    note(rows, cross3(upto(length(&reading.unseen, led, rules.copies), 15), flag(sight.hand.plane[0] & led),
                      flag(led & table.trumps)))


cdef inline void note_suit(
    Rows* rows, const Sight* sight, const Reading* reading, CardSet suit
) noexcept nogil:
    cdef const RuleSet* rules = sight.rules
    cdef CardSet ace = suit & whole_rank(ACE), ten = suit & whole_rank(TEN)
    cdef Feature is_trump = flag(sight.table.trumps & suit)
    note(rows, cross3(is_trump, upto(length(sight.hand, suit, rules.copies) - 1, 7),
                      upto(length(&reading.unseen, suit, rules.copies), 13)))
    note(rows, cross4(is_trump, cross(copies_feature(sight.hand, ace), copies_feature(sight.hand, ten)),
                      copies_feature(&reading.unseen, ace), flag(reading.foes_hold & ace)))


cdef inline void note_suit_to_lead(
    Rows* rows, const Sight* sight, const Reading* reading, CardSet suit
) noexcept nogil:
    cdef const Table* table = sight.table
    cdef CardSet own_top = tops(sight.hand.plane[0] & suit), top = tops(reading.unseen.plane[0] & suit)
    cdef Seats void = seats_marked(table.voids & suit), partners = reading.side & ~table.turn
    cdef Word thin = table.notes.thin & suit & ~void, opened = table.notes.opened & suit
    note(rows, cross3(among(reading, void & ~reading.no_trumps),
                      flag(void & reading.no_trumps & reading.foes),
                      flags(thin & ~reading.side, thin & partners,
                            opened & ~reading.side, opened & partners)))
    note(rows, cross4(flag(table.trumps & suit), one_of(reading.role, 3), holders(reading, top),
                      one_of((less(top, own_top) & 1) + (less(own_top, top) & 2), 3)))


cdef inline void note_card(
    Rows* rows, const Sight* sight, const Reading* reading, CardSet card
) noexcept nogil:
    cdef const Table* table = sight.table
    cdef CardSet higher = above(card)
    cdef Feature power = cross(flag(card & table.trumps), flag(card & table.trick.beating))
    note(rows, cross4(rank_feature(card), power, worth_feature(sight.rules, card),
                      cross(flag(reading.ours), flag(card & sight.hand.plane[1]))))
    note(rows, cross4(upto(count(column(&reading.unseen, higher)), 5), copies_feature(&reading.unseen, card),
                      power,
                      cross(flag(card & reading.own_shown), flag(sight.hand.plane[0] & higher))))
    note(rows, cross4(holders(reading, higher), flag(reading.next_may_hold & higher), power,
                      flag(card & sight.rules.counters)))


cdef inline void note_stock(Rows* rows, const Sight* sight, const Prospects* prospects) noexcept nogil:
    note(rows, cross(in_tricks(sight.rules, prospects.points, 8), upto(sight.table.stock.size // 2, 12)))


cdef inline void note_prospect(
    Rows* rows, const Sight* sight, const Prospects* prospects, CardSet card
) noexcept nogil:
    note(rows, cross3(flags(card & prospects.ready, card & prospects.near,
                            card & prospects.far, card & prospects.rich),
                      flag(card & tabled_on_turn(sight.table).cards), flag(card & sight.table.trumps)))


cdef inline void describe_cards(const Sight* sight, Decision* decision, CardSet legal) noexcept nogil:
    """`legal` is empty in the lanes that are not asked."""
    cdef bint follows = sight.table.clock.trick_size > 0
    cdef bint with_stock = has_stock(sight.rules) and sight.table.clock.step == STOCK_TRICK
    cdef int suit, head = 2 * (3 if with_stock else duty_class(sight.rules)) + follows
    cdef Rows rows = begin_decision(decision, CARD_HEADS + head * CARD_ROWS, legal)
    cdef Prospects prospects
    cdef Reading reading
    cdef SuitFacts suits
    cdef CardSet card, left = legal
    read_table(sight, &reading)
    note_position(&rows, sight, &reading)
    if follows:
        note_trick(&rows, sight, &reading)
    else:
        note_lead(&rows, sight, &reading)
    if with_stock:
        prospects = prospects_of(sight)
        note_stock(&rows, sight, &prospects)
    cdef int suit_row = turn_to_facts(
        decision, &rows, FACT_HEADS + facts_head(sight.rules, sight.table) * FACT_ROWS, FACT_ROWS)
    if follows and not with_stock:
        note_facts_to_follow(&rows, sight, &reading, &suits)
        note_details_to_follow(&rows, sight, &reading, &suits)
    elif not with_stock:
        note_facts_to_lead(&rows, sight, &reading, &suits)
        note_details_to_lead(&rows, sight, &reading, &suits)
    decision.common_count = rows.count
    cdef int fact_row = rows.next_row, option_row = 0
    for suit in range(4):
        decision.has_suit[suit] = legal & whole_suit(suit)
        if any_lane(decision.has_suit[suit]):
            rows = begin_suit(decision, suit_row, suit)
            note_suit(&rows, sight, &reading, whole_suit(suit))
            if not follows:
                note_suit_to_lead(&rows, sight, &reading, whole_suit(suit))
            option_row, rows.next_row = rows.next_row, fact_row
            if follows and not with_stock:
                note_suit_facts(&rows, &suits, suit, BY_SEAT + 1, 4)
            elif not with_stock:
                note_suit_facts(&rows, &suits, suit, SUIT_FACTS, 2)
    decision.suit_count, fact_row = rows.count, rows.next_row
    while any_lane(left):
        card = lowest(left)
        left ^= card
        decision.suit[decision.options] = card_number(card) & 3
        rows = begin_option(decision, option_row, card, card)
        note_card(&rows, sight, &reading, card)
        if with_stock:
            note_prospect(&rows, sight, &prospects, card)
        else:
            rows.next_row = fact_row
            note_card_details(&rows, sight, &reading, legal, card)
        end_option(decision, &rows)
