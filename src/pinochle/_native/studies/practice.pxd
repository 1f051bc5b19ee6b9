# Learns what hands are worth under a rule set, by having rule players play practice deals and fitting a line
# to how they came out. So no figure in a player's bidding belongs to one meld table.
# The deals are always the same.

from libc.stdint cimport int64_t
from libc.string cimport memset

from ..cards.cards cimport Cards, copies_of, minus, plus, repeated
from ..cards.cardset cimport ACE, KINDS, CardSet, just, rank_of
from ..cards.packed cimport cards_from_counts
from ..cards.random cimport PRACTICE, Random, stream
from ..cards.word cimport MAX_LANES, lowest_bit, scaled_down, unless
from ..policy.player cimport (
    BURIED, BY_RULE, WITH_BIDDER, WITH_DEFENDER, WITH_PARTNER, FIT_FEATURES, Experience, Lineup,
)
from ..policy.rule.appraisal cimport TRICK_FEATURES, Appraisal, Shape, appraise, estimate, shape_of
from ..policy.rule.bidding cimport saved_by_conceding
from ..rules.deal cimport Deal
from ..rules.dealing cimport Dealt, deal_from
from ..rules.meld cimport laid_down
from ..rules.ruleset cimport MELD_ROWS, RuleSet
from ..rules.score cimport Outcome, contract_payoff, paid_for_set
from ..rules.sides cimport one_seat, sum_over
from ..trials.kernels cimport Job, Kernels
from .contract cimport begin_contract, turn_deal
from .fitting cimport Sums, fit_line, observe


cdef enum:
    WARM_UP_DEALS = 600
    PRACTICE_DEALS = 3000
    # Margins of safety in bidding are in sixteenths of a standard deviation.
    LEAST_MARGIN = 2  # These two bounds were tuned where a set costs just the bid.
    MOST_MARGIN = 9
    WIDEST_MARGIN = 24  # Margins are tried this far on each side of the estimate.
    MARGINS = 2 * WIDEST_MARGIN + 1


# One deal, turned so that seat 0 has the contract.
ctypedef struct Exercise:
    Appraisal appraisal
    Shape shape
    int first_seat  # where the hand that was dealt to seat 0 now sits
    int other_worth  # the estimate for that hand, which is a random one


ctypedef struct Lessons:
    Sums contracts, tricks
    int64_t gains[MARGINS]
    int64_t plain_gains[MARGINS]  # if a set cost the bid, and paid the others nothing
    int64_t meld, most_meld, worth


cdef inline Cards hand_in(const RuleSet* rules, const Dealt* dealt, int seat) noexcept nogil:
    return cards_from_counts(dealt.counts[seat], rules.melds.halves)


cdef inline void set_exercise(
    const RuleSet* rules, const Experience* experience, int number, Dealt* dealt, Exercise* exercise
) noexcept nogil:
    """Give the contract to the better of two random hands, which is about as strong as a real bidder's."""
    cdef Random random = stream(0, PRACTICE, number)
    cdef Dealt shuffled
    deal_from(rules, &random, &shuffled)
    cdef Cards hand = hand_in(rules, &shuffled, 0), other = hand_in(rules, &shuffled, 1)
    cdef Appraisal rival = appraise(rules, experience, &other, True)
    shuffled.dealer = shuffled.luck = 0
    dealt[0], exercise.appraisal, exercise.first_seat = shuffled, appraise(rules, experience, &hand, True), 0
    exercise.other_worth = <int>exercise.appraisal.total >> experience.fine
    if <int>rival.total > <int>exercise.appraisal.total:
        hand, exercise.appraisal, exercise.first_seat = other, rival, rules.players - 1
        turn_deal(rules, dealt, &shuffled, 1)
    exercise.shape = shape_of(rules, &hand, exercise.appraisal.trumps)


cdef inline void note_cards(
    Experience* experience, int holder, const Cards* cards, CardSet trumps
) noexcept nogil:
    cdef CardSet rest = cards.plane[0]
    cdef int card
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        experience.holdings[holder][just(card) & trumps != 0][rank_of(card)] += copies_of(cards, card)


