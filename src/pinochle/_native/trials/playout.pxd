# Plays deals to their end among compiled players, a deal in each lane.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from ..cards.cards cimport MAX_COPIES, Cards, only_when, remove_cards
from ..cards.cardset cimport CardSet
from ..cards.packed cimport count_by_suit
from ..cards.word cimport LANES, Word, any_lane, choose, equal, less, same, store_columns, unless, when
from ..policy.player cimport Lineup, Player, Sight, has_learned_player, show_seat
from ..policy.rule.bidding cimport Limit
from ..policy.turns cimport Assessment, assess, choose_bid, choose_card, choose_move, choose_other_move
from ..rules.auction cimport least_bid_from
from ..rules.deal cimport Deal, announce, begin_deal, make_move, seat_of, secrets_of, take_cards
from ..rules.dealing cimport Dealt, deal_numbered
from ..rules.events cimport hear_bid, play_card
from ..rules.legal cimport nameable_suits
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.score cimport OUTCOME_WORDS, Outcome, settle
from ..rules.sides cimport Seats, has_partnerships, one_seat, only_seat, seat_number, team_of
from ..rules.steps cimport count_events
from ..rules.stock cimport has_stock
from ..rules.table cimport (
    AUCTION, CONCEDE, NAMING, OPENING, OVER, PLAY_ON, STOCK_TRICK, TRICKS, Clock, Move, Seat, Secrets, Stock,
    Table,
)
from .kernels cimport RAISE_BITS, Job, Plan


cdef inline void spread(const RuleSet* rules, Deal* deal, const void* single) noexcept nogil:
    """Put the same deal in every lane."""
    cdef size_t index, words = (<char*>&deal.table.clock - <char*>deal) // sizeof(Word)
    cdef const char* rest = <const char*>single + 4 * words
    for index in range(words):
        (<Word*><char*>deal)[index] = (<const uint32_t*>single)[index]
    memcpy(&deal.table.clock, rest, sizeof(Clock))
    memcpy(&deal.table.stock, rest + sizeof(Clock), sizeof(Stock) if has_stock(rules) else sizeof(int))


cdef inline void set_up(const Job* job, Deal* deal, const Dealt* dealt) noexcept nogil:
    cdef bint takes_notes = has_learned_player(job.lineup)
    cdef int seat
    if job.start == NULL:
        begin_deal(job.rules, deal, dealt, takes_notes)
    else:
        spread(job.rules, deal, job.start)
        take_cards(job.rules, deal, dealt)
        if takes_notes and any_lane(deal.table.saw_widow):  # From then on, the cards aside are buried.
            for seat in range(job.rules.players):
                deal.seats[seat].secrets.buried = only_when(deal.table.bidder & one_seat(seat), &deal.widow)
    deal.table.clock.takes_notes = takes_notes
    announce(job.rules, deal)


cdef inline void begin_sight(Sight* sight, const Job* job, const Deal* deal) noexcept nogil:
    sight.rules, sight.experience = job.rules, job.lineup.experience
    sight.table, sight.luck = &deal.table, deal.luck
    sight.hand = sight.given = NULL
    sight.secrets = NULL


cdef inline void assessment_on_turn(
    const RuleSet* rules, const Table* table, const Assessment* by_seat, Assessment* out
) noexcept nogil:
    cdef int words = (sizeof(Assessment) if table.clock.takes_notes else sizeof(Limit)) // sizeof(Word)
    cdef int seat, index
    cdef Word on_turn[MAX_PLAYERS]
    cdef Word found
    for seat in range(rules.players):
        on_turn[seat] = equal(table.turn, one_seat(seat))
    if not (table.clock.takes_notes or has_partnerships(rules) or rules.misdeal_nines):
        words, out.limit.misdeal = 1, 0  # Only the limit's bid is read.
    for index in range(words):
        found = 0
        for seat in range(rules.players):
            found |= on_turn[seat] & (<const Word*><const char*>&by_seat[seat])[index]
        (<Word*><char*>out)[index] = found


cdef inline Move planned_bid(
    const RuleSet* rules, const Table* table, const Plan* plan, Move own_choice
) noexcept nogil:
    """Whether to outbid a partner is left to the player. Raises grow with the bid, to keep auctions short."""
    cdef Word bid = least_bid_from(rules, table, table.bid + (table.bid >> RAISE_BITS))
    bid = choose(table.bidder & team_of(rules, table.turn), own_choice, bid)
    return unless(less(plan.limit, bid), bid)


