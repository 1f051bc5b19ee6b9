# Melding during the play, in the game with a stock. That game runs one deal at a time.
#
# A meld is named by its row, its suit and how many are made at once. Its *class* is 0 for runs and
# marriages, 1 for pinochles and 2 for arounds. A copy of a card that is *tabled*, or laid face up, remembers
# the last meld that it served in each class, without the suit.

from libc.stdint cimport uint32_t
from libc.string cimport memmove, memset

from ..cards.cards cimport MAX_COPIES, Cards, add_card, copies_of, no_cards
from ..cards.cardset cimport KINDS, card_in_hand_order, just
from ..cards.word cimport LANES, first_lane, lowest_bit, unless, when
from .meld cimport cards_of_meld
from .ruleset cimport (
    ACES, BY_DIFFERENCE, DIX, JACKS, MARRIAGE, NO_UPGRADE, PINOCHLE, ROYAL_MARRIAGE, RUN, SINGLE_MELDS,
    RuleSet, SingleMelds,
)
from .sides cimport only_seat
from .table cimport MELD, Table, Tabled


cdef enum:
    MOST_MELDS = SINGLE_MELDS * MAX_COPIES

cdef enum Obstacle:
    NO_OBSTACLE, ALREADY_MELDED, NOT_IN_TABLE, NOT_HELD, ALREADY_SERVED, ALL_TABLED


cdef inline bint has_stock(const RuleSet* rules) noexcept nogil:
    """Always false in lanes, which lets the compiler drop this game from them."""
    return LANES == 1 and rules.stock


cdef inline int trump_suit(const Table* table) noexcept nogil:
    return lowest_bit(first_lane(table.trumps))


cdef inline uint32_t meld_move(int row, int suit, int count) noexcept nogil:
    return MELD | suit << 8 | row << 3 | count


cdef inline int row_of(uint32_t meld) noexcept nogil:
    return meld >> 3 & 15


cdef inline int count_of(uint32_t meld) noexcept nogil:
    return meld & 7


cdef inline int class_of(uint32_t meld) noexcept nogil:
    return (row_of(meld) >= PINOCHLE) + (row_of(meld) >= ACES)


cdef inline uint32_t cards_in_meld(const RuleSet* rules, uint32_t meld) noexcept nogil:
    return cards_of_meld(&rules.melds, row_of(meld), meld >> 8 & 3)


cdef inline int value_of_meld(const RuleSet* rules, uint32_t meld) noexcept nogil:
    return rules.melds.points[row_of(meld)][count_of(meld)]


cdef inline bint is_in_table(const RuleSet* rules, uint32_t meld) noexcept nogil:
    """Whether it scores at all, and for a multiple, more than its singles would."""
    cdef int count = count_of(meld)
    return value_of_meld(rules, meld) > (count * rules.melds.points[row_of(meld)][1] if count > 1 else 0)


cdef inline void prepare_singles(RuleSet* rules) noexcept nogil:
    """List the single melds under each trump.

    Adding 1 to such a move gives the next multiple of that meld.
    """
    cdef SingleMelds* singles
    cdef int trump, index
    for trump in range(4):
        singles = &rules.singles[trump]
        singles.in_doubles = 0
        singles.move[0] = meld_move(RUN, trump, 1)
        for index in range(4):
            singles.move[1 + index] = meld_move(ROYAL_MARRIAGE if index == trump else MARRIAGE, index, 1)
        for index in range(PINOCHLE, JACKS + 1):
            singles.move[5 + index - PINOCHLE] = meld_move(index, 0, 1)
        for index in range(SINGLE_MELDS):
            if singles.move[index]:
                singles.cards[index] = cards_in_meld(rules, singles.move[index])
                singles.points[index] = value_of_meld(rules, singles.move[index])
                if is_in_table(rules, singles.move[index] + 1):
                    singles.in_doubles |= singles.cards[index]


