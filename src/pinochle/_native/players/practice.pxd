# The rule player learns what hands are worth under a rule set by playing practice deals, and
# fitting a line to how they came out. So no figure in its bidding belongs to one meld table.
#
# The deals are always the same, and the fit uses only operations that IEEE 754 rounds one way, so
# every machine learns the same weights.

from libc.math cimport sqrt
from libc.stdint cimport int64_t
from libc.string cimport memset

from ..rules.bits cimport ACE, MAX_PLAYERS, NONE, Mask, counts_of, lowest, minus, tally_at
from ..rules.book cimport BIDDER, BURIED, DEFENDER, FEATURES, PARTNER, Book, Experience, Fit
from ..rules.deal cimport award_contract, begin
from ..rules.dealing cimport deal_from
from ..rules.random cimport PRACTICE, Random, stream
from ..rules.score cimport SideTotals, highest_bid_made, totals_of
from ..rules.state cimport TRICKS, State, Table, everyone
from .appraisal cimport POINT, TRICK_FEATURES, Appraisal, Features, appraise, features_of
from .turns cimport Player, play_to_first_lead, play_tricks_by_rule, rule_player


cdef enum:
    WARM_UP_DEALS = 600
    PRACTICE_DEALS = 3000
    # Margins of safety in bidding are in sixteenths of a standard deviation.
    LEAST_MARGIN = 2
    MARGINS = 10


ctypedef struct Sums:
    double products[FEATURES][FEATURES + 1]  # of each feature with each feature, then with the outcome
    double squares, count


cdef inline void observe(Sums* sums, const Features* features, double outcome) noexcept nogil:
    cdef int row, column
    for row in range(FEATURES):
        for column in range(FEATURES):
            sums.products[row][column] += features.value[row] * features.value[column]
        sums.products[row][FEATURES] += features.value[row] * outcome
    sums.squares += outcome * outcome
    sums.count += 1


cdef inline void fit_line(Fit* fit, Sums sums, int count) noexcept nogil:
    """Least squares on the first `count` features, by Gauss-Jordan elimination."""
    cdef double outcomes[FEATURES]
    cdef double factor, weight, error = sums.squares
    cdef int pivot, row, column
    for row in range(count):
        outcomes[row] = sums.products[row][FEATURES]
        sums.products[row][row] += 1  # A feature that never varies gets no weight, and no zero pivot.
    for pivot in range(count):
        for row in range(count):
            if row != pivot:
                factor = sums.products[row][pivot] / sums.products[pivot][pivot]
                for column in range(FEATURES + 1):
                    sums.products[row][column] -= factor * sums.products[pivot][column]
    for row in range(count):
        weight = sums.products[row][FEATURES] / sums.products[row][row]
        fit.weight[row] = <int64_t>(POINT * weight)
        error -= weight * outcomes[row]
    fit.spread = <int64_t>(POINT * sqrt(max(error, 0.0) / max(sums.count, 1.0)))


cdef inline void note_cards(Experience* experience, int holder, Mask cards, int trump) noexcept nogil:
    cdef int suit, rank
    for suit in range(4):
        for rank in range(ACE + 1):
            experience.holdings[holder][suit == trump][rank] += tally_at(counts_of(cards.suit[suit]), rank)


cdef inline void note_holdings(Book* book, const State* state) noexcept nogil:
    cdef const Table* table = &state.table
    cdef int seat, holder
    note_cards(&book.experience, BURIED, state.seats[table.bidder].put_away, table.trump)
    for seat in range(book.players):
        holder = BIDDER if seat == table.bidder else DEFENDER
        if seat == table.partner and book.passing:
            holder = PARTNER
        note_cards(&book.experience, holder, minus(&state.seats[seat].hand, &table.shown[seat]), table.trump)


cdef inline void allow_for_surprises(Experience* experience) noexcept nogil:
    """Other players have other habits, so no holding is ruled out."""
    cdef int holder, rank, total
    for holder in range(4):
        total = 0
        for rank in range(ACE + 1):
            total += experience.holdings[holder][0][rank] + experience.holdings[holder][1][rank]
        for rank in range(ACE + 1):
            experience.holdings[holder][0][rank] += 3 + total // 200
            experience.holdings[holder][1][rank] += 1 + total // 600