cdef inline void hold_auction(const Job* job, Deal* deal, const Plan* plan) noexcept nogil:
    """Runs until the auction is over in every lane."""
    cdef const Player* player
    cdef Assessment by_seat[MAX_PLAYERS]
    cdef Assessment own
    cdef Sight sight
    cdef Seats deciding
    cdef Move move
    cdef int seat, index
    begin_sight(&sight, job, deal)
    for seat in range(job.rules.players):
        assess(
            job.rules, sight.experience, &deal.seats[seat].hand, deal.table.clock.takes_notes, &by_seat[seat]
        )
    while deal.table.clock.step == AUCTION:
        assessment_on_turn(job.rules, &deal.table, by_seat, &own)
        move = 0
        for index in range(job.lineup.size):
            player = &job.lineup.players[index]
            deciding = deal.table.turn & player.seats
            if any_lane(deciding):
                move |= when(deciding, choose_bid(&sight, player, &own, deciding))
        if plan != NULL and plan.seat:
            move = choose(deal.table.turn & plan.seat, planned_bid(job.rules, &deal.table, plan, move), move)
        hear_bid(job.rules, &deal.table, move)
        count_events(job.rules, &deal.table, 1)
    announce(job.rules, deal)


cdef inline CardSet card_on_turn(const Lineup* lineup, const Sight* sight) noexcept nogil:
    cdef CardSet card = 0
    cdef Seats deciding
    cdef int index
    for index in range(lineup.size):
        deciding = sight.table.turn & lineup.players[index].seats
        if lineup.size == 1 or any_lane(deciding):
            card |= when(deciding, choose_card(sight, &lineup.players[index], deciding))
    return card


cdef inline void take_turn(const Job* job, Deal* deal, const Plan* plan) noexcept nogil:
    """Make one move that is neither a bid nor a card played."""
    cdef Seat room
    cdef const Seat* seat = seat_of(job.rules, deal, deal.table.turn, &room)
    cdef Sight sight
    cdef Seats deciding
    cdef Move move = PLAY_ON, trump
    cdef int index
    begin_sight(&sight, job, deal)
    show_seat(&sight, seat)
    if not (job.lineup.plays_on and deal.table.clock.step == OPENING):
        for index in range(job.lineup.size):
            deciding = deal.table.turn & job.lineup.players[index].seats
            if any_lane(deciding):
                move |= when(deciding, choose_other_move(&sight, &job.lineup.players[index], deciding))
    if plan != NULL and plan.trump and deal.table.clock.step == NAMING:
        trump = nameable_suits(job.rules, sight.hand) & plan.trump
        move = choose(deal.table.turn & plan.seat, choose(trump, trump, same(CONCEDE)), move)
    make_move(job.rules, deal, move)


cdef inline void play_stock_trick(const Job* job, Deal* deal) noexcept nogil:
    cdef Cards* hand
    cdef CardSet card
    cdef Sight sight
    begin_sight(&sight, job, deal)
    while deal.table.clock.step == STOCK_TRICK:
        show_seat(&sight, &deal.seats[only_seat(deal.table.turn)])
        hand = &deal.seats[only_seat(deal.table.turn)].hand
        card = card_on_turn(job.lineup, &sight)
        remove_cards(hand, card, job.rules.copies)
        play_card(job.rules, &deal.table, card)
        count_events(job.rules, &deal.table, 1)


cdef inline void rotate_plane(Cards* hands, int players, int k, Word places) noexcept nogil:
    cdef Word now[2 * MAX_PLAYERS]
    cdef int seat, bit
    for seat in range(players):
        now[seat] = hands[seat].plane[k]
    for bit in range(3):
        if 1 << bit < players:
            for seat in range(1 << bit):
                now[players + seat] = now[seat]
            for seat in range(players):
                now[seat] = choose(places & 1 << bit, now[seat + (1 << bit)], now[seat])
    for seat in range(players):
        hands[seat].plane[k] = now[seat]


cdef inline int rotate_hands(Cards* hands, int players, int planes, Word places) noexcept nogil:
    """In each lane, move the hands so many places toward the front. Returns the planes still in use."""
    cdef CardSet most_held = 0
    cdef int k, seat
    for k in range(planes):
        rotate_plane(hands, players, k, places)
    for seat in range(players):
        most_held |= hands[seat].plane[planes - 1]
    return max(planes - (not any_lane(most_held)), 1)


