# Draws the layouts that a view allows, each as often as it is likely.
#
# A *candidate* is a sound layout, dealt afresh from a random stream. Its *weight* is how much more likely it
# is than its way of dealing made it, and its *likelihood* how well it explains the moves heard. A candidate
# is then kept by chance (`draw_samples`) or repeated (`next_samples`), in proportion to the two.
#
# A trial run finds the scale of those figures. It has a seed of its own, so the proportions of the samples
# depend on the view alone.

from libc.math cimport sqrt
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from ..cards.cards cimport MAX_CARDS
from ..cards.random cimport PRACTICE, SAMPLING, Random, next_word, stream
from ..cards.word cimport MAX_LANES, lowest_bit
from ..rules.dealing cimport Dealt, luck_of
from ..rules.table cimport Table
from .arrivals cimport Arrivals, deal_arrivals, shuffle_stock
from .cores cimport Promises
from .evidence cimport Evidence
from .forecasts cimport Sharing, prepare_sharing
from .hearing cimport Hearing, find_likelihoods, hears_anything
from .layout cimport faults_in
from .leaning cimport MOST_FITTED, Observed, lean_arrivals, lean_sharing, observe
from .lots cimport uniform
from .promises cimport deal_promised, prepare_promises
from .sharing cimport share_out
from .unseen cimport scatter, write_piles


cdef enum Method:
    SHUFFLING, PROMISING, SHARING, ARRIVING

cdef enum:
    FEWEST_IN_TRIAL = 256  # candidates
    MOST_IN_TRIAL = 2048
    TRIES_A_SAMPLE = 400  # at most, on average, before any move is heard
    MOST_EXAMPLES = 75
    MOST_TRIES = MOST_EXAMPLES * TRIES_A_SAMPLE  # in a trial run
    # No layout counts for more than so many times the mean. That bounds the time for a sample.
    MOST_LIKELIHOOD = 128
    MOST_WEIGHT = 1000


# What all the samples of one view share. They only read it.
ctypedef struct Sampler:
    Evidence evidence
    Hearing hearing
    Method method
    Promises promises
    Sharing sharing
    Arrivals arrivals

    uint32_t faults  # if no layout was found, what was wrong with the last
    int found  # candidates in the trial run; 0 if no layout was found
    double tries_a_candidate
    Dealt examples[MOST_EXAMPLES]  # the first of them
    double example_weights[MOST_EXAMPLES]
    double mean_weight, top_weight, top_likelihood, most_likelihood
    double candidates_a_sample, worth_a_sample  # for `next_samples`


cdef inline bint is_in_auction(const Sampler* sampler) noexcept nogil:
    return sampler.method in (SHUFFLING, PROMISING)


cdef inline double cost_of_a_candidate(const Sampler* sampler) noexcept nogil:
    """About how many playouts take as long."""
    if sampler.method == PROMISING and not sampler.promises.cored:
        return min(0.25 + 0.03 / sampler.promises.chance, 2)
    return 0.25 if sampler.method == SHUFFLING else 2


cdef inline double try_dealing(
    const Sampler* sampler, Random* random, Dealt* dealt, uint32_t* faults
) noexcept nogil:
    """Returns the layout's weight, or 0 if it is not sound."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef unsigned char cards[MAX_CARDS]
    cdef double weight
    if sampler.method == SHUFFLING:
        scatter(evidence.rules, &evidence.unseen, random, cards)
        write_piles(evidence.rules, &evidence.unseen, cards, dealt)
        return 1
    if sampler.method == PROMISING:
        return deal_promised(&sampler.promises, evidence, random, dealt)
    if sampler.method == SHARING:
        weight = share_out(&sampler.sharing, evidence, random, dealt)
    else:
        weight = deal_arrivals(&sampler.arrivals, evidence, random, dealt)
    if weight:
        faults[0] = faults_in(evidence, dealt)
    return 0 if faults[0] else weight


cdef inline double deal_candidate(const Sampler* sampler, Random* random, Dealt* dealt) noexcept nogil:
    """Returns its weight. Where sound layouts are too scarce to deal in time, the trial run's are reused."""
    cdef uint32_t faults = 0
    cdef double weight = 0
    cdef int example
    if sampler.tries_a_candidate > TRIES_A_SAMPLE:
        example = next_word(random) % sampler.found
        dealt[0], weight = sampler.examples[example], sampler.example_weights[example]
    while not weight:
        weight = try_dealing(sampler, random, dealt, &faults)
    return weight


# The trial run


ctypedef struct TrialRun:
    Random random
    int size
    double weights[MOST_IN_TRIAL]
    double likelihoods[MOST_IN_TRIAL]


cdef inline double mean_up_to(const double* figures, int count, double most) noexcept nogil:
    cdef double total = 0
    cdef int index
    for index in range(count):
        total += min(figures[index], most)
    return total / count


cdef inline double largest(const double* figures, int count) noexcept nogil:
    cdef double most = 0
    cdef int index
    for index in range(count):
        most = max(most, figures[index])
    return most


