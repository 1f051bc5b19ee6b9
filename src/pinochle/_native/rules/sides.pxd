# Seats, who becomes the bidder's partner, and who is on whose side.

from libc.stdint cimport uint32_t

from ..cards.cardset cimport ACE, EACH_NIBBLE, NONE, TEN, CardSet, tops, whole_rank
from ..cards.word cimport LANES, Word, choose, count, first_lane, less, lowest_bit, most, scaled_down, when
from .ruleset cimport CALLED_LEFT, CALLED_RIGHT, EACH_ALONE, FIRST_ACE, FIXED, LEFT_NEIGHBOUR, RuleSet


# A full nibble for each seat. One seat is held as a set of one, and nobody as 0.
ctypedef Word Seats


cdef inline uint32_t one_seat(int number) noexcept nogil:
    return <uint32_t>15 << 4 * number


cdef inline Word is_among(int number, Seats seats) noexcept nogil:
    """All ones or 0."""
    return scaled_down(seats << 28 - 4 * number, 31)


cdef inline Word seat_number(Seats seat) noexcept nogil:
    return count((seat - 1) & ~seat) >> 2


cdef inline int only_seat(Seats seat) noexcept nogil:
    """The number of the seat in a single deal. There must be one."""
    return lowest_bit(first_lane(seat)) >> 2


cdef inline int seat_or_none(Seats seat) noexcept nogil:
    return only_seat(seat) if first_lane(seat) else NONE


cdef inline Word seat_count(Seats seats) noexcept nogil:
    return count(seats & EACH_NIBBLE)


cdef inline Seats first_seat(Seats seats) noexcept nogil:
    cdef Word bit = seats & -seats
    return (bit << 4) - bit


cdef inline Seats seats_marked(Word marks) noexcept nogil:
    """The seats whose nibble is not 0. No nibble may have more than one bit set."""
    cdef Word top = (marks + <uint32_t>0x77777777) & (<uint32_t>EACH_NIBBLE << 3)
    return (top << 1) - (top >> 3)


cdef inline Seats left_of(const RuleSet* rules, Seats seats, int places) noexcept nogil:
    return (seats << 4 * places | seats >> 4 * (rules.players - places)) & rules.everyone


cdef inline Seats right_of(const RuleSet* rules, Seats seats) noexcept nogil:
    return left_of(rules, seats, rules.players - 1)


cdef inline Word of_seat(const RuleSet* rules, const Word* by_seat, Seats seat) noexcept nogil:
    """That seat's entry, or 0 for nobody."""
    cdef Word found = 0
    cdef int number
    if LANES == 1 and first_lane(seat):
        return by_seat[only_seat(seat)]
    for number in range(rules.players):
        found |= when(seat & one_seat(number), by_seat[number])
    return found


cdef inline Word sum_over(const RuleSet* rules, const Word* by_seat, Seats seats) noexcept nogil:
    cdef Word total = 0
    cdef int number
    for number in range(rules.players):
        total += when(seats & one_seat(number), by_seat[number])
    return total


cdef inline void prepare_sides(RuleSet* rules, int fixed_teams) noexcept nogil:
    cdef int number
    rules.teams = 0
    if rules.partnership == FIXED:
        rules.teams = fixed_teams
    elif rules.partnership == EACH_ALONE:
        rules.teams = rules.players
    for number in range(rules.players):
        rules.everyone |= one_seat(number)
        if number == 0 or (rules.teams and number % rules.teams == 0):
            rules.first_team |= one_seat(number)


cdef inline bint has_partnerships(const RuleSet* rules) noexcept nogil:
    """Whether partners know each other before the deal."""
    return rules.partnership == FIXED


cdef inline bint finds_partner(const RuleSet* rules) noexcept nogil:
    """Whether the cards decide who is the bidder's partner."""
    return not rules.teams


cdef inline bint calls_partner(const RuleSet* rules) noexcept nogil:
    return rules.partnership in (CALLED_LEFT, CALLED_RIGHT)


cdef inline bint passes_cards(const RuleSet* rules) noexcept nogil:
    return rules.passing and rules.partnership != EACH_ALONE


cdef inline bint defenders_unite(const RuleSet* rules) noexcept nogil:
    """Whether all who are outside the bidding side are one side."""
    return rules.teams <= 2 and not rules.stock


cdef inline int side_count(const RuleSet* rules) noexcept nogil:
    return rules.teams if rules.teams else 2


cdef inline Seats team_of(const RuleSet* rules, Seats seat) noexcept nogil:
    """The seat, and those that it knows to be its partners before any trump is named."""
    cdef Seats team = seat
    cdef int number
    if has_partnerships(rules):
        for number in range(rules.teams):
            team |= when(seat & rules.first_team << 4 * number, rules.first_team << 4 * number)
    return team


cdef inline Seats side_of(const RuleSet* rules, Seats bidding_side, Seats seat) noexcept nogil:
    """The seat and its allies. The bidding side must be known."""
    if not defenders_unite(rules):
        return team_of(rules, seat)
    return choose(bidding_side & seat, bidding_side, bidding_side ^ rules.everyone)


cdef inline Seats seated_partner(const RuleSet* rules, Seats bidder) noexcept nogil:
    """The partner who passes cards, where teams are fixed; or else nobody."""
    return when(
        has_partnerships(rules), left_of(rules, bidder, rules.teams if has_partnerships(rules) else 1)
    )


cdef inline Seats possible_partners(const RuleSet* rules, Seats bidder) noexcept nogil:
    if rules.teams:
        return seated_partner(rules, bidder)
    return left_of(rules, bidder, 1) if rules.partnership == LEFT_NEIGHBOUR else bidder ^ rules.everyone


cdef inline CardSet partner_cards(const RuleSet* rules, CardSet trumps, CardSet called) noexcept nogil:
    """The cards that can make their holder the partner."""
    if rules.partnership == LEFT_NEIGHBOUR:
        return trumps & (whole_rank(ACE) | whole_rank(TEN))
    return trumps if rules.partnership == FIRST_ACE else called


cdef inline Seats find_partner(
    const RuleSet* rules, const CardSet* dealt, Seats bidder, CardSet trumps, CardSet called
) noexcept nogil:
    """Going round from the bidder, the first seat that was dealt the best of the partner's cards."""
    cdef CardSet wanted = partner_cards(rules, trumps, called), best = 0, claim
    cdef Seats seat = bidder, partner = 0, candidates = possible_partners(rules, bidder)
    for _ in range(rules.players - 1):
        seat = right_of(rules, seat) if rules.partnership == CALLED_RIGHT else left_of(rules, seat, 1)
        claim = tops(of_seat(rules, dealt, seat & candidates) & wanted)
        partner = choose(less(best, claim), seat, partner)
        best = most(best, claim)
    return partner