cdef inline void note_holdings(
    const RuleSet* rules, Experience* experience, const Dealt* at_lead, const Outcome* outcome
) noexcept nogil:
    """Count where the cards that were not shown as meld lay at the first lead."""
    cdef Cards buried = repeated(rules.deck, rules.copies), hand, whole, shown
    cdef int seat, holder
    for seat in range(rules.players - 1, -1, -1):
        hand = whole = hand_in(rules, at_lead, seat)
        buried = minus(&buried, &hand)
        holder = WITH_PARTNER if outcome.partner & one_seat(seat) and rules.passing else WITH_DEFENDER
        if seat == 0:
            whole, holder = plus(&hand, &buried), WITH_BIDDER
        shown = laid_down(&rules.melds, &whole, outcome.trumps)
        hand = minus(&hand, &shown)
        note_cards(experience, holder, &hand, outcome.trumps)
    note_cards(experience, BURIED, &buried, outcome.trumps)


cdef inline void allow_for_surprises(Experience* experience) noexcept nogil:
    """Add a little to every count. Other players have other habits, so no holding may be ruled out."""
    cdef int holder, rank, total
    for holder in range(4):
        total = 0
        for rank in range(ACE + 1):
            total += experience.holdings[holder][0][rank] + experience.holdings[holder][1][rank]
        for rank in range(ACE + 1):
            experience.holdings[holder][0][rank] += 3 + total // 200
            experience.holdings[holder][1][rank] += 1 + total // 600


cdef inline void try_margins(
    Lessons* lessons, const RuleSet* rules, const Experience* experience, const Exercise* exercise,
    const Outcome* outcome, int foreseen,
) noexcept nogil:
    """Add what the bidder would have gained on a defender, by bidding each margin under the estimate.

    `foreseen` is the total that it expected at the first lead. A set above that costs no more than conceding.
    """
    cdef int index, bid, defender = exercise.first_seat, total = outcome.highest_made
    cdef int64_t margin
    while outcome.bidding_side & one_seat(defender):
        defender = (defender + 1) % rules.players
    cdef int earned = outcome.points[defender] - unless(outcome.made, paid_for_set(rules, outcome.bid, 0))
    for index in range(MARGINS):
        margin = <int64_t>experience.contract.spread * (index - WIDEST_MARGIN) // 16
        bid = max(<int>((<int>exercise.appraisal.total - margin) >> experience.fine), 1)
        lessons.plain_gains[index] += (total if total >= bid else -bid) - earned
        lessons.gains[index] += <int>contract_payoff(rules, bid, total) - earned
        if total < bid:
            lessons.gains[index] -= <int>paid_for_set(rules, bid, 0)
            lessons.gains[index] += <int>saved_by_conceding(rules, bid) if foreseen < bid else 0


cdef inline void learn_from(
    Lessons* lessons, const RuleSet* rules, const Experience* experience, const Exercise* exercise,
    const Dealt* at_lead, const Outcome* outcome,
) noexcept nogil:
    cdef Cards hand = hand_in(rules, at_lead, 0)
    cdef Shape shape = shape_of(rules, &hand, outcome.trumps)
    cdef int tricks = sum_over(rules, outcome.taken, outcome.bidding_side)
    cdef int64_t meld = <int>(sum_over(rules, outcome.meld, outcome.bidding_side) - exercise.appraisal.meld)
    meld = min(meld, lessons.most_meld)
    lessons.meld += meld
    lessons.worth += exercise.other_worth
    cdef int foreseen = outcome.side_meld + scaled_down(estimate(&experience.tricks, &shape), experience.fine)
    try_margins(lessons, rules, experience, exercise, outcome, foreseen)
    observe(&lessons.contracts, &exercise.shape, meld + tricks)
    observe(&lessons.tricks, &shape, tricks)


cdef inline int even_margin(const int64_t* gains, int least, int most) noexcept nogil:
    """The least margin within these bounds at which playing a contract pays as well as defending it."""
    while least < most and gains[WIDEST_MARGIN + least] < 0:
        least += 1
    return least


