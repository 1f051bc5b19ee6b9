# Which card the rule player plays. Each choice narrows the legal cards through a list of preferences.

from ...cards.cards cimport MAX_COPIES, Cards, beyond, length
from ...cards.cardset cimport (
    ACE, ALL_CARDS, CardSet, below, lowest, narrow, suits_among, tops, whole_rank, whole_suit,
)
from ...cards.word cimport Word, choose, equal, least, less, same, unless, when
from ...rules.ruleset cimport RuleSet
from ...rules.sides cimport Seats, right_of, seats_marked, side_of
from ...rules.table cimport Table


cdef inline CardSet masters(const RuleSet* rules, const Table* table, const Cards* hand) noexcept nogil:
    """The cards that no card outside this hand can beat in their own suit."""
    return ~below(beyond(&table.unplayed, hand, rules.copies))


cdef inline Seats void_in(const Table* table, CardSet suit) noexcept nogil:
    return seats_marked(table.voids & suit)


cdef inline Seats last_with_trumps(const RuleSet* rules, const Table* table, Seats side) noexcept nogil:
    """The seat that plays last to this trick, if it is on this side and may have a trump."""
    return right_of(rules, table.leader) & side & ~void_in(table, table.trumps)


cdef inline CardSet in_shortest_suit(
    const RuleSet* rules, const Cards* held, CardSet cards, Word longest_instead
) noexcept nogil:
    """Those of the cards that are in the suit of which fewest are held. Ties go to the first suit."""
    cdef Word flip = when(longest_instead, 63), best = 1 << 30, ranked
    cdef int suit
    for suit in range(4):
        # The length is in the high bits and the suit's mask in the low, so the minimum names the suit too.
        ranked = (length(held, whole_suit(suit), rules.copies) ^ flip) << 24 | (whole_suit(suit) & ALL_CARDS)
        best = least(best, choose(cards & whole_suit(suit), ranked, same(1 << 30)))
    return cards & best


cdef inline CardSet rule_lead(
    const RuleSet* rules, const Table* table, const Cards* hand, CardSet legal
) noexcept nogil:
    """Lead a master trump, else a sure winner, else a low trump from a long suit, else a cheap loser."""
    cdef Cards others
    cdef int k
    for k in range(MAX_COPIES):
        others.plane[k] = table.unplayed.plane[k] & ~hand.plane[k]
    cdef Seats side = side_of(rules, table.bidding_side, table.turn), cover
    cdef Word their_trumps = length(&others, table.trumps, rules.copies)
    cdef Word own_trumps = length(hand, table.trumps, rules.copies)
    cdef Seats ruffers = when(their_trumps, table.waiting & ~side & ~void_in(table, table.trumps))
    cdef CardSet top = masters(rules, table, hand), sacrifices = ~rules.counters
    cdef CardSet trumps = when(ruffers, legal & table.trumps), plain = legal & ~table.trumps
    cdef CardSet winners = plain & top & ~suits_among(ruffers & table.voids)
    cdef CardSet drawing = when(side & table.bidding_side, trumps & top)
    cdef CardSet forcing = when(table.turn & table.bidder, trumps & ~less(own_trumps << 1, their_trumps))
    if rules.may_trump_instead:
        # Anyone may trump an ace, so counters are led only when a friend who may trump plays last.
        cover = last_with_trumps(rules, table, side)
        winners = choose(cover, winners, unless(ruffers, winners))
        sacrifices = choose(unless(forcing, cover), rules.counters, sacrifices)
    else:
        drawing = unless(unless(table.moon, less(own_trumps << 2, 3 * their_trumps)), drawing)
    cdef CardSet high = choose(drawing, drawing, winners)
    cdef CardSet cards = choose(high, high, choose(forcing, forcing, narrow(legal, plain)))
    # Lead a winner in the others' longest suit, which they must follow. Lead a loser in their shortest,
    # where they must spend trumps.
    cards = in_shortest_suit(rules, &others, cards, high)
    return choose(high, tops(cards), lowest(narrow(cards, sacrifices)))


cdef inline CardSet rule_follow(
    const RuleSet* rules, const Table* table, const Cards* hand, CardSet legal
) noexcept nogil:
    """Win as cheaply as is safe. Failing that, give counters to our tricks and keep them from theirs."""
    cdef CardSet led = table.trick.led, trumps = table.trumps, top = masters(rules, table, hand)
    cdef CardSet top_trumps = top & trumps, spared
    cdef Seats side = side_of(rules, table.bidding_side, table.turn), foes = table.waiting & ~side, cover
    cdef Seats cannot_follow = void_in(table, led)
    cdef CardSet safe = choose(foes & ~cannot_follow, (top & led) | (trumps & ~led), same(ALL_CARDS))
    safe = choose(foes & cannot_follow & ~void_in(table, trumps), top_trumps, safe)
    cdef Word ours = when(side & table.trick.winner, safe & table.trick.best)
    cdef CardSet takers = unless(ours, legal & table.trick.beating & safe)
    if rules.may_trump_instead or not rules.must_trump:
        # Trumping is a choice: leave it to a friend who plays last, and spend no master on few points.
        cover = last_with_trumps(rules, table, side) & ~table.turn
        spared = less(table.trick.points * (2 * rules.tricks), rules.total_trick_points) & top_trumps
        spared = choose(cover | equal(table.trick.points, 0), trumps, spared)
        takers &= ~when(legal & ~trumps, spared)
        if rules.may_trump_instead:
            ours |= unless(takers | (led & trumps) | (table.trick.best & top_trumps), cover)
    cdef CardSet cards = narrow(choose(takers, takers, legal), unless(ours | takers, ~rules.counters))
    cards = narrow(narrow(cards, ~trumps), ~whole_rank(ACE))
    return lowest(narrow(cards, when(ours | takers, rules.counters)))
