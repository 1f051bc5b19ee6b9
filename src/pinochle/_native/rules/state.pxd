# A deal in progress, split into what everyone knows and what each seat knows.

from libc.stdint cimport uint32_t

from .bits cimport MAX_PLAYERS, Kinds, Mask
from .book cimport Book
from .trick cimport Trick


cdef enum Phase:
    AUCTION, NAMING, PASSING, BURYING, TRICKS, OVER

cdef enum Verb:
    PASS, BID, NAME, GIVE, BURY, CONCEDE, PLAY


ctypedef int Move  # a verb, and above it a bid, suit or card
ctypedef uint32_t Seats  # a bit a seat


ctypedef struct Table:
    Phase phase
    int turn, dealer

    int bid, bidder  # the highest so far: 0 and NONE before the first
    int spoken
    Seats passed
    int last_bid[MAX_PLAYERS]
    int passed_at[MAX_PLAYERS]  # the bid that stood then, or min_bid
    int spoke_over[MAX_PLAYERS]  # the high bidder when the seat last spoke

    int trump, partner
    Kinds trumps
    Seats bidding_side
    Seats side[MAX_PLAYERS]  # each seat and its partners
    bint widow_taken, melded, conceded, made
    int cards_to_move  # gives or buries still due
    int meld[MAX_PLAYERS]
    Mask shown[MAX_PLAYERS]

    Trick trick
    int leader, tricks_left
    Seats waiting  # to play to this trick
    Seats void[4]  # shown to hold none of each suit
    Mask unplayed
    int taken[MAX_PLAYERS]  # without the buried cards, until the deal is over
    int points[MAX_PLAYERS]


ctypedef struct Seat:
    Mask hand
    Kinds kinds  # of the hand
    Mask put_away  # buried by the bidder, or given by the partner


ctypedef struct State:
    Table table
    Seat seats[MAX_PLAYERS]
    Mask widow


cdef inline Move move_of(Verb verb, int value) noexcept nogil:
    return value << 3 | verb


cdef inline Verb verb_of(Move move) noexcept nogil:
    return <Verb>(move & 7)


cdef inline int value_of(Move move) noexcept nogil:
    return move >> 3


cdef inline Seats seat_bit(int seat) noexcept nogil:
    return <Seats>1 << seat


cdef inline Seats everyone(const Book* book) noexcept nogil:
    return seat_bit(book.players) - 1


cdef inline int left_of(const Book* book, int seat) noexcept nogil:
    return book.left[seat]


cdef inline int right_of(const Book* book, int seat) noexcept nogil:
    return book.right[seat]