cdef inline bint has_seen_enough(const TrialRun* run, int fewest, int most) noexcept nogil:
    """Whether the mean likelihood rests on more than a few candidates."""
    if not fewest <= run.size < most:
        return run.size >= most
    cdef double best = largest(run.likelihoods, run.size)
    return mean_up_to(run.likelihoods, run.size, best) * run.size >= 4 * best


cdef inline void run_trial(
    Sampler* sampler, TrialRun* run, int fewest, int tries, Observed* observed
) noexcept nogil:
    """Unless `observed` is NULL, the candidates are kept there."""
    cdef int count, most = MOST_IN_TRIAL if is_in_auction(sampler) else MOST_FITTED
    cdef Dealt dealt[MAX_LANES]
    cdef int allowed = tries
    run.size = 0
    while tries and not has_seen_enough(run, fewest, most):
        count = 0
        while tries and count < MAX_LANES:
            run.weights[run.size + count] = try_dealing(sampler, &run.random, &dealt[count], &sampler.faults)
            tries -= 1
            if run.weights[run.size + count]:
                if run.size + count < MOST_EXAMPLES:
                    sampler.examples[run.size + count] = dealt[count]
                    sampler.example_weights[run.size + count] = run.weights[run.size + count]
                count += 1
        find_likelihoods(&sampler.hearing, &sampler.evidence, dealt, count, run.likelihoods + run.size,
                         observed.surprise[run.size] if observed != NULL else NULL)
        if observed != NULL:
            observe(observed, dealt, count)
        run.size += count
    sampler.found, sampler.tries_a_candidate = run.size, <double>(allowed - tries) / max(run.size, 1)


cdef inline double bar_for(const double* figures, int count) noexcept nogil:
    """A figure that hardly any candidate exceeds."""
    cdef double most = largest(figures, count)
    return most if mean_up_to(figures, count, most) >= 0.999 * most else 2 * most


cdef inline void set_scales(Sampler* sampler, const TrialRun* run) noexcept nogil:
    cdef double most = 1, worth, total = 0, squares = 0
    cdef int index
    for _ in range(8):
        most = min(most, MOST_LIKELIHOOD * mean_up_to(run.likelihoods, run.size, most))
    sampler.most_likelihood, sampler.top_likelihood = most, min(most, bar_for(run.likelihoods, run.size))
    sampler.top_weight = bar_for(run.weights, run.size)
    sampler.mean_weight = mean_up_to(run.weights, run.size, sampler.top_weight)
    if sampler.tries_a_candidate <= TRIES_A_SAMPLE:
        sampler.top_weight = min(
            sampler.top_weight, sampler.mean_weight * TRIES_A_SAMPLE / sampler.tries_a_candidate)
    for index in range(run.size):
        worth = run.weights[index] / sampler.mean_weight * min(run.likelihoods[index], most)
        total, squares = total + worth, squares + worth * worth
    # So many candidates say as much as one independent sample. But the dearer they are, the better it is to
    # play each again with other luck.
    cdef double unevenness = squares * run.size / (total * total)
    cdef double cost = cost_of_a_candidate(sampler)
    sampler.candidates_a_sample = max(min(unevenness, sqrt(unevenness) / min(cost, 1.5)), 1)
    sampler.worth_a_sample = sampler.candidates_a_sample * sampler.mean_weight * total / run.size


