# A compiled player's move, whatever its kind and whatever the step.

from ..cards.cards cimport Cards
from ..cards.cardset cimport CardSet
from ..cards.word cimport Word, any_lane, choose, less, same, when
from ..rules.legal cimport buriable_cards, legal_cards, nameable_suits
from ..rules.ruleset cimport RuleSet
from ..rules.stock cimport has_stock
from ..rules.table cimport (
    AUCTION, BURYING, CALLING, CONCEDE, DECLARING, GIVING, NAMING, OPENING, RETURNING, STOCK_TRICK, TRICKS,
    Move, Step,
)
from .chance cimport any_of, random_move, roll
from .learned.bidding cimport Holding, describe_bids, holding_of
from .learned.cardplay cimport describe_cards
from .learned.contract cimport describe_calls, describe_opening, describe_suits
from .learned.exchange cimport describe_burial, describe_pass
from .learned.net cimport Decision, decide
from .learned.quick cimport quick_card
from .player cimport AT_RANDOM, LEARNED, Experience, Player, Sight
from .rule.appraisal cimport Appraisal, appraise
from .rule.bidding cimport Limit, limit_of, rule_bid, rule_call, rule_opening, rule_trump
from .rule.cardplay cimport rule_follow, rule_lead
from .rule.exchange cimport rule_bury, rule_give, rule_return
from .rule.stockplay cimport rule_declaration, rule_stock_card


# What a seat works out from its hand before it bids. The limit comes first: the rule player needs no more.
ctypedef struct Assessment:
    Limit limit
    Holding holding


cdef inline void assess(
    const RuleSet* rules, const Experience* experience, const Cards* hand, bint for_learned,
    Assessment* assessment,
) noexcept nogil:
    cdef Appraisal appraisal = appraise(rules, experience, hand, True)
    assessment.limit = limit_of(rules, experience, hand, &appraisal)
    if for_learned:
        assessment.holding = holding_of(rules, experience, hand, &appraisal)


cdef inline bint asks_net(const Player* player, Step step) noexcept nogil:
    return player.kind == LEARNED and not player.by_rule >> step & 1


cdef inline Move learned_bid(
    const Sight* sight, const Player* player, const Holding* holding, Word deciding
) noexcept nogil:
    cdef Decision decision
    describe_bids(sight, player, holding, &decision, deciding)
    return decide(&decision, player)


cdef inline Move choose_bid(
    const Sight* sight, const Player* player, const Assessment* assessment, Word deciding
) noexcept nogil:
    """`deciding` is the lanes in which this player is on turn. In the others, the move means nothing."""
    if player.kind == AT_RANDOM:
        return random_move(sight, player)
    if asks_net(player, AUCTION):
        return learned_bid(sight, player, &assessment.holding, deciding)
    return rule_bid(sight, &assessment.limit)


cdef inline CardSet learned_card(const Sight* sight, const Player* player, CardSet legal) noexcept nogil:
    cdef CardSet several = when(legal & (legal - 1), legal)
    cdef Decision decision
    if not any_lane(several):
        return legal
    if player.quick:
        return choose(several, quick_card(sight, player.weights, several), legal)
    describe_cards(sight, &decision, several)
    return choose(several, decide(&decision, player), legal)


cdef inline CardSet choose_card(const Sight* sight, const Player* player, Word deciding) noexcept nogil:
    cdef CardSet card, legal = legal_cards(sight.rules, sight.table, sight.hand.plane[0])
    if player.kind == AT_RANDOM:
        return any_of(legal, roll(sight, player, 0))
    if asks_net(player, TRICKS):
        card = learned_card(sight, player, when(deciding, legal))
    elif has_stock(sight.rules) and sight.table.clock.step == STOCK_TRICK:
        card = rule_stock_card(sight)
    elif sight.table.clock.trick_size:
        card = rule_follow(sight.rules, sight.table, sight.hand, legal)
    else:
        card = rule_lead(sight.rules, sight.table, sight.hand, legal)
    if player.slip:
        card = choose(less(roll(sight, player, 1), player.slip), any_of(legal, roll(sight, player, 0)), card)
    return card


cdef inline void describe_move(const Sight* sight, Decision* decision, Word deciding) noexcept nogil:
    """Describe to the net a choice that comes between the auction and the first lead."""
    cdef Step step = sight.table.clock.step
    if step == NAMING:
        describe_suits(sight, decision, deciding)
    elif step == CALLING:
        describe_calls(sight, decision, deciding)
    elif step == OPENING:
        describe_opening(sight, decision, deciding)
    elif step == BURYING:
        describe_burial(sight, decision, when(deciding, buriable_cards(sight.rules, sight.table, sight.hand)))
    else:
        describe_pass(sight, decision, when(deciding, sight.hand.plane[0]))


cdef inline Move learned_move(const Sight* sight, const Player* player, Word deciding) noexcept nogil:
    cdef Decision decision
    if player.quick and sight.table.clock.step == BURYING:
        return learned_card(
            sight, player, when(deciding, buriable_cards(sight.rules, sight.table, sight.hand)))
    describe_move(sight, &decision, deciding)
    cdef Move move = decide(&decision, player)
    if sight.table.clock.step == NAMING:
        return choose(nameable_suits(sight.rules, sight.hand), move, same(CONCEDE))
    return move


cdef inline Move rule_move(const Sight* sight) noexcept nogil:
    cdef Step step = sight.table.clock.step
    if step == NAMING:
        return rule_trump(sight)
    if step == CALLING:
        return rule_call(sight)
    if step == GIVING:
        return rule_give(sight)
    if step == RETURNING:
        return rule_return(sight)
    return rule_bury(sight) if step == BURYING else rule_opening(sight)


cdef inline Move choose_other_move(const Sight* sight, const Player* player, Word deciding) noexcept nogil:
    """Choose a move that is neither a bid nor a card played."""
    if player.kind == AT_RANDOM:
        return random_move(sight, player)
    if has_stock(sight.rules):
        return rule_declaration(sight)
    if asks_net(player, sight.table.clock.step):
        return learned_move(sight, player, deciding)
    return rule_move(sight)


cdef inline Move choose_move(const Sight* sight, const Player* player, Word deciding) noexcept nogil:
    cdef Step step = sight.table.clock.step
    cdef Assessment assessment
    if step == TRICKS or step == STOCK_TRICK:
        return choose_card(sight, player, deciding)
    if step != AUCTION:
        return choose_other_move(sight, player, deciding)
    if player.kind != AT_RANDOM:
        assess(sight.rules, sight.experience, sight.hand, player.kind == LEARNED, &assessment)
    return choose_bid(sight, player, &assessment, deciding)
