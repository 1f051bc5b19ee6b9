# Steers walks toward layouts that explain the other seats' choices: their bids, their trump and their cards.
#
# In a round, each walk exchanges cards between two piles. The round is then undone with a chance that grows
# with how much more surprising those two seats' moves have become. That is a Metropolis step, like those in
# sampler.pxd. The surprise is found in lanes, for many walks at once.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from ..cards.cards cimport Cards, plus
from ..cards.packed cimport count_by_suit
from ..cards.random cimport next_word, random_below
from ..cards.word cimport MAX_LANES
from ..policy.learned.signals cimport steps_raised
from ..policy.player cimport Lineup
from ..rules.deal cimport Deal
from ..rules.dealing cimport ASIDE, PILES, Dealt
from ..rules.ruleset cimport MAX_PLAYERS
from ..rules.sides cimport one_seat, only_seat
from ..rules.table cimport AUCTION, NAMING, PASS, TRICKS, Step, Table
from ..trials.kernels cimport Job, Kernels, Replay
from ..trials.likelihood cimport rough_log2
from .evidence cimport Evidence, aside_is_buried
from .layout cimport Layout
from .sampler cimport Sampler, Walk, places_of, wander
from .unseen cimport places_in


cdef enum:
    MOST_HEARD = 400  # moves. The rest of a longer auction is ignored.


ctypedef struct Heard:
    int size
    uint32_t seats  # that made a telling move
    uint32_t moves[MOST_HEARD]
    unsigned char telling[MOST_HEARD]


ctypedef struct Hearing:
    const Kernels* kernels
    Lineup model  # its first player judges the moves
    Heard auction, tricks
    Deal at_lead
    int pair_count
    unsigned char pairs[PILES * PILES][2]


# A walk, with how surprising each seat's moves are in its layout.
ctypedef struct Chain:
    Walk walk
    float surprise[MAX_PLAYERS]


cdef inline bint holds_dealt_hand(const Evidence* evidence, int seat) noexcept nogil:
    """Whether the seat still holds the hand that it bid on.

    A bidder's bids are ignored once its meld is shown, which says more.
    """
    if seat == evidence.bidder:
        return not (aside_is_buried(evidence) or evidence.gives or evidence.view.table.melded)
    return seat != evidence.partner or not evidence.gives


cdef inline void hear_move(
    Hearing* hearing, const Evidence* evidence, Step step, int seat, uint32_t move
) noexcept nogil:
    """Call for each move in order, after `gather_evidence`. A seat's bids count only if first or last."""
    cdef const Table* table = &evidence.view.table
    cdef Heard* heard = &hearing.tricks if step == TRICKS else &hearing.auction
    cdef bint telling = seat != evidence.viewer and (step == TRICKS or holds_dealt_hand(evidence, seat))
    if evidence.rules.stock or step not in (AUCTION, NAMING, TRICKS) or heard.size == MOST_HEARD:
        return
    if step == AUCTION and move == table.notes.first_bid[seat] != PASS:
        if (hearing.model.players[0].signals
                and steps_raised(evidence.rules, move, table.notes.first_over[seat])
                > (table.notes.first_over[seat] != 0)):
            telling = False  # It is a meld bid, whose meld already counts as a promise.
    elif step == AUCTION and move != PASS:
        telling &= move == table.notes.last_bid[seat]
    heard.moves[heard.size], heard.telling[heard.size] = move, telling
    heard.size += 1
    heard.seats |= one_seat(seat) if telling else 0


cdef inline void prepare_hearing(Hearing* hearing, const Evidence* evidence) noexcept nogil:
    """List the pairs of piles that both hold unknown cards. There are none if no move is telling."""
    cdef uint32_t seats = hearing.auction.seats | hearing.tricks.seats
    cdef int pile, other, apart
    for apart in range(1, PILES):
        for pile in range(PILES - apart):
            other = pile + apart
            if seats and places_in(&evidence.unseen, pile) and places_in(&evidence.unseen, other):
                hearing.pairs[hearing.pair_count][0], hearing.pairs[hearing.pair_count][1] = pile, other
                hearing.pair_count += 1


