# A deal in progress, split into the Table, which everyone knows, and a Seat for what each player holds.

from libc.stdint cimport uint32_t

from ..cards.cards cimport MAX_COPIES, Cards
from ..cards.cardset cimport KINDS, CardSet
from ..cards.word cimport Word
from .ruleset cimport MAX_PLAYERS
from .sides cimport Seats
from .trick cimport Trick


# What comes next. steps.pxd has their order.
cdef enum Step:
    # A seat moves.
    AUCTION
    NAMING
    CALLING
    GIVING  # to the bidder
    RETURNING  # to the partner
    BURYING
    OPENING  # the bidder concedes, shoots the moon or plays on
    TRICKS
    STOCK_TRICK
    DECLARING  # the winner of that trick melds, and then calls for the draw
    # The referee announces something.
    TAKING_WIDOW
    FINDING_PARTNER
    SHOWING_MELD
    TURNING_TRUMP
    DRAWING
    OVER


# A bid is its amount, and a card or a suit is its bit. The other moves have a bit above those.
ctypedef Word Move

cdef enum:
    PASS = 0
    PLAY_ON = 0
    CONCEDE = 1 << 24
    MOON = 1 << 25
    MISDEAL = 1 << 26
    EXCHANGE_DIX = 1 << 27
    DRAW = 1 << 28
    MELD = 1 << 29  # The lower bits say which meld: see `meld_move` in stock.pxd.
    UNSEEN = 1 << 30  # in place of a card that this seat did not see
    NO_MOVE = 0x7FFFFFFF


# How far the deal has come. It is the same in every lane; a lane with nothing to do has nobody on turn.
ctypedef struct Clock:
    Step step
    int stage  # the step's place in the rule set's list
    int events  # so far in this step
    int trick_size, tricks_left
    bint takes_notes  # whether to keep the Notes, which the learned player and the sampler read


# One player's face-up cards in a game with a stock, each card's copies in the order of their tabling.
ctypedef struct Tabled:
    uint32_t cards
    uint32_t in_class[3]  # those of the cards that have served in a meld of each class
    unsigned char copies[KINDS]
    unsigned char known[KINDS]  # the copies that both players know of: tabled, or taken face up
    unsigned char served[KINDS][MAX_COPIES][3]  # the last meld in each class, or 0


ctypedef struct Stock:
    int size  # with the turned card
    uint32_t turned  # 0 once it is drawn
    bint has_melded  # in this turn
    Tabled tabled[2]


# What an attentive player remembers. A *mark* word has a nibble for each seat, with a bit for each suit.
ctypedef struct Notes:
    Word first_bid[MAX_PLAYERS]  # at the seat's first turn, or 0
    Word first_over[MAX_PLAYERS]  # the bid that stood then
    Word last_bid[MAX_PLAYERS]
    CardSet holds[MAX_PLAYERS]  # shown, and not yet played
    CardSet holds_twice[MAX_PLAYERS]
    CardSet lacks[MAX_PLAYERS]
    CardSet unlikely[MAX_PLAYERS]  # with one of these, a careful player would have played otherwise
    CardSet bidder_played, partner_played
    Word trumps_played  # a count in each seat's nibble
    Seats have_bid
    Word bidders_meld, bidders_taken, all_taken
    Word opened  # marks the suits that a seat has led
    Word thin  # marks those in which it gave the opponents a counter, and so is probably short


# Everything before `clock` must be a Word: `spread` in trials/playout.pxd relies on that.
ctypedef struct Table:
    Word playing  # 0 once the deal has ended early
    Seats turn, dealer

    Word bid  # the highest so far
    Seats bidder, spoken, passed
    Seats spoke_over[MAX_PLAYERS]  # who held the bid when the seat last spoke

    CardSet trumps, called
    Seats partner, bidding_side, saw_widow
    Word misdeal, conceded, moon, melded
    Word meld[MAX_PLAYERS]
    Cards shown[MAX_PLAYERS]

    Trick trick
    Seats leader, waiting  # who leads this trick, and who has still to play to it
    Word voids  # marks the suits of which a seat has shown that it holds none
    Cards unplayed
    Word taken[MAX_PLAYERS]  # trick points, without the buried cards until the deal is over
    Word tricks_won[MAX_PLAYERS]

    Notes notes
    Clock clock
    Stock stock


# What a seat alone knows of the cards that have left its hand. Like the Notes, no rule depends on it.
ctypedef struct Secrets:
    Cards buried
    CardSet sent  # passed to its partner, and not passed back


ctypedef struct Seat:
    Cards hand
    Cards given  # the cards that it has passed to its partner
    Secrets secrets