cdef inline void choose_margin(Experience* experience, const Lessons* lessons) noexcept nogil:
    """Other stakes move the margin from its tuned bounds, by as much as they move the point of even gain."""
    cdef int64_t spread = experience.contract.spread
    cdef int moved = (even_margin(lessons.gains, -WIDEST_MARGIN, WIDEST_MARGIN)
                      - even_margin(lessons.plain_gains, -WIDEST_MARGIN, WIDEST_MARGIN))
    experience.caution = <int>(spread * moved // 16)
    experience.margin = experience.caution + <int>(
        spread * even_margin(lessons.plain_gains, LEAST_MARGIN, MOST_MARGIN) // 16)


cdef inline int practise(
    const Kernels* kernels, const Job* job, Experience* experience, int first, int count, int64_t most_meld
) noexcept nogil:
    """Refit on these deals. Returns the mean meld that the widow and partners add, capped at `most_meld`."""
    cdef Dealt dealt[MAX_LANES]
    cdef Dealt at_lead[MAX_LANES]
    cdef Exercise exercises[MAX_LANES]
    cdef Outcome outcomes[MAX_LANES]
    cdef Lessons lessons
    cdef int lane, done = 0
    memset(&lessons, 0, sizeof(Lessons))
    lessons.most_meld = most_meld
    while done < count:
        for lane in range(kernels.lanes):
            set_exercise(job.rules, experience, first + done + lane, &dealt[lane], &exercises[lane])
        kernels.play(job, dealt, NULL, outcomes, at_lead)
        for lane in range(min(kernels.lanes, count - done)):
            if exercises[lane].appraisal.trumps and not outcomes[lane].conceded:
                note_holdings(job.rules, experience, &at_lead[lane], &outcomes[lane])
                learn_from(&lessons, job.rules, experience, &exercises[lane], &at_lead[lane], &outcomes[lane])
        done += kernels.lanes
    fit_line(&experience.contract, lessons.contracts, FIT_FEATURES, experience.fine)
    fit_line(&experience.tricks, lessons.tricks, TRICK_FEATURES, experience.fine)
    choose_margin(experience, &lessons)
    experience.usual_worth = <int>(lessons.worth // <int64_t>max(lessons.contracts.count, 1.0))
    return <int>(lessons.meld // <int64_t>max(lessons.contracts.count, 1.0))


cdef inline int finest_points(const RuleSet* rules) noexcept nogil:
    """The most bits of fraction, up to 8, with which any estimate still fits in 32 bits."""
    cdef int64_t largest = (
        4 * <int64_t>rules.total_trick_points + rules.bid_ranges[rules.bid_range_count - 1].last)
    cdef int row, count, fine = 8
    for row in range(MELD_ROWS):
        for count in range(1, rules.copies + 1):
            largest += 4 * rules.melds.points[row][count]
    while fine and largest << fine > 1 << 29:
        fine -= 1
    return fine


cdef inline void gain_experience(
    const Kernels* kernels, const RuleSet* rules, Experience* experience
) noexcept nogil:
    cdef Lineup lineup
    cdef Deal start
    cdef Job job = Job(rules, &lineup, &start)
    cdef int feature
    memset(experience, 0, sizeof(Experience))
    if rules.stock:  # There is no contract to judge.
        return
    memset(&lineup, 0, sizeof(Lineup))
    lineup.experience, lineup.size, lineup.plays_on = experience, 1, True
    lineup.players[0].kind, lineup.players[0].seats = BY_RULE, rules.everyone
    begin_contract(rules, &start)
    experience.fine = finest_points(rules)
    # The first guess: each trump and each ace is half a trick.
    for feature in range(1, TRICK_FEATURES):
        experience.contract.weight[feature] = experience.tricks.weight[feature] = (
            (rules.total_trick_points << experience.fine) // rules.tricks + 1) // 2
    # A rare double run raises the mean but not the chance of making a bid, so later rounds cap the meld.
    cdef int64_t most_meld = 2 * max(practise(kernels, &job, experience, 0, WARM_UP_DEALS, 1LL << 40), 0)
    practise(kernels, &job, experience, WARM_UP_DEALS, WARM_UP_DEALS, most_meld)
    experience.usual_meld = practise(kernels, &job, experience, 2 * WARM_UP_DEALS, PRACTICE_DEALS, most_meld)
    allow_for_surprises(experience)