cdef inline bint is_free(const RuleSet* rules, uint32_t served, uint32_t meld) noexcept nogil:
    """Whether a tabled copy may serve in `meld`. `served` is its last meld of that class, or 0."""
    if not served:
        return True
    if rules.upgrade == NO_UPGRADE:
        return False
    if row_of(served) == row_of(meld):
        return count_of(served) < count_of(meld)
    return row_of(meld) == RUN


cdef inline int free_copies(
    const RuleSet* rules, const Tabled* tabled, int card, uint32_t meld
) noexcept nogil:
    cdef int copy, free = 0
    for copy in range(tabled.copies[card]):
        free += is_free(rules, tabled.served[card][copy][class_of(meld)], meld)
    return free


cdef inline int concealed_copies(const Tabled* tabled, const Cards* hand, int card) noexcept nogil:
    return copies_of(hand, card) - tabled.copies[card]


cdef inline uint32_t maybe_concealed(const Tabled* tabled, const Cards* hand) noexcept nogil:
    """The cards that may have a concealed copy.

    It errs only by including a card with two copies on the table.
    """
    return first_lane(hand.plane[0]) & ~tabled.cards | first_lane(hand.plane[1])


cdef inline const Tabled* tabled_on_turn(const Table* table) noexcept nogil:
    return &table.stock.tabled[only_seat(table.turn)]


cdef inline Obstacle obstacle_among(
    const RuleSet* rules, const Tabled* tabled, const Cards* hand, uint32_t meld
) noexcept nogil:
    """What keeps a seat with these cards from making the meld, on a turn in which it has not yet melded."""
    cdef uint32_t cards = cards_in_meld(rules, meld)
    cdef int card, count = count_of(meld), concealed = 0, hidden
    if not is_in_table(rules, meld):
        return NOT_IN_TABLE
    if cards & ~first_lane(hand.plane[count - 1]):
        return NOT_HELD
    cdef bint all_free = True
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        hidden = concealed_copies(tabled, hand, card)
        concealed += hidden
        all_free &= free_copies(rules, tabled, card, meld) + hidden >= count
    return ALL_TABLED if not concealed else NO_OBSTACLE if all_free else ALREADY_SERVED


cdef inline Obstacle obstacle_to(
    const RuleSet* rules, const Table* table, const Cards* hand, uint32_t meld
) noexcept nogil:
    if table.stock.has_melded:
        return ALREADY_MELDED
    return obstacle_among(rules, tabled_on_turn(table), hand, meld)


cdef inline int list_melds(
    const RuleSet* rules, const Table* table, const Cards* hand, uint32_t* melds
) noexcept nogil:
    """Write out the melds that the seat on turn may make, and return their number."""
    if table.stock.has_melded:
        return 0
    cdef const SingleMelds* singles = &rules.singles[trump_suit(table)]
    cdef uint32_t cards, held = 0, concealed = maybe_concealed(tabled_on_turn(table), hand)
    cdef int index, more, found = 0
    for index in range(SINGLE_MELDS):  # Few are held, so they are picked out first, without a jump.
        cards = singles.cards[index]
        held |= first_lane(unless(cards & ~hand.plane[0], when(cards & concealed, just(index))))
    while held:
        index, held = lowest_bit(held), held & (held - 1)
        for more in range(rules.copies):
            if singles.cards[index] & ~first_lane(hand.plane[more]):
                break
            melds[found] = singles.move[index] + more
            found += obstacle_to(rules, table, hand, melds[found]) == NO_OBSTACLE
    return found


cdef inline int dix_card(const RuleSet* rules, const Table* table) noexcept nogil:
    return lowest_bit(cards_of_meld(&rules.melds, DIX, trump_suit(table)))


cdef inline bint has_dix(const RuleSet* rules, const Table* table, const Cards* hand) noexcept nogil:
    cdef int card = dix_card(rules, table), tabled = tabled_on_turn(table).copies[card]
    return tabled < MAX_COPIES and first_lane(hand.plane[tabled]) >> card & 1


