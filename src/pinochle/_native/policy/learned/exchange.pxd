# What the learned player notices when it passes or buries a card.

from ...cards.cards cimport Cards, add_cards, length, plus, size_among
from ...cards.cardset cimport (
    ACE, KING, QUEEN, TEN, CardSet, card_number, lowest, whole_rank, whole_suit,
)
from ...cards.word cimport Word, any_lane, count, equal, less, quotient, when
from ...rules.meld cimport meld_total
from ...rules.ruleset cimport MeldTable
from ...rules.steps cimport events_in
from ...rules.table cimport RETURNING
from ..player cimport Sight
from ..rule.exchange cimport meld_without, pinochle_cards, rule_give
from .facts cimport (
    BY_SEAT, OWN_CARDS, SuitFacts, facts_head, holding_fact, note_facts_to_lead, note_suit_facts, one_in_byte,
)
from .measures cimport (
    copies_feature, exchange_class, game_class, in_spreads, in_tricks, length_feature, rank_feature,
    trick_unit, worth_feature,
)
from .net cimport (
    EXCHANGE_HEADS, EXCHANGE_ROWS, FACT_HEADS, FACT_ROWS, PASSING_FACTS, Decision, Feature, Rows,
    begin_decision, begin_option, begin_suit, between, cross, cross3, cross4, end_option, flag, flags, note,
    one_of, turn_to_facts, upto,
)
from .reading cimport Reading, read_table


cdef inline Feature cards_due(const Sight* sight) noexcept nogil:
    return upto(events_in(sight.rules, sight.table.clock.step) - sight.table.clock.events - 1, 4)


cdef inline void note_hand(Rows* rows, const Sight* sight, Word meld) noexcept nogil:
    cdef CardSet trumps = sight.table.trumps
    note(rows, game_class(sight.rules))
    note(rows, cross3(cards_due(sight), exchange_class(sight.rules), flag(sight.rules.bury_unmelded)))
    note(rows, cross(length_feature(sight.rules, length(sight.hand, trumps, sight.rules.copies)),
                     upto(size_among(sight.hand, whole_rank(ACE)), 7)))
    note(rows, in_spreads(sight, sight.table.bid - meld, 2, -2, 13))


cdef inline void note_suit(Rows* rows, const Sight* sight, int number) noexcept nogil:
    cdef CardSet suit = whole_suit(number)
    cdef CardSet held = sight.hand.plane[0] & suit, given = sight.given.plane[0] & suit
    cdef Word size = length(sight.hand, suit, sight.rules.copies)
    cdef Feature is_trump = flag(sight.table.trumps & suit)
    note(rows, cross3(is_trump, upto(size - 1, 9), cards_due(sight)))
    note(rows, cross4(is_trump, copies_feature(sight.hand, suit & whole_rank(ACE)),
                      copies_feature(sight.hand, suit & whole_rank(TEN)), upto(size - 1, 5)))
    note(rows, cross3(is_trump, upto(count(given), 2), flags(
        held & whole_rank(KING), held & whole_rank(QUEEN),
        given & whole_rank(KING), given & whole_rank(QUEEN))))


cdef inline void note_card(Rows* rows, const Sight* sight, CardSet card) noexcept nogil:
    note(rows, cross4(rank_feature(card), flag(card & sight.table.trumps),
                      cross(flag(card & sight.hand.plane[1]), flag(card & ~sight.given.plane[0])),
                      worth_feature(sight.rules, card)))


cdef inline void note_meld(
    Rows* rows, const Sight* sight, CardSet card, Word lost, Word gained
) noexcept nogil:
    """With this card the hand has `lost` so much meld, and the cards passed have `gained` so much."""
    cdef CardSet trumps = sight.table.trumps, legs = pinochle_cards(sight), given = sight.given.plane[0]
    cdef CardSet other_leg = when(card & legs, legs & ~card), dealt = sight.hand.plane[0] | given
    cdef CardSet rank = (card | card >> 1 | card >> 2 | card >> 3) & 0x111111
    cdef CardSet run = sight.rules.melds.run_ranks & trumps
    cdef Feature is_new = flag(card & ~given)
    rank = (rank << 4) - rank
    note(rows, cross3(in_tricks(sight.rules, lost, 11), flag(card & trumps),
                      in_tricks(sight.rules, gained, 5)))
    note(rows, cross4(flags(other_leg, other_leg & trumps, card & trumps, card & sight.hand.plane[1]), is_new,
                      cross(copies_feature(sight.hand, other_leg), flag(given & other_leg)),
                      flag(cards_due(sight).index)))
    note(rows, cross4(rank_feature(card), upto(count(dealt & rank) - 1, 3), upto(count(given & rank), 3),
                      is_new))
    note(rows, cross4(flag(card & run & ~given), upto(count(dealt & run), 5), cards_due(sight),
                      flag(legs & trumps)))


