# A rule set in the form that the core reads, with the tables that are worth making once.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from .bits cimport KINDS, MAX_CARDS, MAX_PLAYERS, Kinds


cdef extern from "meld_table.h":
    enum:
        RUN "PN_RUN"
        ROYAL_MARRIAGE "PN_ROYAL_MARRIAGE"
        MARRIAGE "PN_MARRIAGE"
        PINOCHLE "PN_PINOCHLE"
        ACES "PN_ACES"
        KINGS "PN_KINGS"
        QUEENS "PN_QUEENS"
        JACKS "PN_JACKS"
        DIX "PN_DIX"
        ROUNDHOUSE "PN_ROUNDHOUSE"
        RUN_EXTRA "PN_RUN_EXTRA"
        MELD_ROWS "PN_MELD_ROWS"
        USED "PN_USED"
        SHARED "PN_SHARED"

    ctypedef struct MeldTable "pn_meld_table":
        int32_t by_count[11][8]
        int32_t by_tally[11][16]
        uint32_t run_ranks, roundhouse_ranks
        int run_marriage
        bint has_run_extra, has_roundhouse_bonus


cdef enum Partnership:
    FIRST_ACE, LEFT_NEIGHBOUR, FIXED, EACH_ALONE

cdef enum Heading:
    NEVER, ON_TRUMP_LEAD, IN_TRUMP, ALWAYS, EVEN_IF_TRUMPED

cdef enum Holder:
    DEFENDER, BIDDER, PARTNER, BURIED

cdef enum:
    MAX_BID_STEPS = 16
    DICE_A_WORD = 8
    FEATURES = 8


ctypedef struct BidRange:
    int first, last, step


# A linear estimate from a hand's features, and the standard deviation of its errors, in 1/256 points.
ctypedef struct Fit:
    int64_t weight[FEATURES]
    int64_t spread


# What the rule player has learnt of a rule set: see practice.pxd.
ctypedef struct Experience:
    bint ready
    Fit contract  # the side's total, less the meld in hand, as seen during the auction
    Fit tricks  # the side's trick points, as seen at the first lead
    int64_t margin  # by which it bids under that estimate
    int usual_meld  # that the widow and a partner add
    int holdings[4][2][6]  # unshown cards seen at the first lead, by Holder, plain or trump, and rank


ctypedef struct Book:
    int players, copies, hand_size, widow, deck_size, passing
    int left[MAX_PLAYERS]
    int right[MAX_PLAYERS]
    uint32_t deck  # each suit's word
    bint widow_shown, trump_before_widow, trump_needs_marriage, bury_unmelded
    Partnership partnership

    bint one_round, redeal
    int min_bid, max_opening_bid, bid_range_count
    BidRange bid_ranges[MAX_BID_STEPS]

    bint may_trump_instead, must_trump
    Heading heading
    int card_points[KINDS]
    Kinds counters
    int last_trick, total_trick_points

    int min_meld, min_trick_points
    bint defenders_share_meld
    MeldTable melds
    bint has_worthless_meld  # possibly; then the cards laid down do not settle the melds
    Experience experience

    unsigned char cards[MAX_CARDS]  # the deck before a shuffle
    uint64_t outcomes[MAX_CARDS + 1]  # of one word's dice, by the number of cards left
    uint64_t one_card[KINDS][2]  # a card as counts_of would have it, two suits to a word
