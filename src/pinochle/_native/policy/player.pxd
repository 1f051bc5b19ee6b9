# A compiled player is a kind and a model. It is shown the table and its own seat, and nothing else.

from libc.stdint cimport int16_t, int32_t, uint32_t, uint64_t

from ..cards.cards cimport Cards
from ..cards.word cimport Word
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.table cimport Seat, Secrets, Table


cdef enum Kind:
    AT_RANDOM, BY_RULE, LEARNED

# Where a card that was not shown may lie.
cdef enum Holder:
    WITH_DEFENDER, WITH_BIDDER, WITH_PARTNER, BURIED

cdef enum:
    FIT_FEATURES = 8
    CERTAIN = 1 << 24  # a probability of 1


# A linear estimate from a hand's features, and the standard deviation of its errors, in fine points.
ctypedef struct Fit:
    int32_t weight[FIT_FEATURES]
    int32_t spread


# What practice deals have shown about one rule set: see studies/practice.pxd.
ctypedef struct Experience:
    int fine  # a point is 2**fine fine points
    Fit contract  # the side's total, less the meld in hand, as seen during the auction
    Fit tricks  # the side's trick points, as seen at the first lead
    int32_t margin  # how far under the `contract` estimate the rule player stops bidding, in fine points
    int32_t caution  # how much of that is for a set that costs more than the bid; negative if it costs less
    int usual_meld  # the meld that the widow and a partner add, on average
    int usual_worth  # the side's expected total with an average hand, in points
    int holdings[4][2][6]  # how often a card was found with each Holder: plain or trump, by rank


ctypedef struct Player:
    Kind kind
    uint32_t seats
    uint64_t key  # seeds its random choices
    uint32_t slip  # the chance that a card is played at random
    bint signals  # whether it makes and reads meld bids
    bint quick  # whether the quick net plays and buries its cards
    const int16_t* weights  # of the learned player's net
    uint32_t by_rule  # a bit for each step that it leaves to the rule player: see studies/rehearsal.pxd
    # Unless NULL, this is given each Decision once the full net has scored it.
    void (*coach)(void* trainer, void* decision) noexcept nogil
    void* trainer


# The distinct players at a table.
ctypedef struct Lineup:
    const Experience* experience
    int size
    Player players[MAX_PLAYERS]
    bint plays_on  # if set, nobody concedes or shoots the moon at the opening


# All that a player is shown.
ctypedef struct Sight:
    Word luck
    const RuleSet* rules
    const Experience* experience
    const Table* table
    const Cards* hand
    const Cards* given
    const Secrets* secrets


cdef inline void show_seat(Sight* sight, const Seat* seat) noexcept nogil:
    sight.hand, sight.given, sight.secrets = &seat.hand, &seat.given, &seat.secrets


cdef inline bint has_learned_player(const Lineup* lineup) noexcept nogil:
    cdef int index
    for index in range(lineup.size):
        if lineup.players[index].kind == LEARNED:
            return True
    return False
