# The loops behind `simulate`, `batch.play` and `compare`. Each has a counterpart with "played" in its name,
# which records the same figures for one deal that was played through Python.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from pinochle._native.cards.cardset cimport KINDS, NONE, card_from_code, rank_of, suit_of
from pinochle._native.cards.packed cimport Packed, counts_of, malformed
from pinochle._native.cards.word cimport MAX_LANES, lowest_bit, popcount
from pinochle._native.rules.dealing cimport ASIDE, Dealt, number_deal
from pinochle._native.rules.ruleset cimport MAX_PLAYERS, RuleSet
from pinochle._native.rules.score cimport GAIN_UNIT, Outcome, settle
from pinochle._native.rules.sides cimport seat_or_none
from pinochle._native.studies.numbered cimport (
    BIDS_CONCEDED, BIDS_MADE, BIDS_SET, PASSED_OUT, ROLES, SEAT_MELD, SEAT_POINTS, SEAT_TRICKS, count_deal,
    count_numbered, duplicate_gains as play_duplicates, gains_added, rotations, seats_in_rotation,
)
from pinochle._native.studies.strength cimport fill_lanes
from pinochle._native.trials.kernels cimport Job

GAIN_UNITS = GAIN_UNIT


cdef Outcome outcome_of(Position deal) noexcept:
    cdef Outcome outcome
    settle(&deal.compiled.ruleset, &deal.deal.table, &outcome)
    return outcome


def count_deals(Seating seating not None, uint64_t seed, uint64_t first, uint64_t count):
    cdef Job job = Job(&seating.compiled.ruleset, &seating.lineup, NULL)
    cdef Counts counts = Counts()
    with nogil:
        count_numbered(&counts.counter, seating.kernels, &job, seed, first, count)
    return counts.complete()


def count_played(Counts counts not None, Position deal not None):
    cdef Outcome outcome = outcome_of(deal)
    count_deal(&counts.counter, &deal.compiled.ruleset, &outcome)
    counts.complete()


def deal_figures(Counts counts not None):
    """{figure: times} by topic: a name, or (name, seat, role). A fourth role is for games with no bidder."""
    cdef dict topics = counts.by_topic()
    names = {BIDS_MADE: "made", BIDS_SET: "set", BIDS_CONCEDED: "conceded", PASSED_OUT: "passed_out"}
    for first, name in ((SEAT_MELD, "meld"), (SEAT_TRICKS, "trick_points"), (SEAT_POINTS, "points")):
        for place in range(ROLES * MAX_PLAYERS):
            names[first + place] = name, place // ROLES, place % ROLES
    return {name: topics.get(topic, {}) for topic, name in names.items()}


cdef inline bint counts_tricks(const RuleSet* ruleset) noexcept nogil:
    return ruleset.moon or ruleset.meld_needs_trick


def row_fields(rules):
    """The NumPy fields that `write_row` fills, unpadded. Only some rules have `moon` and `tricks_won`."""
    cdef CompiledRules compiled = compiled_rules(rules)
    seats = (compiled.ruleset.players,)
    fields = [
        ("points", "i4", seats), ("meld", "i4", seats), ("trick_points", "i4", seats), ("bid", "i4"),
        ("bidder", "i1"), ("partner", "i1"), ("trump", "i1"), ("dealer", "i1"),
        ("made", "?"), ("conceded", "?"), ("passed_out", "?"), ("bidding_side", "?", seats),
    ]
    return fields + [("moon", "?"), ("tricks_won", "i1", seats)] * counts_tricks(&compiled.ruleset)


cdef inline Py_ssize_t row_bytes(const RuleSet* ruleset) noexcept nogil:
    return 13 * ruleset.players + 11 + (1 + ruleset.players) * counts_tricks(ruleset)


cdef void write_row(signed char* row, const RuleSet* ruleset, const Outcome* outcome) noexcept nogil:
    cdef int seat, players = ruleset.players, bid = <int>outcome.bid if outcome.bidder else NONE
    for seat in range(players):
        memcpy(row + 4 * seat, &outcome.points[seat], 4)
        memcpy(row + 4 * (players + seat), &outcome.meld[seat], 4)
        memcpy(row + 4 * (2 * players + seat), &outcome.taken[seat], 4)
    memcpy(row + 12 * players, &bid, 4)
    row += 12 * players + 4
    row[0], row[1] = seat_or_none(outcome.bidder), seat_or_none(outcome.partner)
    row[3] = seat_or_none(outcome.dealer)
    row[2] = lowest_bit(outcome.trumps) if outcome.trumps else NONE
    row[4], row[5], row[6] = outcome.made != 0, outcome.conceded != 0, outcome.passed_out != 0
    for seat in range(players):
        row[7 + seat] = outcome.bidding_side >> 4 * seat & 1
    if counts_tricks(ruleset):
        row[7 + players] = outcome.moon != 0
        for seat in range(players):
            row[8 + players + seat] = outcome.tricks_won[seat]