cdef inline int bring_to_front(const RuleSet* rules, Cards* hands, int planes, Word places) noexcept nogil:
    # With a constant number of players the hands stay in registers.
    if rules.players == 4:
        return rotate_hands(hands, 4, planes, places)
    if rules.players == 5:
        return rotate_hands(hands, 5, planes, places)
    return rotate_hands(hands, rules.players, planes, places)


cdef inline void play_tricks(const Job* job, Deal* deal) noexcept nogil:
    """The hands are kept in playing order, so the one on turn is in the same place in every lane."""
    cdef const RuleSet* rules = job.rules
    cdef Table* table = &deal.table
    cdef Cards hands[MAX_PLAYERS]
    cdef Cards* hand
    cdef Word front = 0, places
    cdef CardSet card
    cdef Sight sight
    cdef Secrets bidders, own
    cdef int seat, first, planes = rules.copies
    begin_sight(&sight, job, deal)
    sight.secrets = &own
    own = bidders = secrets_of(rules, deal, when(table.clock.takes_notes, table.bidder))
    cdef CardSet partner_sent = 0
    if table.clock.takes_notes and rules.passing:
        partner_sent = secrets_of(rules, deal, table.partner).sent
    for seat in range(rules.players):
        hands[seat] = deal.seats[seat].hand
    while table.clock.step == TRICKS:
        places = seat_number(table.leader) - front
        front += places
        planes = bring_to_front(rules, hands, planes, places + (less(places, 0) & rules.players))
        first = table.clock.trick_size
        for seat in range(first, rules.players):
            sight.hand = hand = &hands[seat]
            if table.clock.takes_notes and rules.widow:
                own.buried = only_when(table.turn & table.bidder, &bidders.buried)
            if table.clock.takes_notes and rules.passing:
                own.sent = when(table.turn & table.bidder, bidders.sent)
                own.sent |= when(table.turn & table.partner, partner_sent)
            card = card_on_turn(job.lineup, &sight) if table.clock.tricks_left > 1 else hand.plane[0]
            remove_cards(hand, card, planes)
            play_card(rules, table, card)
        count_events(rules, table, rules.players - first)


cdef inline void copy_hands(const RuleSet* rules, const Deal* deal, Dealt* dealt) noexcept nogil:
    cdef Word counts[4]
    cdef int seat
    for seat in range(rules.players):
        count_by_suit(counts, &deal.seats[seat].hand)
        store_columns(<uint32_t*>dealt + 4 * seat, sizeof(Dealt) // 4, counts)


cdef inline void play_to_end(const Job* job, Deal* deal, const Plan* plan, Dealt* at_lead) noexcept nogil:
    cdef int planned = 0
    while deal.table.clock.step != OVER:
        if plan != NULL and planned < plan.size and plan.steps[planned] == deal.table.clock.step:
            make_move(job.rules, deal, plan.moves[planned])
            planned += 1
        elif deal.table.clock.step == AUCTION:
            hold_auction(job, deal, plan)
        elif deal.table.clock.step == TRICKS:
            if at_lead != NULL:
                copy_hands(job.rules, deal, at_lead)
            play_tricks(job, deal)
        elif has_stock(job.rules) and deal.table.clock.step == STOCK_TRICK:
            play_stock_trick(job, deal)
        else:
            take_turn(job, deal, plan)


cdef inline void play_deals(
    const Job* job, const Dealt* dealt, const Plan* plan, void* outcomes, Dealt* at_lead
) noexcept nogil:
    cdef Deal deal
    cdef Outcome outcome
    cdef int word
    set_up(job, &deal, dealt)
    play_to_end(job, &deal, plan, at_lead)
    settle(job.rules, &deal.table, &outcome)
    for word in range(0, OUTCOME_WORDS, 4):
        store_columns(<uint32_t*>outcomes + word, OUTCOME_WORDS, <Word*><char*>&outcome + word)


cdef inline void play_numbered(const Job* job, uint64_t seed, uint64_t first, void* outcomes) noexcept nogil:
    cdef Dealt dealt[LANES]
    cdef int lane
    for lane in range(LANES):
        deal_numbered(job.rules, seed, first + lane, &dealt[lane])
    play_deals(job, dealt, NULL, outcomes, NULL)