cdef inline void weigh_heard(
    const Hearing* hearing, const Evidence* evidence, const Chain* chains, int count, bint in_tricks,
    uint32_t seats, float* surprise,
) noexcept nogil:
    """Add the surprise of the auction, or of the tricks. `count` is at most the number of lanes."""
    cdef const Heard* heard = &hearing.tricks if in_tricks else &hearing.auction
    cdef Replay replay = Replay(heard.size, &heard.moves[0], &heard.telling[0])
    cdef Job job = Job(evidence.rules, &hearing.model, NULL)
    cdef Dealt dealt[MAX_LANES]
    cdef const Layout* layout
    cdef Cards hand
    cdef int lane, seat
    if not seats & heard.seats:
        return
    if in_tricks:
        job.start = &hearing.at_lead
    while not replay.telling[replay.size - 1]:
        replay.size -= 1
    for lane in range(hearing.kernels.lanes):
        layout = &chains[min(lane, count - 1)].walk.layout
        memset(dealt[lane].counts, 0, sizeof(dealt[lane].counts))
        dealt[lane].dealer, dealt[lane].luck = only_seat(evidence.view.table.dealer), 0
        for seat in range(evidence.rules.players):
            if seats & one_seat(seat):
                hand = layout.whole[seat]
                if in_tricks and seat == evidence.bidder and evidence.buries:
                    hand = plus(&layout.held[seat], &evidence.played[seat])
                count_by_suit(dealt[lane].counts[seat], &hand)
    hearing.kernels.weigh(&job, dealt, &replay, seats, surprise)


cdef inline void weigh_chains(
    const Hearing* hearing, const Evidence* evidence, const Chain* chains, int count, uint32_t seats,
    float* surprise,
) noexcept nogil:
    memset(surprise, 0, MAX_PLAYERS * MAX_LANES * sizeof(float))
    weigh_heard(hearing, evidence, chains, count, False, seats, surprise)
    weigh_heard(hearing, evidence, chains, count, True, seats, surprise)


cdef inline void hear_round(
    const Hearing* hearing, const Sampler* sampler, Chain* chains, int count, int round, int most_steps
) noexcept nogil:
    """`count` is at most the number of lanes. Round 0 only weighs the chains, and must come first."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef const unsigned char* pair = hearing.pairs[round % hearing.pair_count]
    cdef float surprise[MAX_PLAYERS * MAX_LANES]
    cdef Layout before[MAX_LANES]
    cdef uint32_t seats = 0 if round else evidence.rules.everyone
    cdef Chain* chain
    cdef float added
    cdef int lane, seat
    for seat in range(2):
        seats |= 0 if pair[seat] == ASIDE else one_seat(pair[seat])
    for lane in range(count if round else 0):
        chain, before[lane] = &chains[lane], chains[lane].walk.layout
        wander(sampler, &chain.walk, places_of(sampler, pair[0], pair[1]),
               1 + random_below(&chain.walk.random, most_steps))
    weigh_chains(hearing, evidence, chains, count, seats, surprise)
    for lane in range(count):
        chain, added = &chains[lane], 0
        for seat in range(evidence.rules.players):
            if round and seats & one_seat(seat):
                added += surprise[seat * MAX_LANES + lane] - chain.surprise[seat]
        if added > rough_log2(<float>16777216.0 / <float>(1 + (next_word(&chain.walk.random) >> 40))):
            chain.walk.layout = before[lane]
            continue
        for seat in range(evidence.rules.players):
            if seats & one_seat(seat):
                chain.surprise[seat] = surprise[seat * MAX_LANES + lane]


cdef inline void hear_rounds(
    const Hearing* hearing, const Sampler* sampler, Chain* chains, int count, int first, int rounds,
    int most_steps,
) noexcept nogil:
    """The rounds from number `first` on, for any number of chains."""
    if not hearing.pair_count:
        return
    cdef int start = 0, round, lanes = hearing.kernels.lanes
    while start < count:
        for round in range(first, first + rounds):
            hear_round(hearing, sampler, chains + start, min(lanes, count - start), round, most_steps)
        start += lanes
