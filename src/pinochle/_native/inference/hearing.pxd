# How well a layout explains the other seats' choices: their calls, their trump and their cards.

from libc.math cimport ldexp
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy, memset

from ..cards.word cimport MAX_LANES
from ..policy.player cimport Lineup
from ..rules.deal cimport Deal
from ..rules.dealing cimport Dealt, count_cards
from ..rules.ruleset cimport MAX_PLAYERS, RuleSet
from ..rules.sides cimport only_seat
from ..rules.table cimport BURYING, GIVING, RETURNING, TRICKS, Step
from ..trials.kernels cimport BIT, Job, Kernels, Replay
from .evidence cimport Evidence, aside_is_buried


cdef enum:
    MOST_HEARD = 400  # moves. The rest of a longer auction is ignored.


ctypedef struct Heard:
    int size
    int telling_size  # up to the last telling move
    uint32_t moves[MOST_HEARD]
    unsigned char telling[MOST_HEARD]


ctypedef struct Hearing:
    const Kernels* kernels
    Lineup model  # its first player judges the moves
    Heard from_deal, from_lead  # The moves between the two are unseen, so each is replayed apart.
    Deal at_lead


cdef inline bint holds_dealt_hand(const Evidence* evidence, int seat) noexcept nogil:
    """Whether the seat still holds the hand that it bid on.

    A bidder's bids are ignored once its meld is shown, which says more.
    """
    if seat == evidence.bidder:
        return not (aside_is_buried(evidence) or evidence.gives or evidence.view.table.melded)
    return seat != evidence.partner or not evidence.gives


cdef inline void hear_move(
    Hearing* hearing, const Evidence* evidence, Step step, int seat, uint32_t move, bint was_noted
) noexcept nogil:
    """Call this for each move in order, after `gather_evidence`."""
    cdef bint is_from_lead = step == TRICKS and not evidence.rules.stock
    cdef Heard* heard = &hearing.from_lead if is_from_lead else &hearing.from_deal
    if step in (GIVING, RETURNING, BURYING) or heard.size == MOST_HEARD:
        return
    if evidence.rules.stock and not evidence.view.table.stock.size:  # By now a seat knows every card.
        return
    heard.moves[heard.size] = move
    heard.size += 1
    if was_noted and seat != evidence.viewer and (step == TRICKS or holds_dealt_hand(evidence, seat)):
        heard.telling[heard.size - 1], heard.telling_size = True, heard.size


cdef inline bint hears_anything(const Hearing* hearing) noexcept nogil:
    return hearing.from_deal.telling_size or hearing.from_lead.telling_size


cdef inline void weigh_heard(
    const Hearing* hearing, const Evidence* evidence, const Heard* heard, const Deal* start,
    const Dealt* hands, int32_t* surprise,
) noexcept nogil:
    cdef Replay replay = Replay(heard.telling_size, &heard.moves[0], &heard.telling[0])
    cdef Job job = Job(evidence.rules, &hearing.model, start)
    if replay.size:
        hearing.kernels.weigh(&job, hands, &replay, surprise)


cdef inline void write_first_hands(const Evidence* evidence, const Dealt* dealt, Dealt* first) noexcept nogil:
    """The layout before any card was played."""
    cdef const RuleSet* rules = evidence.rules
    cdef const unsigned char* hand
    cdef int seat, suit
    memcpy(first.counts, dealt.counts, sizeof(first.counts))
    memcpy(first.stock, dealt.stock, rules.stock)
    first.dealer, first.luck = only_seat(evidence.view.table.dealer), 0
    for seat in range(rules.players):
        for suit in range(4):
            first.counts[seat][suit] += evidence.played_counts[seat][suit]
        if rules.stock:
            hand = dealt.stock + rules.stock + seat * rules.hand_size
            count_cards(rules, first.counts[seat], hand, rules.hand_size)


cdef inline void find_surprise(
    const Hearing* hearing, const Evidence* evidence, const Dealt* dealt, int count, int32_t* surprise
) noexcept nogil:
    """By seat and then by lane. It takes as many of the layouts as there are lanes."""
    cdef Dealt hands[MAX_LANES]
    cdef int lane
    for lane in range(hearing.kernels.lanes):
        write_first_hands(evidence, &dealt[min(lane, count - 1)], &hands[lane])
    memset(surprise, 0, MAX_PLAYERS * MAX_LANES * sizeof(int32_t))
    weigh_heard(hearing, evidence, &hearing.from_deal, NULL, hands, surprise)
    if evidence.view.table.trumps and not evidence.rules.stock:
        # From here on, the bids matter only for the broad shape of a hand. Hearing them as sharply as in the
        # auction would leave too few layouts for judging the cards.
        for lane in range(MAX_PLAYERS * MAX_LANES):
            surprise[lane] = min(surprise[lane] // 4, 2 * BIT)
    weigh_heard(hearing, evidence, &hearing.from_lead, &hearing.at_lead, hands, surprise)


cdef inline double likelihood_of(int surprise) noexcept nogil:
    """It halves with each bit, and is linear in between, since libm's exp2 differs between machines."""
    return ldexp(1 - <double>(surprise & (BIT - 1)) / (2 * BIT), -((surprise & -BIT) // BIT))


cdef inline void find_likelihoods(
    const Hearing* hearing, const Evidence* evidence, const Dealt* dealt, int count, double* likelihoods,
    int32_t* by_seat,
) noexcept nogil:
    """For each layout, at most 1. Unless it is NULL, `by_seat` gets each layout's surprise by seat."""
    cdef int32_t surprise[MAX_PLAYERS * MAX_LANES]
    cdef int index, lane, seat, total
    for index in range(count):
        if not hears_anything(hearing):
            likelihoods[index] = 1
            continue
        lane, total = index % hearing.kernels.lanes, 0
        if lane == 0:
            find_surprise(hearing, evidence, dealt + index, count - index, surprise)
        for seat in range(evidence.rules.players):
            total += surprise[seat * MAX_LANES + lane]
            if by_seat != NULL:
                by_seat[index * MAX_PLAYERS + seat] = surprise[seat * MAX_LANES + lane]
        likelihoods[index] = likelihood_of(total)
