# Draws layouts that agree with the evidence, by a Metropolis walk that exchanges two unknown cards at a step.
#
# The walk may cross layouts with faults, at lower odds, since some sound layouts are joined only through
# them. Only its visits to sound layouts count, and those are in exact proportion to their weights.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from ..cards.cards cimport MAX_CARDS
from ..cards.cardset cimport just
from ..cards.random cimport Random, next_word, random_below
from ..cards.word cimport high_product, lowest_bit
from ..policy.player cimport Experience
from ..rules.dealing cimport ASIDE, PILES, Dealt, shuffle
from ..rules.table cimport AUCTION, NAMING, Table
from .construct cimport Examples, deal_by_duties, deal_by_promises
from .evidence cimport Evidence
from .layout cimport (
    Layout, faults_of, fill_layout, habit_of, owner_of, put, shared_faults_of, take, weight_of,
)
from .unseen cimport places_in, write_piles


cdef enum:
    ATTEMPTS = 240
    STEPS_AN_ATTEMPT = 8000
    LONGEST_DETOUR = 48  # steps among layouts with faults, before the walk goes back to its last sound one
    SMALL_ENDING = 12  # unknown cards
    DOUBLE_STEPS = 240


# What all the walks over one view share. They only read it.
ctypedef struct Sampler:
    Evidence evidence
    Examples examples
    const Experience* habits  # NULL to assume nothing of how people play
    bint is_plain  # nothing but known cards and promises limits the layout, so few or no steps are needed
    int promises  # how many seats have promised meld
    unsigned char pile_of[MAX_CARDS]


ctypedef struct Walk:
    Layout layout
    Random random


# The places between which a walk exchanges cards: one from each range.
ctypedef struct Places:
    int first, size, other_first, other_size


