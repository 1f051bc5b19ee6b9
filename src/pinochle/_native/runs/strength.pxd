# One sample of a hand's strength: the unseen cards are dealt once, and played with each suit as trump.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from ..players.turns cimport Player, choose_move, play_to_first_lead, play_tricks_by_rule, rule_player
from ..rules.bits cimport MAX_CARDS, MAX_PLAYERS, Mask, plus
from ..rules.book cimport Book
from ..rules.deal cimport award_contract, begin, choices, name_trump
from ..rules.dealing cimport gather, shuffle
from ..rules.random cimport SAMPLING, Random, stream
from ..rules.score cimport SideTotals, highest_bid_made, totals_of
from ..rules.state cimport NAME, Move, State, value_of, verb_of
from .counter cimport Counter, count_figure


# A topic is one of the first six, plus SUIT_TOPICS * suit. Each sample's total goes under one of three.
cdef enum:
    OWN_MELD = 0
    PARTNER_MELD = 1
    SIDE_TRICKS = 2
    TOTAL_COUNTED = 3
    TOTAL_UNDER_MINIMUM = 4
    TOTAL_UNNAMEABLE = 5
    SUIT_TOPICS = 6
    AFTER_WIDOW = 4  # in place of a suit


# What every sample starts from. The widow follows the last seat.
ctypedef struct Setup:
    Mask known[MAX_PLAYERS + 1]
    int missing[MAX_PLAYERS + 1]
    unsigned char unseen[MAX_CARDS]
    int unseen_count


ctypedef struct Outcome:
    int own_meld
    SideTotals side
    int total_topic


cdef inline void deal_unseen(
    const Book* book, const Setup* setup, Random* random, Mask* hands
) noexcept nogil:
    cdef unsigned char cards[MAX_CARDS]
    cdef Mask drawn
    cdef int seat, dealt = 0
    memcpy(cards, setup.unseen, MAX_CARDS)
    shuffle(book, random, cards, setup.unseen_count, setup.missing[1])
    for seat in range(book.players + 1):
        drawn = gather(book, cards + dealt, setup.missing[seat])
        hands[seat] = plus(&setup.known[seat], &drawn)
        dealt += setup.missing[seat]


cdef inline Outcome play_contract(
    const Book* book, const State* naming, Player* players, int suit
) noexcept nogil:
    """A suit that may not be named is played all the same, so that every suit has every sample."""
    cdef uint32_t nameable = choices(book, &naming.table, &naming.seats[0])
    cdef State state = naming[0]
    cdef Outcome outcome
    name_trump(book, &state, suit)
    play_to_first_lead(book, &state, players)
    play_tricks_by_rule(book, &state)
    outcome.own_meld = state.table.meld[0]
    outcome.side = totals_of(book, &state.table, state.table.bidding_side)
    if not nameable >> suit & 1:
        outcome.total_topic = TOTAL_UNNAMEABLE
    else:
        outcome.total_topic = TOTAL_COUNTED if highest_bid_made(book, outcome.side) else TOTAL_UNDER_MINIMUM
    return outcome


cdef inline void count_outcome(Counter* counter, int suit, Outcome outcome) noexcept nogil:
    cdef int first = SUIT_TOPICS * suit
    count_figure(counter, first + OWN_MELD, outcome.own_meld)
    count_figure(counter, first + PARTNER_MELD, outcome.side.meld - outcome.own_meld)
    count_figure(counter, first + SIDE_TRICKS, outcome.side.tricks)
    count_figure(counter, first + outcome.total_topic, outcome.side.meld + outcome.side.tricks)


cdef inline void count_sample(
    Counter* counter, const Book* book, const Setup* setup, uint64_t seed, uint64_t number
) noexcept nogil:
    cdef Random random = stream(seed, SAMPLING, number)
    cdef Mask hands[MAX_PLAYERS + 1]
    cdef Player players[MAX_PLAYERS]
    cdef Outcome outcomes[4]
    cdef State naming
    cdef Move choice
    cdef int seat, suit
    for seat in range(book.players):
        players[seat] = rule_player()
    deal_unseen(book, setup, &random, hands)
    begin(book, &naming, hands, &hands[book.players], 0)
    award_contract(book, &naming, 0, book.min_bid)
    for suit in range(4):
        outcomes[suit] = play_contract(book, &naming, players, suit)
        count_outcome(counter, suit, outcomes[suit])
    if book.widow and not book.trump_before_widow:
        # The rule player chooses from its own cards, and not by how the four came out.
        choice = choose_move(book, &naming.table, &naming.seats[0], &players[0])
        if verb_of(choice) == NAME:
            count_outcome(counter, AFTER_WIDOW, outcomes[value_of(choice)])
        else:
            count_outcome(counter, AFTER_WIDOW, Outcome(0, SideTotals(0, 0), TOTAL_UNNAMEABLE))
