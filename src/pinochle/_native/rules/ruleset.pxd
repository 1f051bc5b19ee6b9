# A rule set in the form that the core reads. It holds no Word, so it is the same at every width.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from ..cards.cards cimport MAX_CARDS
from ..cards.cardset cimport KINDS


cdef enum:
    MAX_PLAYERS = 8
    MAX_BID_STEPS = 16
    SINGLE_MELDS = 12  # a run, four marriages, a pinochle and four arounds; and two blanks, to fill a vector
    MAX_STEPS = 224  # three for each trick while there is a stock, and a few more


# The words of each option, in their order in `_ruleset/options.py`.
cdef enum Partnership:
    FIRST_ACE, LEFT_NEIGHBOUR, FIXED, EACH_ALONE, CALLED_LEFT, CALLED_RIGHT

cdef enum Heading:
    NEVER, ON_TRUMP_LEAD, IN_TRUMP, ALWAYS, EVEN_IF_TRUMPED

cdef enum RunMarriage:
    USED, SHARED, COUNTED

cdef enum Upgrade:
    IN_FULL, BY_DIFFERENCE, NO_UPGRADE

# The rows of the meld table.
cdef enum:
    RUN, ROYAL_MARRIAGE, MARRIAGE, PINOCHLE, ACES, KINGS, QUEENS, JACKS, DIX, ROUNDHOUSE, RUN_EXTRA, MELD_ROWS


ctypedef struct MeldTable:
    int32_t points[MELD_ROWS][8]  # by how often the meld is held
    int32_t tallies[2][8]  # each half's tally, by the number of copies
    uint32_t run_ranks, roundhouse_ranks  # a full nibble for each rank
    RunMarriage run_marriage
    bint has_run_extra, has_roundhouse_bonus
    int halves  # of the packed form that a hand of this deck can fill


# With a stock, the melds that can be made one at a time under one trump.
ctypedef struct SingleMelds:
    uint32_t move[SINGLE_MELDS]
    uint32_t cards[SINGLE_MELDS]
    uint32_t points[SINGLE_MELDS]
    uint32_t in_doubles  # the cards of those whose double is worth more than two singles


ctypedef struct BidRange:
    int first, last, step


# A group of cards that are each worth `points` in a trick.
ctypedef struct Counters:
    uint32_t cards, points


ctypedef struct RuleSet:
    int players, copies, hand_size, widow, stock, deck_size, tricks
    uint32_t deck  # as a CardSet
    uint32_t packed_deck[2]  # as a suit's word, for each half
    unsigned char steps[MAX_STEPS]
    unsigned char events[16]  # how many each Step has: see `events_in`

    uint32_t everyone  # as Seats
    Partnership partnership
    int teams  # known before the deal: `players` if each plays alone, and 0 if the cards pick the partner
    uint32_t first_team

    bint one_round, redeal
    int min_bid, stuck_bid, max_opening_bid, misdeal_nines, bid_range_count
    BidRange bid_ranges[MAX_BID_STEPS]
    bint has_meld_bids
    BidRange meld_bids  # as a player would count them, even where the table has none

    bint widow_shown, trump_before_widow, trump_needs_marriage, no_marriage_meld, bury_unmelded
    int passing

    MeldTable melds
    Upgrade upgrade
    SingleMelds singles[4]

    bint may_trump_instead, must_trump, lead_trump
    Heading heading
    int card_points[KINDS]
    uint32_t counters, high_counters  # the cards with points, and those with over half the top card's
    int counter_groups
    Counters by_points[6]
    int last_trick, total_trick_points

    int min_meld, min_trick_points, round_up_from, concede_bonus, moon, moon_penalty
    int set_penalty, set_share, set_bonus
    bint defenders_share_meld, meld_needs_trick, moon_adds, concede_meld, moon_spares_meld

    int target, mercy, game_deals, win_by_lead
    bint bidder_goes_out, must_bid_to_win, moon_wins, play_on_ties

    # For dealing.
    unsigned char cards[MAX_CARDS]  # the deck before a shuffle
    uint64_t outcomes[MAX_CARDS + 1]  # by cards left, how many ways one random word's swaps can go
    uint32_t one_card[KINDS][4]  # a card as a count in its suit's word