cdef inline void prepare_sampler(Sampler* sampler, const Experience* habits) noexcept nogil:
    """Call this after `gather_evidence`."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef const Table* table = &evidence.view.table
    cdef int pile, place
    sampler.promises = 0
    for pile in range(PILES):
        sampler.promises += pile < ASIDE and evidence.least_meld[pile] != 0
        for place in range(evidence.unseen.first[pile], evidence.unseen.first[pile + 1]):
            sampler.pile_of[place] = pile
    sampler.habits = habits if table.trumps and not evidence.rules.stock else NULL
    sampler.is_plain = evidence.rules.stock or table.clock.step == AUCTION or (
        table.clock.step == NAMING and evidence.viewer == evidence.bidder)


cdef inline Places all_places(const Sampler* sampler) noexcept nogil:
    return Places(0, sampler.evidence.unseen.size, 0, sampler.evidence.unseen.size)


cdef inline Places places_of(const Sampler* sampler, int pile, int other) noexcept nogil:
    return Places(sampler.evidence.unseen.first[pile], places_in(&sampler.evidence.unseen, pile),
                  sampler.evidence.unseen.first[other], places_in(&sampler.evidence.unseen, other))


cdef inline void exchange(const Sampler* sampler, Layout* layout, int first, int second) noexcept nogil:
    take(&sampler.evidence, layout, sampler.pile_of[first], layout.cards[first])
    take(&sampler.evidence, layout, sampler.pile_of[second], layout.cards[second])
    layout.cards[first], layout.cards[second] = layout.cards[second], layout.cards[first]
    put(&sampler.evidence, layout, sampler.pile_of[first], layout.cards[first])
    put(&sampler.evidence, layout, sampler.pile_of[second], layout.cards[second])


cdef inline double weight_at(const Sampler* sampler, const Layout* layout, int place) noexcept nogil:
    cdef int pile = sampler.pile_of[place], card = layout.cards[place]
    cdef double weight = weight_of(&sampler.evidence, layout, pile, card)
    return weight * habit_of(&sampler.evidence, sampler.habits, pile, card) if sampler.habits else weight


cdef inline void step(
    const Sampler* sampler, Walk* walk, Places places, double fault_odds, Layout* last_sound
) noexcept nogil:
    """Try one exchange. Each fault that it adds multiplies its chance by `fault_odds`."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef Layout* layout = &walk.layout
    cdef uint64_t word = next_word(&walk.random)
    cdef int first = places.first + high_product(word, places.size)
    cdef int second = places.other_first + high_product(word * places.size, places.other_size)
    cdef int pile = sampler.pile_of[first], other_pile = sampler.pile_of[second]
    if pile == other_pile or layout.cards[first] == layout.cards[second]:
        return
    cdef double bar = (<uint32_t>word + 0.5) / 4294967296.0
    cdef bint barred = (evidence.lacks[pile] & just(layout.cards[second])
                        or evidence.lacks[other_pile] & just(layout.cards[first]))
    cdef int one = owner_of(evidence, pile), other = owner_of(evidence, other_pile)
    bar *= weight_at(sampler, layout, first) * weight_at(sampler, layout, second)
    exchange(sampler, layout, first, second)
    cdef double odds = weight_at(sampler, layout, first) * weight_at(sampler, layout, second)
    # Most steps are refused for their first fault, so the rest need not be counted.
    cdef bint must_be_sound = not layout.all_faults and odds * fault_odds <= bar
    cdef bint refused = must_be_sound and (barred or odds <= bar)
    cdef int one_faults = 0 if refused else faults_of(evidence, layout, one)
    if refused or (must_be_sound and one_faults):
        exchange(sampler, layout, first, second)
        return
    cdef int other_faults = faults_of(evidence, layout, other)
    cdef int shared = shared_faults_of(evidence, layout)
    cdef int added = shared - layout.shared_faults + one_faults - layout.faults[one]
    if other != one:
        added += other_faults - layout.faults[other]
    for _ in range(added):
        odds *= fault_odds
    for _ in range(-added):
        bar *= fault_odds
    if odds <= bar:
        exchange(sampler, layout, first, second)
        return
    if added and not layout.all_faults:
        last_sound[0] = layout[0]
        exchange(sampler, last_sound, first, second)
    layout.faults[one], layout.faults[other], layout.shared_faults = one_faults, other_faults, shared
    layout.all_faults += added