cdef inline void try_margins(
    int64_t* gains, const Book* book, const Table* table, int64_t expected
) noexcept nogil:
    """Add what the bidder would have gained on a defender, by bidding each margin under the estimate."""
    cdef int made = highest_bid_made(book, totals_of(book, table, table.bidding_side)), margin
    cdef int defended = table.points[lowest(everyone(book) & ~table.bidding_side)]
    cdef int64_t bid
    for margin in range(MARGINS):
        bid = (expected - book.experience.contract.spread * margin // 16) // POINT
        gains[margin] += (made if made and made >= bid else -bid) - defended


cdef inline int64_t even_margin(const int64_t* gains, int64_t spread) noexcept nogil:
    """The least at which playing a contract pays as well as defending it."""
    cdef int margin = LEAST_MARGIN
    while margin < MARGINS - 1 and gains[margin] < 0:
        margin += 1
    return spread * margin // 16


cdef inline int64_t practise(Book* book, int first, int count, int64_t most_meld) noexcept nogil:
    """Refit on these deals, counting at most so much meld still to come. Returns that meld's mean."""
    cdef Sums contracts, tricks
    cdef Mask hands[MAX_PLAYERS]
    cdef Player players[MAX_PLAYERS]
    cdef Mask widow
    cdef State state
    cdef Random random
    cdef Appraisal own, other
    cdef Features dealt, at_lead
    cdef SideTotals totals
    cdef int64_t meld, all_meld = 0
    cdef int64_t gains[MARGINS]
    cdef int deal, seat, bidder
    memset(&contracts, 0, sizeof(Sums))
    memset(gains, 0, sizeof(gains))
    memset(&tricks, 0, sizeof(Sums))
    for seat in range(MAX_PLAYERS):
        players[seat] = rule_player()
    for deal in range(first, first + count):
        random = stream(0, PRACTICE, deal)
        deal_from(book, &random, hands, &widow)
        # The better of two hands is about as good as those that contest an auction.
        own, other, bidder = appraise(book, &hands[0], True), appraise(book, &hands[1], True), 0
        if other.total > own.total:
            own, bidder = other, 1
        begin(book, &state, hands, &widow, 0)
        award_contract(book, &state, bidder, book.min_bid)
        play_to_first_lead(book, &state, players)
        if own.trump == NONE or state.table.phase != TRICKS:
            continue
        dealt = features_of(book, &hands[bidder], own.trump)
        at_lead = features_of(book, &state.seats[bidder].hand, state.table.trump)
        note_holdings(book, &state)
        play_tricks_by_rule(book, &state)
        totals = totals_of(book, &state.table, state.table.bidding_side)
        meld = min(<int64_t>(totals.meld - own.meld), most_meld)
        all_meld += meld
        try_margins(gains, book, &state.table, own.total)
        observe(&contracts, &dealt, meld + totals.tricks)
        observe(&tricks, &at_lead, totals.tricks)
    fit_line(&book.experience.contract, contracts, FEATURES)
    fit_line(&book.experience.tricks, tricks, TRICK_FEATURES)
    book.experience.margin = even_margin(gains, book.experience.contract.spread)
    return all_meld // <int64_t>max(contracts.count, 1.0)


cdef inline void gain_experience(Book* book) noexcept nogil:
    cdef Experience* experience = &book.experience
    cdef int64_t trick = POINT * <int64_t>book.total_trick_points // book.hand_size + 1, most_meld
    cdef int feature
    # The first guess: each trump and each ace is most of a trick.
    for feature in range(1, TRICK_FEATURES):
        experience.contract.weight[feature] = experience.tricks.weight[feature] = trick // 2
    # A rare double run raises the mean but not the chance of making a bid, so later rounds cap the meld.
    most_meld = 2 * max(practise(book, 0, WARM_UP_DEALS, 1LL << 40), 0)
    practise(book, WARM_UP_DEALS, WARM_UP_DEALS, most_meld)
    experience.usual_meld = <int>practise(book, 2 * WARM_UP_DEALS, PRACTICE_DEALS, most_meld)
    allow_for_surprises(experience)
    experience.ready = True
