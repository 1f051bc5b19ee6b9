# Draws layouts that agree with the evidence, by a Metropolis walk that exchanges two unknown cards at a step.
#
# The walk may cross layouts with faults, at a price, since some sound layouts are joined only through
# them. Counting just its visits to sound ones leaves each with exactly its weight.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from ..rules.bits cimport (
    MAX_CARDS, add_card, high_product, list_cards, plus, rank_of, remove_card, suit_of, tally_at,
)
from ..rules.dealing cimport shuffle
from ..rules.random cimport Random, next_word
from .evidence cimport ASIDE, PILES, Evidence
from .hunches cimport Hunches, form_hunches
from .layout cimport Layout, credence_of, faults_of, habit_of, owner_of, shared_faults_of, weight_of


cdef enum:
    ATTEMPTS = 200
    STEPS_AN_ATTEMPT = 20000
    LONGEST_DETOUR = 48


ctypedef struct Sampler:
    Evidence evidence
    Layout layout
    Layout last_sound
    Random random
    bint read_players  # also weigh layouts by how players bid, pass, bury and play
    Hunches hunches
    int size
    unsigned char pile_of[MAX_CARDS]


cdef inline void put(const Evidence* evidence, Layout* layout, int pile, int card) noexcept nogil:
    layout.unknown[pile][card] += 1
    add_card(&layout.held[pile], card)
    add_card(&layout.whole[owner_of(evidence, pile)], card)


cdef inline void take(const Evidence* evidence, Layout* layout, int pile, int card) noexcept nogil:
    layout.unknown[pile][card] -= 1
    remove_card(&layout.held[pile], card)
    remove_card(&layout.whole[owner_of(evidence, pile)], card)


cdef inline void exchange(Sampler* sampler, int first, int second) noexcept nogil:
    cdef Layout* layout = &sampler.layout
    take(&sampler.evidence, layout, sampler.pile_of[first], layout.cards[first])
    take(&sampler.evidence, layout, sampler.pile_of[second], layout.cards[second])
    layout.cards[first], layout.cards[second] = layout.cards[second], layout.cards[first]
    put(&sampler.evidence, layout, sampler.pile_of[first], layout.cards[first])
    put(&sampler.evidence, layout, sampler.pile_of[second], layout.cards[second])


cdef inline double weight_at(const Sampler* sampler, int place) noexcept nogil:
    cdef int pile = sampler.pile_of[place], card = sampler.layout.cards[place]
    cdef double weight = weight_of(&sampler.evidence, &sampler.layout, pile, card)
    if sampler.read_players:
        weight *= habit_of(&sampler.evidence, pile, card) * sampler.hunches.odds[pile][card]
    return weight


cdef inline double credence_at(const Sampler* sampler, int owner) noexcept nogil:
    return credence_of(&sampler.evidence, &sampler.layout, owner) if sampler.read_players else 1.0


cdef inline bint is_ruled_out(const Sampler* sampler, int place, int card) noexcept nogil:
    return tally_at(sampler.evidence.lacks[sampler.pile_of[place]].suit[suit_of(card)], rank_of(card)) != 0


