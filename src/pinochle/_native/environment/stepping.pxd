# Tables at which agents act by number, and compiled players take the other seats.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..cards.cards cimport Cards
from ..cards.cardset cimport ALL_CARDS
from ..cards.word cimport prefetch
from ..policy.player cimport Lineup, Player, Sight, has_learned_player
from ..rules.deal cimport Deal, begin_deal, fold_event, write_announcement, write_move
from ..rules.dealing cimport Dealt, deal_numbered
from ..rules.events cimport RawEvent
from ..rules.legal cimport is_legal
from ..rules.ruleset cimport RuleSet
from ..rules.score cimport GAIN_UNIT, Outcome, gain_of, settle
from ..rules.sides cimport Seats, one_seat, only_seat
from ..rules.steps cimport is_announcement
from ..rules.table cimport AUCTION, CONCEDE, MELD, MISDEAL, NO_MOVE, OPENING, OVER, PASS, PLAY_ON, Seat, Table
from .fetching cimport fetch_history, fetch_play, fetch_row, fetch_turn
from .history cimport History, begin_history, remember
from .numbering cimport Numbering, move_of_id
from .observation cimport write_observation
from .offer cimport Offer, offer_to, write_legal


cdef enum:
    TABLES_AHEAD = 4  # how far ahead of the current table to prefetch
    ROWS_AHEAD = 2  # the same for the report's rows
    OFFERS_AHEAD = 16  # the same for offers, while the ids are checked
    STEP_COUNT = OVER + 1
    MOST_THROWN_IN = 100  # After so many misdeals in a row before an agent's turn, a claim becomes a pass.


# What all the tables share.
ctypedef struct Room:
    const RuleSet* rules
    uint64_t seed
    Seats agents
    const Lineup* lineup  # for the other seats, or NULL if there are none
    uint32_t (*choose)(const Sight* sight, const Player* player) noexcept nogil
    int observation_size
    uint8_t phase_of[STEP_COUNT]
    Numbering numbering


# One table. It holds no pointer, so it can be copied and saved as bytes.
ctypedef struct Episode:
    Deal deal
    Offer offer
    History history


# A step's arrays, each with a row for every table.
ctypedef struct Report:
    uint8_t* observation
    uint8_t* legal
    int8_t* seat
    uint8_t* done
    int32_t* points
    float* gain
    uint64_t* number


cdef inline const Cards* hand_on_turn(const Deal* deal) noexcept nogil:
    return &deal.seats[only_seat(deal.table.turn)].hand


cdef inline uint32_t compiled_move(const Room* room, const Deal* deal) noexcept nogil:
    cdef const Seat* seat = &deal.seats[only_seat(deal.table.turn)]
    cdef const Player* player = &room.lineup.players[0]
    cdef Sight sight = Sight(
        deal.luck, room.rules, room.lineup.experience, &deal.table, &seat.hand, &seat.given, &seat.secrets)
    while not player.seats & deal.table.turn:
        player += 1
    return room.choose(&sight, player)


cdef inline void advance(
    const Room* room, Episode* episode, uint32_t move, Seats agents, bint may_throw_in
) noexcept nogil:
    """Make the move, unless it is NO_MOVE, and go on until an agent is on turn or the deal is over."""
    cdef Deal* deal = &episode.deal
    cdef RawEvent event
    while deal.table.clock.step != OVER:
        if is_announcement(deal.table.clock.step):
            write_announcement(room.rules, deal, &event)
        elif deal.table.clock.step == OPENING and move != NO_MOVE and move & ALL_CARDS:
            event.value = PLAY_ON
        else:
            if move == NO_MOVE:
                if deal.table.turn & agents:
                    episode.offer = offer_to(room.rules, &room.numbering, &deal.table, hand_on_turn(deal))
                    return
                move = compiled_move(room, deal)
            write_move(room.rules, deal, &event, move if may_throw_in or move != MISDEAL else <uint32_t>PASS)
            move = NO_MOVE
        remember(room.rules, &room.numbering, &episode.history, &deal.table, &event)
        fold_event(room.rules, deal, &event)


cdef inline void set_table(
    const Room* room, Episode* episode, const Dealt* dealt, uint64_t number
) noexcept nogil:
    begin_deal(room.rules, &episode.deal, dealt, room.lineup != NULL and has_learned_player(room.lineup))
    begin_history(&episode.history, &episode.deal.table, number)