cdef inline void wander(const Sampler* sampler, Walk* walk, Places places, int visits) noexcept nogil:
    """Walk on from a sound layout, through so many sound ones."""
    cdef double fault_odds = 1.0 / (4 + sampler.evidence.unseen.size * sampler.evidence.unseen.size // 8)
    cdef Layout last_sound
    for _ in range(visits if places.size else 0):
        step(sampler, walk, places, fault_odds, &last_sound)
        for _ in range(LONGEST_DETOUR):
            if not walk.layout.all_faults:
                break
            step(sampler, walk, places, fault_odds, &last_sound)
        if walk.layout.all_faults:  # Going back counts as a refused step, so it adds no bias.
            walk.layout = last_sound


cdef inline double exchange_odds(
    const Sampler* sampler, Layout* layout, int first, int second
) noexcept nogil:
    """Make an exchange between two piles, and return what it multiplies the layout's weight by."""
    if layout.cards[first] == layout.cards[second]:
        return 1
    cdef double before = weight_at(sampler, layout, first) * weight_at(sampler, layout, second)
    exchange(sampler, layout, first, second)
    return weight_at(sampler, layout, first) * weight_at(sampler, layout, second) / before


cdef inline void double_step(const Sampler* sampler, Walk* walk) noexcept nogil:
    """Try two exchanges at once between two piles, from one sound layout straight to another."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef Layout* layout = &walk.layout
    cdef int first = random_below(&walk.random, evidence.unseen.size)
    cdef int second = random_below(&walk.random, evidence.unseen.size)
    cdef int pile = sampler.pile_of[first], other_pile = sampler.pile_of[second]
    cdef Places places = places_of(sampler, pile, other_pile)
    cdef int third = places.first + random_below(&walk.random, places.size)
    cdef int fourth = places.other_first + random_below(&walk.random, places.other_size)
    if (pile == other_pile or third == first or fourth == second
            or evidence.lacks[pile] & (just(layout.cards[second]) | just(layout.cards[fourth]))
            or evidence.lacks[other_pile] & (just(layout.cards[first]) | just(layout.cards[third]))):
        return
    cdef double odds = exchange_odds(sampler, layout, first, second)
    odds *= exchange_odds(sampler, layout, third, fourth)
    if (odds <= (<uint32_t>next_word(&walk.random) + 0.5) / 4294967296.0
            or faults_of(evidence, layout, owner_of(evidence, pile))
            or faults_of(evidence, layout, owner_of(evidence, other_pile))
            or shared_faults_of(evidence, layout)):
        exchange(sampler, layout, third, fourth)
        exchange(sampler, layout, first, second)


cdef inline void mix_ending(const Sampler* sampler, Walk* walk) noexcept nogil:
    """Walk on, and move pairs of cards too, which single exchanges seldom can in a small ending.

    If one hand has two queens and another their king, any one exchange makes a marriage that was not shown.
    """
    if not sampler.is_plain and 0 < sampler.evidence.unseen.size <= SMALL_ENDING:
        for _ in range(DOUBLE_STEPS):
            double_step(sampler, walk)
            wander(sampler, walk, all_places(sampler), 1)


cdef inline bint find_layout(const Sampler* sampler, Walk* walk) noexcept nogil:
    """Construct a layout, and walk until its remaining faults are gone. False if that does not happen."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef Layout unused
    cdef double fault_odds
    cdef int attempt
    for attempt in range(ATTEMPTS):
        if not deal_by_duties(evidence, &walk.random, walk.layout.cards):
            return False
        deal_by_promises(evidence, &sampler.examples, &walk.random, walk.layout.cards)
        fill_layout(evidence, &walk.layout)
        # Attempts differ in how readily they accept a new fault, which may be the only way out of a dead end.
        fault_odds = 0.002 if attempt % 3 == 0 else 0.03 if attempt % 3 == 1 else 0.00001
        for _ in range(STEPS_AN_ATTEMPT if evidence.unseen.size else 0):
            if not walk.layout.all_faults:
                break
            step(sampler, walk, all_places(sampler), fault_odds, &unused)
        if not walk.layout.all_faults:
            return True
    return False


cdef inline bint start_walk(const Sampler* sampler, Walk* walk, Random random) noexcept nogil:
    """Find a sound layout, and walk until its origin is forgotten. False if none turns up."""
    cdef int size = sampler.evidence.unseen.size
    walk.random = random
    if not find_layout(sampler, walk):
        return False
    if not sampler.is_plain:
        wander(sampler, walk, all_places(sampler), 200 + 16 * size)
    elif sampler.promises > 1:
        wander(sampler, walk, all_places(sampler), 4 * size)
    return True


cdef inline void write_layout(const Sampler* sampler, Walk* walk, Dealt* dealt) noexcept nogil:
    """Write the walk's present layout as a Dealt, with the unknown part of any stock shuffled."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef int hidden = places_in(&evidence.unseen, ASIDE)
    cdef int drawn = evidence.rules.stock - evidence.view.table.stock.size
    write_piles(evidence.rules, &evidence.unseen, walk.layout.cards, dealt)
    if evidence.view.table.stock.size:
        memcpy(dealt.stock + drawn, walk.layout.cards + evidence.unseen.first[ASIDE], hidden)
        shuffle(evidence.rules, &walk.random, dealt.stock + drawn, hidden, 1, NULL)
        dealt.stock[drawn + hidden] = lowest_bit(evidence.view.table.stock.turned)