cdef inline void note_custom(Rows* rows, const Sight* sight, CardSet card, CardSet customary) noexcept nogil:
    """Tell the net whether the rule player would pass this card, which is `customary`.

    Some passes pay only as a whole set, which training would seldom find by trying one card at a time.
    """
    cdef CardSet legs = pinochle_cards(sight), trumps = sight.table.trumps
    note(rows, cross(flag(card & customary), flags(
        card & legs, legs & trumps, card & trumps, legs & sight.given.plane[0])))


cdef inline void note_split(
    Rows* rows, const Sight* sight, const Cards* dealt, CardSet card, Word split, Word more_split
) noexcept nogil:
    """Meld that the pass has split so far, and after this card: the rest of the pass may join it again."""
    cdef CardSet legs = pinochle_cards(sight), other_leg = legs & ~card
    cdef Word whole = equal(dealt.plane[0] & legs, legs) & 1, step = 3 * trick_unit(sight.rules)
    cdef Word is_ahead = less(size_among(sight.given, other_leg), size_among(sight.given, card))
    whole += equal(dealt.plane[1] & legs, legs) & 1
    note(rows, cross3(between(quotient(split + step - 1, step), 0, 5),
                      between(quotient(more_split + step - 1, step), 0, 5), cards_due(sight)))
    note(rows, cross4(one_of(whole, 3), upto(size_among(sight.given, legs), 3),
                      one_of(when(card & legs, 1 + (is_ahead & 1)), 3),
                      cross(cards_due(sight), flag(legs & sight.table.trumps))))


cdef inline void describe_pass(const Sight* sight, Decision* decision, CardSet legal) noexcept nogil:
    """`legal` is empty in the lanes that are not asked."""
    cdef const MeldTable* melds = &sight.rules.melds
    cdef int suit, returns = sight.table.clock.step == RETURNING
    cdef Rows rows = begin_decision(decision, EXCHANGE_HEADS + returns * EXCHANGE_ROWS, legal)
    cdef Cards more, dealt = plus(sight.hand, sight.given)
    cdef CardSet card, customary = 0, trumps = sight.table.trumps
    cdef Word meld = meld_without(sight, 0), meld_given = meld_total(melds, sight.given, trumps)
    cdef Word split = meld_total(melds, &dealt, trumps) - meld - meld_given, lost, gained
    cdef SuitFacts suits
    if not returns:
        customary = rule_give(sight)
    note_hand(&rows, sight, meld)
    decision.common_count = rows.count
    cdef int suit_row = turn_to_facts(decision, &rows, PASSING_FACTS + returns * EXCHANGE_ROWS, EXCHANGE_ROWS)
    cdef int fact_row = rows.next_row, option_row = 0
    suits.fact[OWN_CARDS], suits.context = holding_fact(sight.hand), one_in_byte(trumps)
    for suit in range(4):
        decision.has_suit[suit] = legal & whole_suit(suit)
        rows = begin_suit(decision, suit_row, suit)
        note_suit(&rows, sight, suit)
        option_row, rows.next_row = rows.next_row, fact_row
        note_suit_facts(&rows, &suits, suit, 1, 2)
    decision.suit_count, fact_row = rows.count, rows.next_row
    while any_lane(legal):
        card, more = lowest(legal), sight.given[0]
        legal ^= card
        add_cards(&more, card)
        lost, gained = meld - meld_without(sight, card), meld_total(melds, &more, trumps) - meld_given
        decision.suit[decision.options] = card_number(card) & 3
        rows = begin_option(decision, option_row, card, card)
        note_card(&rows, sight, card)
        note_meld(&rows, sight, card, lost, gained)
        if not returns:
            note_custom(&rows, sight, card, customary)
        rows.next_row = fact_row
        note_split(&rows, sight, &dealt, card, split, split + lost - gained)
        end_option(decision, &rows)


cdef inline void describe_burial(const Sight* sight, Decision* decision, CardSet legal) noexcept nogil:
    """The meld has been shown, and the bidder is to lead next. So it reads the table as for a lead."""
    cdef Rows rows = begin_decision(decision, EXCHANGE_HEADS + 2 * EXCHANGE_ROWS, legal)
    cdef Reading reading
    cdef SuitFacts suits
    cdef CardSet card
    cdef int suit
    read_table(sight, &reading)
    note_hand(&rows, sight, meld_without(sight, 0))
    cdef int suit_row = turn_to_facts(
        decision, &rows, FACT_HEADS + facts_head(sight.rules, sight.table) * FACT_ROWS, FACT_ROWS)
    note_facts_to_lead(&rows, sight, &reading, &suits)
    decision.common_count = rows.count
    cdef int fact_row = rows.next_row, option_row = 0
    for suit in range(4):
        decision.has_suit[suit] = legal & whole_suit(suit)
        rows = begin_suit(decision, suit_row, suit)
        note_suit(&rows, sight, suit)
        option_row, rows.next_row = rows.next_row, fact_row
        note_suit_facts(&rows, &suits, suit, BY_SEAT, 2)
    decision.suit_count = rows.count
    while any_lane(legal):
        card = lowest(legal)
        legal ^= card
        decision.suit[decision.options] = card_number(card) & 3
        rows = begin_option(decision, option_row, card, card)
        note_card(&rows, sight, card)
        end_option(decision, &rows)
