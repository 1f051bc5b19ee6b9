# From any `rules=` argument to the core's RuleSet.

cimport cython

from pinochle._native.cards.cards cimport MAX_COPIES, Cards, beyond, copies_of, repeated
from pinochle._native.cards.cardset cimport ALL_CARDS, EACH_RANK, NINE, card_of, whole_rank
from pinochle._native.cards.packed cimport Packed, malformed, pack, tally_of, unpack
from pinochle._native.cards.word cimport lowest_bit
from pinochle._native.rules.dealing cimport prepare_dealing
from pinochle._native.rules.meld_lookup cimport MeldLookup, prepare_lookup
from pinochle._native.rules.ruleset cimport (
    MAX_BID_STEPS, BidRange, Counters, Heading, MeldTable, Partnership, RuleSet, RunMarriage, Upgrade,
)
from pinochle._native.rules.sides cimport prepare_sides
from pinochle._native.rules.steps cimport prepare_steps
from pinochle._native.rules.stock cimport prepare_singles

from pinochle._ruleset import DEFAULT_RULES, Rules, resolve_rules
from pinochle._ruleset.bids import bid_ranges, counted_meld_bids
from pinochle._ruleset.kinds import MELD_ROWS
from pinochle._ruleset.options import OPTIONS
from pinochle._support.errors import RulesError

cdef tuple MELD_NAMES = (*MELD_ROWS, "roundhouse", "run_extra")


cdef int choice(rules, str option) except -1:
    return OPTIONS[option].kind.schema["enum"].index(getattr(rules, option))


cdef unsigned int whole_ranks(ranks) except? 0:
    return sum([whole_rank(Rank(rank).value) for rank in ranks])


cdef int fill_table_and_deck(RuleSet* ruleset, rules) except -1:
    ruleset.players, ruleset.copies, ruleset.deck_size = rules.players, rules.copies, rules.deck_size
    ruleset.hand_size, ruleset.widow, ruleset.stock = rules.hand_size, rules.widow, rules.stock
    ruleset.tricks = ruleset.hand_size + ruleset.stock // 2
    ruleset.deck = ALL_CARDS if rules.nines else ALL_CARDS ^ whole_rank(NINE)
    ruleset.packed_deck[0] = tally_of(min(ruleset.copies, 4)) * (ruleset.deck & EACH_RANK)
    ruleset.packed_deck[1] = tally_of(max(ruleset.copies - 4, 0)) * (ruleset.deck & EACH_RANK)
    ruleset.partnership = <Partnership>choice(rules, "partner")
    prepare_sides(ruleset, rules.teams)
    prepare_dealing(ruleset)
    return 0


cdef int fill_melds(MeldTable* table, rules) except -1:
    cdef int row, count, copies = rules.copies
    extras = [rules.run_extra * count for count in range(1, MAX_COPIES + 1)]
    rows = {**rules.melds, "roundhouse": rules.roundhouse_bonus, "run_extra": extras}
    for row, name in enumerate(MELD_NAMES):
        for count, points in enumerate(rows[name][:copies], 1):
            table.points[row][count] = points
    for count in range(MAX_COPIES + 1):
        table.tallies[0][count], table.tallies[1][count] = tally_of(count) & 15, tally_of(count) >> 4
    table.run_ranks, table.roundhouse_ranks = whole_ranks(rules.run_cards), whole_ranks(rules.roundhouse)
    table.run_marriage = <RunMarriage>choice(rules, "run_marriage")
    table.has_run_extra = rules.run_extra != 0
    table.has_roundhouse_bonus = any(rules.roundhouse_bonus[:copies])
    table.halves = 1 + (copies > 4)
    return 0


cdef int fill_play(RuleSet* ruleset, rules) except -1:
    cdef int suit
    ruleset.may_trump_instead, ruleset.must_trump = rules.follow == "suit-or-trump", rules.must_trump
    ruleset.heading = <Heading>choice(rules, "must_head")
    ruleset.upgrade = <Upgrade>choice(rules, "meld_upgrade")
    ruleset.last_trick, ruleset.total_trick_points = rules.last_trick, rules.total_trick_points
    ruleset.round_up_from = rules.round_up_from
    values = sorted({rules.card_points[rank] for rank in RANKS} - {0}, reverse=True)
    for points in values:
        ranks = [rank for rank in RANKS if rules.card_points[rank] == points]
        ruleset.by_points[ruleset.counter_groups] = Counters(whole_ranks(ranks), points)
        ruleset.counter_groups += 1
        ruleset.counters |= whole_ranks(ranks)
        ruleset.high_counters |= whole_ranks(ranks) if 2 * points > values[0] else 0
        for rank in ranks:
            for suit in range(4):
                ruleset.card_points[card_of(suit, rank.value)] = points
    return 0


