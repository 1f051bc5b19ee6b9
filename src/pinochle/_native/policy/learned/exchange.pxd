# What the learned player notices when it passes or buries a card.

from ...cards.cards cimport Cards, add_cards, length, plus, size_among
from ...cards.cardset cimport (
    ACE, JACK, KING, QUEEN, TEN, CardSet, card_number, lowest, whole_rank, whole_suit,
)
from ...cards.word cimport Word, any_lane, count, when
from ...rules.meld cimport meld_total
from ...rules.steps cimport events_in
from ...rules.table cimport BURYING, GIVING, RETURNING
from ..player cimport Sight
from ..rule.exchange cimport meld_without, pinochle_cards, rule_give
from .measures cimport (
    copies_feature, exchange_class, game_class, in_spreads, in_tricks, length_feature, rank_feature,
    worth_feature,
)
from .net cimport (
    EXCHANGE_HEADS, EXCHANGE_ROWS, Choice, Feature, Rows, begin_choice, begin_option, begin_suit, cross,
    cross3, cross4, end_option, flag, flags, note, one_of, upto,
)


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


cdef inline void note_card(
    Rows* rows, const Sight* sight, CardSet card, Word meld, Word meld_given
) noexcept nogil:
    cdef CardSet trumps = sight.table.trumps, legs = pinochle_cards(sight), given = sight.given.plane[0]
    cdef CardSet other_leg = when(card & legs, legs & ~card), dealt = sight.hand.plane[0] | given
    cdef CardSet rank = (card | card >> 1 | card >> 2 | card >> 3) & 0x111111
    cdef CardSet run = sight.rules.melds.run_ranks & trumps
    cdef Feature is_trump = flag(card & trumps), is_new = flag(card & ~given)
    cdef Cards more = sight.given[0]
    rank = (rank << 4) - rank
    add_cards(&more, card)
    note(rows, cross4(rank_feature(card), is_trump, cross(flag(card & sight.hand.plane[1]), is_new),
                      worth_feature(sight.rules, card)))
    if sight.table.clock.step == BURYING:  # The meld has been scored.
        return
    note(rows, cross3(in_tricks(sight.rules, meld - meld_without(sight, card), 11), is_trump,
                      in_tricks(sight.rules, meld_total(&sight.rules.melds, &more, trumps) - meld_given, 5)))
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


cdef inline void describe_exchange(const Sight* sight, Choice* choice, CardSet legal) noexcept nogil:
    """`legal` is empty in the lanes that are not asked. At least one lane must be asked."""
    cdef int suit, step = sight.table.clock.step
    cdef int head = 0 if step == GIVING else 1 if step == RETURNING else 2
    cdef Rows rows = begin_choice(choice, EXCHANGE_HEADS + head * EXCHANGE_ROWS, legal)
    cdef Word meld = meld_without(sight, 0)
    cdef Word meld_given = meld_total(&sight.rules.melds, sight.given, sight.table.trumps)
    cdef CardSet card, customary = 0
    if step == GIVING:
        customary = rule_give(sight)
    note_hand(&rows, sight, meld)
    choice.common_count = rows.count
    cdef int first_row = rows.next_row
    for suit in range(4):
        choice.has_suit[suit] = legal & whole_suit(suit)
        rows = begin_suit(choice, first_row, suit)
        note_suit(&rows, sight, suit)
    choice.suit_count, first_row = rows.count, rows.next_row
    while any_lane(legal):
        card = lowest(legal)
        legal ^= card
        choice.suit[choice.options] = card_number(card) & 3
        rows = begin_option(choice, first_row, card, card)
        note_card(&rows, sight, card, meld, meld_given)
        if step == GIVING:
            note_custom(&rows, sight, card, customary)
        end_option(choice, &rows)
