# A whole deal, with every seat's cards. Its referee turns moves into events and makes the announcements.
# It trusts the moves: see legal.pxd.

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from ..cards.cards cimport MAX_CARDS, MAX_COPIES, Cards, include_when, no_cards
from ..cards.cardset cimport CardSet, just
from ..cards.packed cimport cards_from_counts
from ..cards.word cimport LANES, MAX_LANES, Word, any_lane, first_lane, load, load_columns, when
from .dealing cimport ASIDE, Dealt
from .events cimport RawEvent, begin_table, fold_seat, fold_table, hands_changed
from .meld cimport laid_down, meld_total
from .ruleset cimport MAX_PLAYERS, RuleSet
from .sides cimport Seats, find_partner, one_seat, only_seat
from .steps cimport is_announcement
from .stock cimport cards_to_table, has_stock, tabled_on_turn
from .table cimport (
    DECLARING, DRAWING, FINDING_PARTNER, MELD, SHOWING_MELD, TAKING_WIDOW, Move, Seat, Secrets, Step,
    Table,
)


# Everything before `table.clock` must be a Word: `spread` in trials/playout.pxd relies on that.
ctypedef struct Deal:
    Seat seats[MAX_PLAYERS]
    Cards widow
    Word luck
    Table table
    unsigned char stock[MAX_CARDS]  # as it was dealt, from the top
    # For each seat, the cards of which it may hold more than it showed, since it overlooked them in its meld.
    # That happens only at a real table.
    uint32_t overlooked[MAX_PLAYERS]