cdef inline Cards cards_lacking(const RuleSet* rules, const Tabled* tabled, uint32_t meld) noexcept nogil:
    """The cards that the meld needs beyond the tabled copies that are free for it."""
    cdef Cards lacking = no_cards()
    cdef uint32_t cards = cards_in_meld(rules, meld)
    while cards:
        for _ in range(count_of(meld) - free_copies(rules, tabled, lowest_bit(cards), meld)):
            add_card(&lacking, lowest_bit(cards))
        cards &= cards - 1
    return lacking


cdef inline Cards cards_to_table(
    const RuleSet* rules, const Tabled* tabled, const Cards* hand, uint32_t meld
) noexcept nogil:
    """The concealed cards that a legal meld lays down.

    Every meld needs one. So if the tabled cards would suffice, it takes the first of its cards, in the
    order of a written hand, of which the seat has a concealed copy.
    """
    cdef Cards cards = cards_lacking(rules, tabled, meld)
    cdef int place, card
    for place in range(0 if first_lane(cards.plane[0]) else KINDS):
        card = card_in_hand_order(place)
        if cards_in_meld(rules, meld) & just(card) and concealed_copies(tabled, hand, card):
            add_card(&cards, card)
            break
    return cards


cdef inline int next_copy(
    const RuleSet* rules, const Tabled* tabled, int card, int copies, uint32_t meld
) noexcept nogil:
    """Which tabled copy to use: of the first `copies`, the earliest that has served in the most classes.

    Unless `meld` is 0, only copies that are free for it count.
    """
    cdef const unsigned char* served
    cdef int copy, classes, best = 0, most = -1
    for copy in range(copies):
        served = tabled.served[card][copy]
        classes = (served[0] != 0) + (served[1] != 0) + (served[2] != 0)
        if classes > most and (not meld or is_free(rules, served[class_of(meld)], meld)):
            best, most = copy, classes
    return best


cdef inline void table_card(Tabled* tabled, int card) noexcept nogil:
    memset(tabled.served[card][tabled.copies[card]], 0, 3)
    tabled.copies[card] += 1
    tabled.known[card] = max(tabled.known[card], tabled.copies[card])
    tabled.cards |= just(card)


cdef inline void lift_card(const RuleSet* rules, Tabled* tabled, int card) noexcept nogil:
    """A tabled copy is played before a concealed one."""
    tabled.known[card] -= tabled.known[card] > 0
    if not tabled.cards & just(card):
        return
    cdef int index, copy = next_copy(rules, tabled, card, tabled.copies[card], 0)
    tabled.copies[card] -= 1
    if tabled.copies[card]:
        memmove(tabled.served[card][copy], tabled.served[card][copy] + 3, 3 * (tabled.copies[card] - copy))
        return
    tabled.cards ^= just(card)
    for index in range(3):
        tabled.in_class[index] &= tabled.cards


cdef inline int table_meld(
    const RuleSet* rules, Tabled* tabled, uint32_t meld, const Cards* new
) noexcept nogil:
    """Make the meld from the `new` cards and tabled ones. Returns its points."""
    cdef uint32_t cards = cards_in_meld(rules, meld)
    cdef unsigned char* served
    cdef int card, copy, lesser = 0
    tabled.in_class[class_of(meld)] |= cards
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        for _ in range(count_of(meld) - copies_of(new, card)):
            copy = next_copy(rules, tabled, card, tabled.copies[card], meld)
            served = &tabled.served[card][copy][class_of(meld)]
            lesser = max(lesser, value_of_meld(rules, served[0]))
            served[0] = <unsigned char>meld
        for _ in range(copies_of(new, card)):
            table_card(tabled, card)
            tabled.served[card][tabled.copies[card] - 1][class_of(meld)] = <unsigned char>meld
    return max(value_of_meld(rules, meld) - (lesser if rules.upgrade == BY_DIFFERENCE else 0), 0)
