# Converts between Actions and the core's moves. An Action means the same anywhere, but a move is a number
# whose meaning depends on the step of the deal.

from libc.stdint cimport uint32_t

from pinochle._native.cards.cards cimport Cards, repeated
from pinochle._native.cards.cardset cimport ALL_CARDS, just
from pinochle._native.cards.word cimport lowest_bit
from pinochle._native.rules.auction cimport least_bid_from
from pinochle._native.rules.legal cimport choices_with_leads
from pinochle._native.rules.ruleset cimport SINGLE_MELDS, RuleSet
from pinochle._native.rules.stock cimport (
    MOST_MELDS, cards_in_meld, count_of, list_melds, trump_suit,
)
from pinochle._native.rules.table cimport (
    AUCTION, BURYING, CALLING, CONCEDE, DECLARING, DRAW, EXCHANGE_DIX, GIVING, MELD, MISDEAL, MOON, NAMING,
    NO_MOVE, OPENING, PASS, RETURNING, STOCK_TRICK, TRICKS, UNSEEN, Step, Table,
)

# The moves that have a bit of their own, in the order in which they are listed.
cdef tuple FLAGGED_MOVES = (
    (MISDEAL, TO_CLAIM_MISDEAL), (MOON, TO_SHOOT), (CONCEDE, TO_CONCEDE), (EXCHANGE_DIX, TO_EXCHANGE),
    (DRAW, TO_DRAW),
)


cdef inline Verb usual_verb(Step step) noexcept:
    """The verb that goes with a bid, a suit or cards at this step."""
    if step == TRICKS or step == OPENING or step == STOCK_TRICK:
        return TO_PLAY
    if step == GIVING or step == RETURNING:
        return TO_GIVE
    return (TO_BID if step == AUCTION else TO_NAME if step == NAMING else TO_CALL if step == CALLING
            else TO_BURY if step == BURYING else TO_MELD)


cdef inline Cards meld_cards(const RuleSet* ruleset, uint32_t meld) noexcept:
    return repeated(cards_in_meld(ruleset, meld), count_of(meld))


cdef uint32_t meld_with(const RuleSet* ruleset, const Table* table, Hand cards) except 0:
    cdef int index, more
    for index in range(SINGLE_MELDS):
        single = ruleset.singles[trump_suit(table)].move[index]
        for more in range(ruleset.copies):
            if single and hand_of(meld_cards(ruleset, single + more)) == cards:
                return single + more
    return NO_MOVE


cdef inline uint32_t move_for(const RuleSet* ruleset, const Table* table, Action action) except? NO_MOVE:
    """The core's move for the action, or NO_MOVE if the step takes no such action.

    At OPENING the bidder may concede, shoot the moon or play on. A card led there means playing on.
    """
    cdef Step step = table.clock.step
    cdef Verb verb = action.verb()
    if verb == usual_verb(step):
        if verb == TO_BID:
            return action.value() if 0 < action.value() < CONCEDE else NO_MOVE
        if verb == TO_MELD:
            return meld_with(ruleset, table, action.melded) if step == DECLARING else NO_MOVE
        return UNSEEN if action.value() == NOT_SEEN else just(action.value())
    if verb == TO_PASS and step == AUCTION:
        return PASS
    for move, its_verb in FLAGGED_MOVES:
        if verb == its_verb:
            return move
    return NO_MOVE


cdef Action action_for(const RuleSet* ruleset, Step step, uint32_t move):
    if move & MELD:
        return new_action(code_of(TO_MELD, 0), hand_of(meld_cards(ruleset, move)))
    if move & ~ALL_CARDS:
        return [action_of(<Verb><int>verb, 0) for flag, verb in FLAGGED_MOVES if flag == move][0]
    if step == AUCTION:
        return action_of(TO_BID if move else TO_PASS, move)
    return action_of(usual_verb(step), lowest_bit(move))


cdef tuple legal_actions_of(const RuleSet* ruleset, const Table* table, const Cards* hand):
    cdef Step step = table.clock.step
    cdef uint32_t melds[MOST_MELDS]
    cdef uint32_t bid, options = choices_with_leads(ruleset, table, hand)
    cdef int index
    cdef list actions
    if step == TRICKS:
        return distinct_cards(options, ACTIONS[TO_PLAY])
    if step == AUCTION:
        actions, bid = [action_of(TO_PASS, 0)], least_bid_from(ruleset, table, 0)
        while bid:
            actions.append(action_of(TO_BID, bid))
            bid = least_bid_from(ruleset, table, bid + 1)
    elif step == NAMING:
        actions = [action_of(TO_NAME, index) for index in range(4) if options >> index & 1]
    elif step == DECLARING:
        actions = [
            action_for(ruleset, step, melds[index])
            for index in range(list_melds(ruleset, table, hand, melds))
        ]
    else:
        actions = list(distinct_cards(options, ACTIONS[usual_verb(step)]))
    return tuple(actions + [action_of(<Verb><int>verb, 0) for flag, verb in FLAGGED_MOVES if options & flag])