cdef inline void step(Sampler* sampler, double fault_odds) noexcept nogil:
    """Try one exchange. Each fault that it adds multiplies its chance by `fault_odds`."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef Layout* layout = &sampler.layout
    cdef uint64_t word = next_word(&sampler.random)
    cdef int first = high_product(word, sampler.size)
    cdef int second = high_product(word * sampler.size, sampler.size)
    if sampler.pile_of[first] == sampler.pile_of[second] or layout.cards[first] == layout.cards[second]:
        return
    cdef int one = owner_of(evidence, sampler.pile_of[first])
    cdef int other = owner_of(evidence, sampler.pile_of[second])
    cdef double bar = (<uint32_t>word + 0.5) / 4294967296.0
    bar *= weight_at(sampler, first) * weight_at(sampler, second)
    bar *= layout.credence[one] * layout.credence[other]
    exchange(sampler, first, second)
    cdef double one_credence = credence_at(sampler, one), other_credence = credence_at(sampler, other)
    cdef double odds = weight_at(sampler, first) * weight_at(sampler, second) * one_credence * other_credence
    cdef bint barred = (is_ruled_out(sampler, first, layout.cards[first])
                        or is_ruled_out(sampler, second, layout.cards[second]))
    if not layout.all_faults and (odds * fault_odds if barred else odds) <= bar:  # No need to count faults.
        exchange(sampler, first, second)
        return
    cdef int one_faults = faults_of(evidence, layout, one), other_faults = faults_of(evidence, layout, other)
    cdef int shared = shared_faults_of(evidence, layout)
    cdef int added = shared - layout.shared_faults + one_faults - layout.faults[one]
    if other != one:
        added += other_faults - layout.faults[other]
    for _ in range(added):
        odds *= fault_odds
    for _ in range(-added):
        bar *= fault_odds
    if odds <= bar:
        exchange(sampler, first, second)
        return
    if added and not layout.all_faults:
        exchange(sampler, first, second)
        sampler.last_sound = layout[0]
        exchange(sampler, first, second)
    layout.faults[one], layout.faults[other], layout.shared_faults = one_faults, other_faults, shared
    layout.credence[one], layout.credence[other] = one_credence, other_credence
    layout.all_faults += added


cdef inline void scatter(Sampler* sampler) noexcept nogil:
    """Deal the unknown cards to their places at random."""
    cdef const Evidence* evidence = &sampler.evidence
    cdef Layout* layout = &sampler.layout
    cdef int pile, owner, place = 0
    memset(layout, 0, sizeof(Layout))
    sampler.size = list_cards(&evidence.unknown, layout.cards)
    shuffle(evidence.book, &sampler.random, layout.cards, sampler.size, 1)
    for pile in range(PILES):
        owner = owner_of(evidence, pile)
        layout.held[pile] = evidence.known[pile]
        layout.whole[owner] = plus(&layout.whole[owner], &evidence.known[pile])
        layout.whole[owner] = plus(&layout.whole[owner], &evidence.played[pile])
        for _ in range(evidence.places[pile]):
            sampler.pile_of[place] = pile
            put(evidence, layout, pile, layout.cards[place])
            place += 1
    layout.all_faults = layout.shared_faults = shared_faults_of(evidence, layout)
    layout.credence[ASIDE] = 1
    for owner in range(evidence.book.players):
        layout.faults[owner] = faults_of(evidence, layout, owner)
        layout.all_faults += layout.faults[owner]
        layout.credence[owner] = credence_at(sampler, owner)


cdef inline void wander(Sampler* sampler, int visits) noexcept nogil:
    """Walk on from a sound layout, through so many sound ones."""
    cdef double fault_odds = 1.0 / (4 + sampler.size * sampler.size // 8)
    for _ in range(visits if sampler.size else 0):
        step(sampler, fault_odds)
        for _ in range(LONGEST_DETOUR):
            if not sampler.layout.all_faults:
                break
            step(sampler, fault_odds)
        if sampler.layout.all_faults:  # Giving up is a refused step, which keeps the weights.
            sampler.layout = sampler.last_sound


cdef inline bint start_walk(Sampler* sampler, Random random, bint read_players) noexcept nogil:
    """Find a sound layout, and walk until its origin is forgotten. False if none turns up."""
    cdef int attempt
    sampler.random, sampler.read_players = random, read_players
    if read_players:
        form_hunches(&sampler.hunches, &sampler.evidence)
    for attempt in range(ATTEMPTS):
        scatter(sampler)
        for _ in range(STEPS_AN_ATTEMPT):
            if not sampler.layout.all_faults:
                wander(sampler, 200 + 16 * sampler.size)
                return True
            # Every other attempt is freer to climb out of a dead end.
            step(sampler, 0.002 if attempt & 1 else 0.00001)
    return False