cdef inline bint prepare_sampler(Sampler* sampler) noexcept nogil:
    """Call this once the evidence and the moves are in. False if memory runs out."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef const Table* table = &evidence.view.table
    cdef TrialRun run
    cdef Observed observed
    cdef int fewest = FEWEST_IN_TRIAL
    run.random = stream(0, PRACTICE, 0)
    if evidence.rules.stock:
        sampler.method = ARRIVING
    elif table.trumps or table.conceded or (table.saw_widow and evidence.viewer != evidence.bidder):
        sampler.method = SHARING
        if not prepare_sharing(&sampler.sharing, evidence, sampler.hearing.model.experience):
            return False
        sampler.faults = sampler.sharing.faults
    else:
        if not prepare_promises(&sampler.promises, evidence, &run.random):
            return False
        sampler.method = PROMISING if sampler.promises.size else SHUFFLING
    if sampler.faults or sampler.promises.is_impossible:
        return True
    if sampler.promises.cored > 1:
        run_trial(sampler, &run, FEWEST_IN_TRIAL, FEWEST_IN_TRIAL, NULL)
        sampler.promises.is_tight = 8 * sampler.found < FEWEST_IN_TRIAL
    if not is_in_auction(sampler) and hears_anything(&sampler.hearing):
        observed.size = 0
        run_trial(sampler, &run, MOST_FITTED, MOST_TRIES, &observed)
        if observed.size == MOST_FITTED and sampler.method == ARRIVING:
            lean_arrivals(&sampler.arrivals, &observed, evidence)
        elif observed.size == MOST_FITTED:
            lean_sharing(&sampler.sharing, &observed, evidence)
        fewest //= 2  # Only `next_samples` serves here, and it needs no bar.
    run_trial(sampler, &run, fewest, MOST_TRIES, NULL)
    if sampler.found:
        set_scales(sampler, &run)
    return True


cdef inline void close_sampler(Sampler* sampler) noexcept nogil:
    cdef int index
    free(sampler.sharing.memory)
    for index in range(sampler.promises.size):
        free(sampler.promises.promises[index].cores)


# Independent samples


cdef inline void deal_fairly(const Sampler* sampler, Random* random, Dealt* dealt) noexcept nogil:
    """A layout in its true proportion, before any move is heard."""
    while deal_candidate(sampler, random, dealt) < sampler.top_weight * uniform(random):
        pass


cdef inline void draw_samples(
    const Sampler* sampler, uint64_t seed, uint64_t first, int count, Dealt* dealt
) noexcept nogil:
    """The samples with these numbers, up to MAX_LANES. Each is the first candidate that its stream keeps."""
    cdef Random randoms[MAX_LANES]
    cdef Dealt candidates[MAX_LANES]
    cdef double bars[MAX_LANES]
    cdef double likelihoods[MAX_LANES]
    cdef int owners[MAX_LANES]
    cdef uint32_t wanted = 0, turn = 0
    cdef int index, lane
    for index in range(count):
        randoms[index] = stream(seed, SAMPLING, first + index)
        if hears_anything(&sampler.hearing):
            wanted |= 1U << index
        else:
            deal_fairly(sampler, &randoms[index], &dealt[index])
    while wanted:
        for lane in range(sampler.hearing.kernels.lanes):  # The last few samples get several lanes each.
            turn = turn & wanted if turn & wanted else wanted
            index, turn = lowest_bit(turn), turn & (turn - 1)
            deal_fairly(sampler, &randoms[index], &candidates[lane])
            owners[lane], bars[lane] = index, sampler.top_likelihood * uniform(&randoms[index])
        find_likelihoods(
            &sampler.hearing, &sampler.evidence, candidates, sampler.hearing.kernels.lanes, likelihoods, NULL)
        for lane in range(sampler.hearing.kernels.lanes):
            if wanted >> owners[lane] & 1 and likelihoods[lane] > bars[lane]:
                dealt[owners[lane]] = candidates[lane]
                wanted ^= 1U << owners[lane]
    for index in range(count):
        dealt[index].luck = luck_of(first + index)


# Samples that may repeat a layout, which wastes fewer candidates


# The way through a range of numbered candidates. Those from `place` to `size` have been weighed.
ctypedef struct Drawing:
    const Sampler* sampler
    uint64_t seed, number, end  # `number` is that of the first candidate here
    int place, size
    Dealt candidates[MAX_LANES]
    Random randoms[MAX_LANES]
    int repeats[MAX_LANES]  # still to come
    uint64_t squares  # the sum of the squares of all the repeats so far


cdef inline void begin_drawing(
    Drawing* drawing, const Sampler* sampler, uint64_t seed, uint64_t first, uint64_t count
) noexcept nogil:
    drawing.sampler, drawing.seed, drawing.number, drawing.end = sampler, seed, first, first + count
    drawing.place = drawing.size = drawing.squares = 0


cdef inline void weigh_candidates(Drawing* drawing) noexcept nogil:
    cdef const Sampler* sampler = drawing.sampler
    cdef double weights[MAX_LANES]
    cdef double likelihoods[MAX_LANES]
    cdef double samples
    cdef int index
    drawing.number += drawing.size
    drawing.place, drawing.size = 0, <int>min(drawing.end - drawing.number, <uint64_t>MAX_LANES)
    for index in range(drawing.size):
        drawing.randoms[index] = stream(drawing.seed, SAMPLING, drawing.number + index)
        weights[index] = deal_candidate(sampler, &drawing.randoms[index], &drawing.candidates[index])
    find_likelihoods(&sampler.hearing, &sampler.evidence, drawing.candidates, drawing.size, likelihoods, NULL)
    for index in range(drawing.size):
        samples = weights[index] * min(likelihoods[index], sampler.most_likelihood) / sampler.worth_a_sample
        samples = min(samples, MOST_WEIGHT / sampler.candidates_a_sample)
        drawing.repeats[index] = <int>(samples + uniform(&drawing.randoms[index]))
        drawing.squares += <uint64_t>drawing.repeats[index] * drawing.repeats[index]


cdef inline int next_samples(Drawing* drawing, Dealt* dealt, uint64_t* numbers) noexcept nogil:
    """Write up to MAX_LANES samples and their candidates' numbers. Returns how many, and 0 at the end.

    Samples of one candidate have the same hands, so an error must count them together.
    """
    cdef int count = 0
    while count < MAX_LANES and drawing.number + drawing.place < drawing.end:
        if drawing.place == drawing.size:
            weigh_candidates(drawing)
        elif drawing.repeats[drawing.place]:
            dealt[count], numbers[count] = drawing.candidates[drawing.place], drawing.number + drawing.place
            dealt[count].luck = <uint32_t>next_word(&drawing.randoms[drawing.place])
            shuffle_stock(&drawing.sampler.evidence, &drawing.randoms[drawing.place], &dealt[count])
            drawing.repeats[drawing.place] -= 1
            count += 1
        else:
            drawing.place += 1
    return count
