# The loops behind `simulate`, `batch.play` and `compare`. Each has a twin for one deal that was played in
# Python, which keeps the same figures by the same code.
#
# A compiled player is given as None for a rule player, or as the seed of a random one.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from pinochle._native.rules.bits cimport MAX_PLAYERS, NONE
from pinochle._native.rules.book cimport Book
from pinochle._native.rules.state cimport Seats, State, Table, seat_bit
from pinochle._native.runs.numbered cimport (
    BIDS_CONCEDED, BIDS_MADE, BIDS_SET, PASSED_OUT, ROLES, SEAT_MELD, SEAT_POINTS, SEAT_TRICKS, Entrant,
    count_deal, duplicate_gain, gains_added, is_passed_out, play_numbered, rotations, seats_in_rotation,
)


cdef Entrant entrant_of(player) except *:
    return Entrant(player is not None, player or 0)


cdef int read_entrants(Entrant* entrants, const Book* book, players) except -1:
    cdef int seat
    for seat in range(book.players):
        entrants[seat] = entrant_of(players[seat])
    return 0


def count_deals(rules, players, uint64_t seed, uint64_t first, uint64_t count):
    cdef RuleBook compiled = book_for(rules)
    cdef const Book* book = practised(compiled)
    cdef Entrant entrants[MAX_PLAYERS]
    cdef Counts counts = Counts()
    cdef State state
    cdef uint64_t number
    read_entrants(entrants, book, players)
    with nogil:
        for number in range(first, first + count):
            play_numbered(book, &state, entrants, seed, number)
            count_deal(&counts.counter, book, &state.table)
    return counts.complete()


def count_played(Position deal not None):
    cdef Counts counts = Counts()
    count_deal(&counts.counter, &deal.compiled.book, &deal.state.table)
    return counts.complete()


def deal_figures(Counts counts not None):
    """{figure: times} by topic: a name, or (name, seat, role). The fourth role is that of a redeal."""
    cdef dict topics = counts.by_topic()
    names = {BIDS_MADE: "made", BIDS_SET: "set", BIDS_CONCEDED: "conceded", PASSED_OUT: "passed_out"}
    for first, name in ((SEAT_MELD, "meld"), (SEAT_TRICKS, "trick_points"), (SEAT_POINTS, "points")):
        for place in range(ROLES * MAX_PLAYERS):
            names[first + place] = name, place // ROLES, place % ROLES
    return {name: topics.get(topic, {}) for topic, name in names.items()}


def row_fields(rules):
    """The NumPy fields that `write_row` fills, without padding."""
    seats = (book_for(rules).book.players,)
    return [
        ("points", "i4", seats), ("meld", "i4", seats), ("trick_points", "i4", seats), ("bid", "i4"),
        ("bidder", "i1"), ("partner", "i1"), ("trump", "i1"), ("dealer", "i1"),
        ("made", "?"), ("conceded", "?"), ("passed_out", "?"), ("bidding_side", "?", seats),
    ]


cdef inline Py_ssize_t row_bytes(const Book* book) noexcept nogil:
    return 13 * book.players + 11


cdef void write_row(signed char* row, const Book* book, const Table* table) noexcept nogil:
    cdef int seat, size = 4 * book.players, bid = NONE if table.bidder == NONE else table.bid
    memcpy(row, table.points, size)
    memcpy(row + size, table.meld, size)
    memcpy(row + 2 * size, table.taken, size)
    memcpy(row + 3 * size, &bid, 4)
    row += 3 * size + 4
    row[0], row[1], row[2], row[3] = table.bidder, table.partner, table.trump, table.dealer
    row[4], row[5], row[6] = table.made != 0, table.conceded != 0, is_passed_out(book, table)
    for seat in range(book.players):
        row[7 + seat] = table.bidding_side >> seat & 1


def play_rows(rules, players, uint64_t seed, uint64_t first, out):
    cdef RuleBook compiled = book_for(rules)
    cdef const Book* book = practised(compiled)
    cdef Rows target = rows_of(out, row_bytes(book), -1, True)
    cdef Entrant entrants[MAX_PLAYERS]
    cdef State state
    cdef Py_ssize_t row
    read_entrants(entrants, book, players)
    with nogil:
        for row in range(target.count):
            play_numbered(book, &state, entrants, seed, first + row)
            write_row(<signed char*>target.data + row * row_bytes(book), book, &state.table)


def played_row(Position deal not None, out):
    cdef Rows target = rows_of(out, row_bytes(&deal.compiled.book), 1, True)
    write_row(<signed char*>target.data, &deal.compiled.book, &deal.state.table)


def duplicate_gains(rules, player, other, uint64_t seed, uint64_t first, out):
    cdef RuleBook compiled = book_for(rules)
    cdef const Book* book = practised(compiled)
    cdef Entrant ours = entrant_of(player), theirs = entrant_of(other)
    cdef Rows target = rows_of(out, sizeof(int64_t), -1, True)
    cdef Py_ssize_t row
    with nogil:
        for row in range(target.count):
            (<int64_t*>target.data)[row] = duplicate_gain(book, ours, theirs, seed, first + row)


def played_gain(Position deal not None, seats):
    cdef Seats chosen = 0
    for seat in seats:
        chosen |= seat_bit(deal.checked_seat(seat))
    return gains_added(&deal.compiled.book, &deal.state.table, chosen)


def duplicate_seats(rules):
    """The seats that the player under test takes, in each turn."""
    cdef RuleBook compiled = book_for(rules)
    return [seats_in(seats_in_rotation(&compiled.book, turn)) for turn in range(rotations(&compiled.book))]