cdef int fill_contract(RuleSet* ruleset, rules) except -1:
    """The options that play no part in a game with a stock, where they stay 0."""
    ruleset.one_round, ruleset.redeal = rules.auction == "one-round", rules.all_pass == "redeal"
    ruleset.min_bid, ruleset.stuck_bid = rules.min_bid, rules.stuck_bid or rules.min_bid
    ruleset.max_opening_bid, ruleset.misdeal_nines = rules.max_opening_bid, rules.misdeal_nines
    for bids in bid_ranges(rules)[:MAX_BID_STEPS]:
        if bids:
            ruleset.bid_ranges[ruleset.bid_range_count] = BidRange(bids.start, bids[-1], bids.step)
            ruleset.bid_range_count += 1
    bids = counted_meld_bids(rules)
    ruleset.has_meld_bids, ruleset.meld_bids = rules.has_meld_bids, BidRange(bids.start, bids[-1], bids.step)
    ruleset.widow_shown, ruleset.trump_before_widow = rules.widow_shown, rules.trump_before_widow
    ruleset.trump_needs_marriage = rules.trump_needs_marriage
    ruleset.no_marriage_meld = rules.no_marriage_meld
    ruleset.passing, ruleset.bury_unmelded = rules.passing, rules.bury == "unmelded"
    ruleset.lead_trump, ruleset.meld_needs_trick = rules.lead_trump, rules.meld_needs_trick
    ruleset.min_meld, ruleset.min_trick_points = rules.min_meld, rules.min_trick_points
    ruleset.defenders_share_meld, ruleset.concede_bonus = rules.defenders_share_meld, rules.concede_bonus
    ruleset.set_penalty, ruleset.set_share = rules.set_penalty, rules.set_share
    ruleset.set_bonus, ruleset.concede_meld = rules.set_bonus, rules.concede_meld
    ruleset.moon, ruleset.moon_adds = rules.moon, rules.moon_adds
    ruleset.moon_spares_meld, ruleset.moon_wins = rules.moon_spares_meld, rules.moon_wins
    ruleset.moon_penalty = rules.moon_penalty or rules.moon
    ruleset.bidder_goes_out, ruleset.must_bid_to_win = rules.bidder_goes_out, rules.must_bid_to_win
    return 0


@cython.final
@cython.internal
cdef class CompiledRules:
    """Never changed once it is made, so any thread may read it."""

    cdef RuleSet ruleset
    cdef MeldLookup lookup
    cdef object rules


cdef CompiledRules compile_rules(rules):
    cdef CompiledRules compiled = rules._compiled
    if compiled is not None:
        return compiled
    compiled = CompiledRules.__new__(CompiledRules)
    compiled.rules = rules
    cdef RuleSet* ruleset = &compiled.ruleset
    fill_table_and_deck(ruleset, rules)
    fill_melds(&ruleset.melds, rules)
    fill_play(ruleset, rules)
    if not rules.stock:
        fill_contract(ruleset, rules)
    ruleset.target, ruleset.mercy, ruleset.game_deals = rules.target, rules.mercy, rules.game_deals
    ruleset.win_by_lead, ruleset.play_on_ties = rules.win_by_lead, rules.play_on_ties
    prepare_steps(ruleset)
    prepare_singles(ruleset)
    prepare_lookup(&compiled.lookup, &ruleset.melds)
    object.__setattr__(rules, "_compiled", compiled)
    return compiled


cdef object DEFAULT = DEFAULT_RULES
cdef CompiledRules COMPILED_DEFAULT = compile_rules(Rules.named(DEFAULT))
cdef dict COMPILED_PRESETS = {}


cdef inline CompiledRules compiled_rules(rules):
    return COMPILED_DEFAULT if rules is DEFAULT else other_compiled_rules(rules)


cdef CompiledRules other_compiled_rules(rules):
    if type(rules) is Rules:
        return compile_rules(rules)
    compiled = COMPILED_PRESETS.get(rules) if type(rules) is str else None
    if compiled is None:
        compiled = compile_rules(resolve_rules(rules))
        if type(rules) is str and rules in Rules.presets():
            COMPILED_PRESETS.setdefault(rules, compiled)
    return compiled


cdef object outside_deck(CompiledRules compiled, const Packed* hand, str field):
    """The error that says why the deck cannot supply these cards, and which preset's can."""
    cdef int copies = compiled.ruleset.copies
    cdef Cards cards = unpack(hand, 2), deck = repeated(compiled.ruleset.deck, copies)
    cdef int card = lowest_bit(beyond(&cards, &deck, MAX_COPIES))
    name = compiled.rules.name
    if copies_of(&deck, card):
        cause = f"{copies_of(&cards, card)} copies of {CARDS[card]}, but the {name} deck has only {copies}"
        code = "too_many_copies"
    else:
        cause = f"{CARDS[card]} is not in the {name} deck, which has no nines"
        code = "not_in_deck"
    for name in Rules.presets():
        if not malformed(hand, compiled_rules(name).ruleset.packed_deck, 2):
            return RulesError(f"{cause}; the {name!r} rules have these cards", code=code, field=field)
    copies = 6 if cards.plane[4] else 4
    cause += f"; house rules with nines = true and copies = {copies} have these cards"
    return RulesError(cause, code=code, field=field)


cdef inline int check_in_deck(CompiledRules compiled, const Packed* hand, str field) except -1:
    cdef const uint32_t* deck = compiled.ruleset.packed_deck
    if ((hand.half[0][0] | hand.half[0][1] | hand.half[0][2] | hand.half[0][3]) & ~deck[0]
            | (hand.half[1][0] | hand.half[1][1] | hand.half[1][2] | hand.half[1][3]) & ~deck[1]):
        raise outside_deck(compiled, hand, field)
    return 0


cdef int check_cards_in_deck(CompiledRules compiled, const Cards* cards, str field) except -1:
    cdef Packed hand = pack(cards, 2)
    return check_in_deck(compiled, &hand, field)


cdef Cards read_hand_in_deck(CompiledRules compiled, source) except *:
    cdef Packed hand
    read_packed(&hand, source, "hand")
    check_in_deck(compiled, &hand, "hand")
    return unpack(&hand, 2)


def hand_in_deck(cards, rules):
    """The cards as a Hand, or a RulesError if the deck of these rules does not hold them."""
    return hand_of(read_hand_in_deck(compiled_rules(rules), cards))


def whole_deck(rules):
    """Every card of these rules' deck, as a Hand."""
    cdef CompiledRules compiled = compiled_rules(rules)
    return hand_of(repeated(compiled.ruleset.deck, compiled.ruleset.copies))
