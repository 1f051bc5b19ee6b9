# From any `rules=` argument to the core's Book.

cimport cython

from pinochle._native.rules.bits cimport (
    EACH_RANK, KINDS, Mask, copies_of, just, popcount, rank_of, tally_of, well_formed,
)
from pinochle._native.rules.book cimport MAX_BID_STEPS, BidRange, Book, Heading, MeldTable, Partnership
from pinochle._native.rules.dealing cimport prepare_dealing

from pinochle._support.errors import RulesError
from pinochle._ruleset import DEFAULT_RULES, Rules, resolve_rules
from pinochle._ruleset.bids import bid_ranges
from pinochle._ruleset.options import CHOICES, MELD_ROWS

cdef tuple MELD_NAMES = (*MELD_ROWS, "roundhouse", "run_extra")


cdef int choice(rules, str option) except -1:
    return CHOICES[option].index(getattr(rules, option))


cdef unsigned int rank_nibbles(str letters) except? 0:
    return sum([15 << 4 * Rank(letter).value for letter in letters])


cdef int fill_meld_table(MeldTable* table, rules) except -1:
    cdef int row, count, tally
    extras = [rules.run_extra * count for count in range(1, 5)]
    rows = {**rules.melds, "roundhouse": rules.roundhouse_bonus, "run_extra": extras}
    for row, name in enumerate(MELD_NAMES):
        for count, points in enumerate(rows[name][:4], 1):
            table.by_count[row][count] = points
        for tally in range(16):
            table.by_tally[row][tally] = table.by_count[row][popcount(tally)]
    table.run_ranks = rank_nibbles(rules.run_cards)
    table.roundhouse_ranks = rank_nibbles(rules.roundhouse)
    table.run_marriage = choice(rules, "run_marriage")
    table.has_run_extra = rules.run_extra != 0
    table.has_roundhouse_bonus = any(rules.roundhouse_bonus)
    return 0


cdef int fill_book(Book* book, rules) except -1:
    cdef int card
    book.players = rules.players
    for seat in range(rules.players):
        book.left[seat], book.right[seat] = (seat + 1) % rules.players, (seat - 1) % rules.players
    book.copies = rules.copies
    book.hand_size = rules.hand_size
    book.widow = rules.widow
    book.deck_size = rules.deck_size
    book.passing = rules.passing
    book.deck = tally_of(book.copies) * (EACH_RANK if rules.nines else EACH_RANK - 1)
    book.widow_shown = rules.widow_shown
    book.trump_before_widow = rules.trump_before_widow
    book.trump_needs_marriage = rules.trump_needs_marriage
    book.bury_unmelded = rules.bury == "unmelded"
    book.partnership = <Partnership>choice(rules, "partner")

    book.one_round = rules.auction == "one-round"
    book.redeal = rules.all_pass == "redeal"
    book.min_bid = rules.min_bid
    book.max_opening_bid = rules.max_opening_bid
    for bids in bid_ranges(rules)[:MAX_BID_STEPS]:
        if bids:
            book.bid_ranges[book.bid_range_count] = BidRange(bids.start, bids[-1], bids.step)
            book.bid_range_count += 1

    book.may_trump_instead = rules.follow == "suit-or-trump"
    book.must_trump = rules.must_trump
    book.heading = <Heading>choice(rules, "must_head")
    for card in range(KINDS):
        book.card_points[card] = rules.card_points[RANKS[rank_of(card)]]
        book.counters |= just(card) if book.card_points[card] else 0
    book.last_trick = rules.last_trick
    book.total_trick_points = rules.total_trick_points

    book.min_meld = rules.min_meld
    book.min_trick_points = rules.min_trick_points
    book.defenders_share_meld = rules.defenders_share_meld
    fill_meld_table(&book.melds, rules)
    book.has_worthless_meld = book.melds.has_roundhouse_bonus or not all(map(all, rules.melds.values()))
    prepare_dealing(book)
    return 0


@cython.final
@cython.internal
cdef class RuleBook:
    cdef Book book
    cdef object rules


cdef RuleBook compile_rules(rules):
    cdef RuleBook compiled = rules._book
    if compiled is None:
        compiled = RuleBook.__new__(RuleBook)
        compiled.rules = rules
        fill_book(&compiled.book, rules)
        object.__setattr__(rules, "_book", compiled)
    return compiled


cdef object DEFAULT = DEFAULT_RULES
cdef RuleBook DEFAULT_BOOK = compile_rules(Rules.named(DEFAULT))
cdef dict PRESET_BOOKS = {}


cdef inline RuleBook book_for(rules):
    return DEFAULT_BOOK if rules is DEFAULT else other_book_for(rules)


cdef RuleBook other_book_for(rules):
    if type(rules) is Rules:
        return compile_rules(rules)
    compiled = PRESET_BOOKS.get(rules) if type(rules) is str else None
    if compiled is None:
        compiled = compile_rules(resolve_rules(rules))
        if type(rules) is str and rules in Rules.presets():
            PRESET_BOOKS[rules] = compiled
    return compiled


cdef str outside_deck(RuleBook compiled, const Mask* cards):
    """Why the deck cannot supply these cards, and which preset's can."""
    cdef int card, copies = compiled.book.copies
    cdef Mask deck = each_suit(compiled.book.deck)
    card = [card for card in range(KINDS) if copies_of(cards, card) > copies_of(&deck, card)][0]
    name = compiled.rules.name
    if copies_of(&deck, card):
        cause = f"{copies_of(cards, card)} copies of {CARDS[card]}, but the {name} deck has only {copies}"
    else:
        cause = f"{CARDS[card]} is not in the {name} deck, which has no nines"
    for name in Rules.presets():
        if well_formed(cards, book_for(name).book.deck):
            return f"{cause}; the {name!r} rules have these cards"
    return f"{cause}; house rules with nines = true and copies = 4 have these cards"


cdef inline int check_in_deck(RuleBook compiled, const Mask* cards) except -1:
    if (cards.suit[0] | cards.suit[1] | cards.suit[2] | cards.suit[3]) & ~compiled.book.deck:
        raise RulesError(outside_deck(compiled, cards))
    return 0


def hand_in_deck(cards, rules):
    """The cards as a Hand, or a RulesError if the deck of these rules does not hold them."""
    cdef Mask mask
    read_hand(&mask, cards)
    check_in_deck(book_for(rules), &mask)
    return hand_of(mask)


def whole_deck(rules):
    """Every card of these rules' deck, as a Hand."""
    return hand_of(each_suit(book_for(rules).book.deck))