cdef inline void begin_episode(
    const Room* room, Episode* episode, uint64_t number, uint64_t stride
) noexcept nogil:
    """If the deal is thrown in before any agent has a turn, deal `number + stride` takes its place."""
    cdef Dealt dealt
    cdef int thrown_in = 0
    while True:
        deal_numbered(room.rules, room.seed, number, &dealt)
        set_table(room, episode, &dealt, number)
        advance(room, episode, NO_MOVE, room.agents, thrown_in < MOST_THROWN_IN)
        if episode.deal.table.turn:
            return
        number, thrown_in = number + stride, thrown_in + 1


cdef inline bint allows_id(const Room* room, const Episode* episode, uint32_t number) noexcept nogil:
    """Except for a meld, this reads only the offer, so that checking every table first costs little."""
    cdef const Deal* deal = &episode.deal
    cdef const Offer* offer = &episode.offer
    cdef uint32_t move = move_of_id(&room.numbering, offer.reading, number)
    if move == NO_MOVE:
        return False
    if move & MELD:
        return is_legal(room.rules, &deal.table, hand_on_turn(deal), move)
    if offer.reading == AUCTION and move < CONCEDE:
        return move == PASS or offer.first_bid <= number < offer.end_of_bids
    return offer.options & move != 0


cdef inline void report_score(
    const Room* room, const Episode* episode, const Report* report, size_t row
) noexcept nogil:
    cdef Outcome outcome
    cdef int seat, players = room.rules.players
    settle(room.rules, &episode.deal.table, &outcome)
    report.done[row] = True
    for seat in range(players):
        report.points[row * players + seat] = <int32_t>outcome.points[seat]
        report.gain[row * players + seat] = <float>(gain_of(room.rules, &outcome, seat) / <double>GAIN_UNIT)


cdef inline uint8_t* observe(
    const Room* room, const Episode* episode, int seat, uint8_t* observation, uint8_t* legal
) noexcept nogil:
    """Returns the end of the observation."""
    cdef const Table* table = &episode.deal.table
    cdef const Cards* hand = &episode.deal.seats[seat].hand
    memset(legal, 0, room.numbering.size)
    if table.turn & one_seat(seat):
        write_legal(room.rules, &room.numbering, table, hand, episode.offer, legal)
    return write_observation(observation, room.rules, table, &episode.history, seat, hand,
                             room.phase_of[<int>table.clock.step], room.numbering.bids)


cdef inline Py_ssize_t first_illegal(
    const Room* room, const Episode* episodes, Py_ssize_t count, const uint32_t* ids
) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(count):
        prefetch(&episodes[min(row + OFFERS_AHEAD, count - 1)].offer)
        if not allows_id(room, &episodes[row], ids[row]):
            return row
    return -1


cdef inline void step_all(
    const Room* room, Episode* episodes, Py_ssize_t count, const uint32_t* ids, const Report* report
) noexcept nogil:
    """The ids must be legal. If they are NULL, it only reports."""
    cdef Episode* episode
    cdef const Episode* coming
    cdef Py_ssize_t row, later_row
    cdef uint32_t move
    for row in range(count):
        episode, coming = &episodes[row], &episodes[min(row + TABLES_AHEAD, count - 1)]
        later_row = min(row + ROWS_AHEAD, count - 1)
        prefetch(&coming.offer)
        fetch_history(room.rules, &coming.history)
        fetch_row(report.observation, later_row, room.observation_size)
        if ids:
            move = move_of_id(&room.numbering, episode.offer.reading, ids[row])
            advance(room, episode, move, room.agents, True)
        if episode.deal.table.clock.step == OVER:
            report_score(room, episode, report, row)
            begin_episode(room, episode, episode.history.number + count, count)
        fetch_turn(room.rules, &coming.deal)
        fetch_play(room.rules, &coming.deal)
        report.seat[row], report.number[row] = only_seat(episode.deal.table.turn), episode.history.number
        observe(room, episode, report.seat[row], report.observation + row * room.observation_size,
                report.legal + row * room.numbering.size)
        fetch_row(report.legal, later_row, room.numbering.size)