def play_rows(Seating seating not None, uint64_t seed, uint64_t first, out):
    cdef Job job = Job(&seating.compiled.ruleset, &seating.lineup, NULL)
    cdef Py_ssize_t done = 0, lane, size = row_bytes(job.rules)
    cdef Buffer target = rows_of(out, size, -1, True)
    cdef Outcome outcomes[MAX_LANES]
    with nogil:
        while done < target.count:
            seating.kernels.play_numbered(&job, seed, first + done, outcomes)
            for lane in range(min(seating.kernels.lanes, target.count - done)):
                write_row(<signed char*>target.data + (done + lane) * size, job.rules, &outcomes[lane])
            done += seating.kernels.lanes


cdef bint read_given_deal(
    const RuleSet* ruleset, Dealt* dealt, const uint32_t* piles, int halves, const uint8_t* stock
) noexcept nogil:
    """`piles` has each seat's packed hand and then the widow. False unless the cards are exactly the deck."""
    cdef uint32_t rest[4]
    cdef uint32_t* counts
    cdef Packed hand
    cdef int pile, suit, size, place, card
    for suit in range(4):
        # The copies left of each rank, a nibble each. The nibble's top bit is set, so taking more copies than
        # are left clears it.
        rest[suit] = counts_of(ruleset.packed_deck[0]) + counts_of(ruleset.packed_deck[1]) + 0x888888
    for pile in range(ruleset.players + 1):
        hand, size = packed_row(piles, pile, halves), 0
        counts = dealt.counts[pile if pile < ruleset.players else <int>ASIDE]
        if malformed(&hand, ruleset.packed_deck, 2):
            return False
        for suit in range(4):
            counts[suit] = counts_of(hand.half[0][suit]) + counts_of(hand.half[1][suit])
            size += popcount(hand.half[0][suit]) + popcount(hand.half[1][suit])
            rest[suit] -= counts[suit]
            if ~rest[suit] & 0x888888:
                return False
        if size != (ruleset.hand_size if pile < ruleset.players else ruleset.widow):
            return False
    for place in range(ruleset.stock):
        card = stock[place]
        if card >= KINDS:
            return False
        card = dealt.stock[place] = card_from_code(card)
        rest[suit_of(card)] -= 1U << 4 * rank_of(card)
        if ~rest[suit_of(card)] & 0x888888:
            return False
    return True


def play_given_rows(Seating seating not None, piles, int words, stocks, uint64_t first, out):
    """Like `play_rows`, on given cards. Returns the first row that is not a whole deal, or -1."""
    cdef Job job = Job(&seating.compiled.ruleset, &seating.lineup, NULL)
    cdef Py_ssize_t done = 0, size = row_bytes(job.rules), stride = words * (job.rules.players + 1)
    cdef int lane, count, halves = halves_in(words)
    cdef Buffer target = rows_of(out, size, -1, True), source = rows_of(piles, 4 * stride, target.count)
    cdef Buffer stock = rows_of(stocks, job.rules.stock, target.count) if job.rules.stock else source
    cdef Outcome outcomes[MAX_LANES]
    cdef Dealt dealt[MAX_LANES]
    with nogil:
        while done < target.count:
            count = <int>min(seating.kernels.lanes, target.count - done)
            for lane in range(count):
                number_deal(job.rules, &dealt[lane], first + done + lane)
                if not read_given_deal(job.rules, &dealt[lane],
                                       <uint32_t*>source.data + stride * (done + lane), halves,
                                       <uint8_t*>stock.data + job.rules.stock * (done + lane)):
                    with gil:
                        return done + lane
            fill_lanes(seating.kernels, dealt, count)
            seating.kernels.play(&job, dealt, NULL, outcomes, NULL)
            for lane in range(count):
                write_row(<signed char*>target.data + (done + lane) * size, job.rules, &outcomes[lane])
            done += count
    return -1


def played_row(Position deal not None, out):
    cdef Buffer target = rows_of(out, row_bytes(&deal.compiled.ruleset), 1, True)
    cdef Outcome outcome = outcome_of(deal)
    write_row(<signed char*>target.data, &deal.compiled.ruleset, &outcome)


def duplicate_gains(Seating pair not None, uint64_t seed, uint64_t first, out):
    cdef Buffer target = rows_of(out, sizeof(int64_t), -1, True)
    cdef Py_ssize_t done = 0
    with nogil:
        while done < target.count:
            play_duplicates(pair.kernels, &pair.compiled.ruleset, pair.lineup, seed, first + done,
                            <int>min(pair.kernels.lanes, target.count - done), <int64_t*>target.data + done)
            done += pair.kernels.lanes


def played_gain(Position deal not None, seats):
    cdef Outcome outcome = outcome_of(deal)
    return gains_added(&deal.compiled.ruleset, &outcome, read_seats(&deal.compiled.ruleset, seats))


def duplicate_seats(rules):
    """For each replay of a deal in `compare`, the seats that the player under test takes."""
    cdef CompiledRules compiled = compiled_rules(rules)
    return [
        seats_in(seats_in_rotation(&compiled.ruleset, turn)) for turn in range(rotations(&compiled.ruleset))
    ]