cdef inline Cards pile_of(const RuleSet* rules, const Dealt* dealt, int pile) noexcept nogil:
    """One seat's cards, or those ASIDE. `dealt` has an entry for each lane."""
    cdef Word counts[4]
    load_columns(counts, <const uint32_t*>dealt + 4 * pile, sizeof(Dealt) // 4)
    return cards_from_counts(counts, rules.melds.halves)


cdef inline void take_cards(const RuleSet* rules, Deal* deal, const Dealt* dealt) noexcept nogil:
    """Give each lane the cards of its Dealt, at whatever point the deal is."""
    cdef uint32_t luck[MAX_LANES]
    cdef int seat, lane
    for seat in range(rules.players):
        deal.seats[seat].hand = pile_of(rules, dealt, seat)
    deal.widow = pile_of(rules, dealt, ASIDE)
    for lane in range(LANES):
        luck[lane] = dealt[lane].luck
    deal.luck = load(luck)
    if has_stock(rules):
        memcpy(deal.stock, dealt.stock, rules.stock)


cdef inline void begin_deal(
    const RuleSet* rules, Deal* deal, const Dealt* dealt, bint takes_notes
) noexcept nogil:
    """The first step may be an announcement, which is left for the caller to make."""
    cdef uint32_t dealers[MAX_LANES]
    cdef int seat, lane
    for lane in range(LANES):
        dealers[lane] = one_seat(dealt[lane].dealer)
    for seat in range(rules.players):
        deal.seats[seat].given, deal.seats[seat].secrets.sent = no_cards(), 0
        if takes_notes:
            deal.seats[seat].secrets.buried = no_cards()
    take_cards(rules, deal, dealt)
    begin_table(rules, &deal.table, load(dealers), takes_notes)


cdef inline Secrets secrets_of(const RuleSet* rules, const Deal* deal, Seats who) noexcept nogil:
    cdef Secrets secrets
    cdef int seat
    secrets.buried, secrets.sent = no_cards(), 0
    for seat in range(rules.players):
        if any_lane(who & one_seat(seat)):
            include_when(who & one_seat(seat), &secrets.buried, &deal.seats[seat].secrets.buried)
            secrets.sent |= when(who & one_seat(seat), deal.seats[seat].secrets.sent)
    return secrets


cdef inline const Seat* seat_of(const RuleSet* rules, const Deal* deal, Seats who, Seat* room) noexcept nogil:
    """The cards of the seat `who`. In lanes that seat varies, so its cards are gathered into `room`."""
    if LANES == 1 and first_lane(who):
        return &deal.seats[only_seat(who)]
    cdef Cards hand = no_cards(), given = no_cards()
    cdef int seat
    for seat in range(rules.players):
        if any_lane(who & one_seat(seat)):
            include_when(who & one_seat(seat), &hand, &deal.seats[seat].hand)
            if rules.passing:
                include_when(who & one_seat(seat), &given, &deal.seats[seat].given)
    room.hand, room.given = hand, given
    if deal.table.clock.takes_notes:
        room.secrets = secrets_of(rules, deal, who)
    return room


cdef inline Cards counted_cards(const Deal* deal, int seat, const Cards* hand) noexcept nogil:
    """The hand as its owner saw it when melding. It must hold the cards that the seat showed."""
    cdef Cards counted
    cdef int k
    for k in range(MAX_COPIES):
        counted.plane[k] = hand.plane[k] & ~deal.overlooked[seat] | deal.table.shown[seat].plane[k]
    return counted


cdef inline void fold_event(const RuleSet* rules, Deal* deal, const RawEvent* event) noexcept nogil:
    cdef Seats holders = hands_changed(&deal.table)
    cdef int seat
    if LANES == 1 and first_lane(holders) and first_lane(holders ^ deal.table.turn) == 0:
        fold_seat(rules, &deal.table, holders, &deal.seats[only_seat(holders)], event)
    elif any_lane(holders):
        for seat in range(rules.players):
            if any_lane(holders & one_seat(seat)):
                fold_seat(rules, &deal.table, one_seat(seat), &deal.seats[seat], event)
    fold_table(rules, &deal.table, event)


cdef inline void write_move(
    const RuleSet* rules, const Deal* deal, RawEvent* event, Move move
) noexcept nogil:
    cdef const Table* table = &deal.table
    event.value = move
    if has_stock(rules) and table.clock.step == DECLARING and first_lane(move) & MELD:
        event.cards = cards_to_table(
            rules, tabled_on_turn(table), &deal.seats[only_seat(table.turn)].hand, first_lane(move)
        )


cdef inline void write_announcement(const RuleSet* rules, const Deal* deal, RawEvent* event) noexcept nogil:
    cdef const Table* table = &deal.table
    cdef Step step = table.clock.step
    cdef CardSet dealt[MAX_PLAYERS]
    cdef int seat
    event.value = 0
    if step == TAKING_WIDOW:
        event.cards = deal.widow
    elif step == FINDING_PARTNER:
        for seat in range(rules.players):
            dealt[seat] = deal.seats[seat].hand.plane[0]
        event.value = find_partner(rules, dealt, table.bidder, table.trumps, table.called)
    elif step == SHOWING_MELD:
        event.value = meld_total(&rules.melds, &deal.seats[table.clock.events].hand, table.trumps)
        if LANES == 1 or table.clock.takes_notes or rules.bury_unmelded:
            event.cards = laid_down(&rules.melds, &deal.seats[table.clock.events].hand, table.trumps)
        else:  # No rule and no player in this run reads the shown cards.
            event.cards = no_cards()
    elif has_stock(rules):
        if step != DRAWING:
            event.value = just(deal.stock[rules.stock - 1])
        elif table.stock.size > 1:
            event.value = just(deal.stock[rules.stock - table.stock.size])
        else:
            event.value = table.stock.turned


cdef inline void announce(const RuleSet* rules, Deal* deal) noexcept nogil:
    """Make announcements until a seat is to move or the deal is over."""
    cdef RawEvent event
    while is_announcement(deal.table.clock.step):
        write_announcement(rules, deal, &event)
        fold_event(rules, deal, &event)


cdef inline void make_move(const RuleSet* rules, Deal* deal, Move move) noexcept nogil:
    cdef RawEvent event
    write_move(rules, deal, &event, move)
    fold_event(rules, deal, &event)
    announce(rules, deal)
