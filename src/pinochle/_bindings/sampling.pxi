# Inference: what a view says of the unseen cards, ready to be sampled.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from pinochle._native.cards.cards cimport Cards, remove_cards
from pinochle._native.cards.cardset cimport just
from pinochle._native.cards.random cimport SAMPLING, next_word, stream
from pinochle._native.inference.construct cimport MOST_EXAMPLES
from pinochle._native.inference.evidence cimport (
    Evidence, add_known_cards, add_move, begin_evidence, gather_evidence,
)
from pinochle._native.inference.hearing cimport Hearing, hear_move, prepare_hearing
from pinochle._native.inference.reconstruct cimport Past, invent_past
from pinochle._native.inference.sampler cimport (
    Sampler, Walk, mix_ending, prepare_sampler, start_walk, write_layout,
)
from pinochle._native.policy.chance cimport any_of
from pinochle._native.policy.player cimport LEARNED
from pinochle._native.rules.dealing cimport ASIDE, Dealt
from pinochle._native.rules.legal cimport choices
from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.rules.sides cimport seat_or_none
from pinochle._native.rules.table cimport (
    AUCTION, BURYING, GIVING, NAMING, RETURNING, TRICKS, UNSEEN, Step, Table,
)

from pinochle._support.errors import PinochleError


class NoLayoutError(PinochleError):
    """No way was found for the unseen cards to lie."""

    seats = ()  # whose cards the nearest layout did not explain
    is_about_partner = False

    def __init__(self, message="found no way for the unseen cards to lie that agrees with this view"):
        super().__init__(message)


cdef list moves_in(Position view):
    """(step, seat, move) for each bid, pass, trump and card that was moved."""
    cdef list moves = []
    cdef Action action
    bidder = view.bidder
    for action, seat in list(zip(view.all_actions(), view.turns))[view.unnoted:]:
        if action.verb() in (TO_PASS, TO_BID):
            moves.append((AUCTION, seat, action.value()))
        elif action.verb() in (TO_NAME, TO_GIVE, TO_BURY, TO_PLAY):
            step = {TO_NAME: NAMING, TO_GIVE: RETURNING if seat == bidder else GIVING, TO_BURY: BURYING}.get(
                action.verb(), TRICKS)
            moves.append((step, seat, UNSEEN if action.value() == NOT_SEEN else just(action.value())))
    return moves


@cython.final
cdef class Inference:
    """What a view implies about the unseen cards. It never changes once made, so threads may share it.

    `known` maps seats, or None for the widow, to cards that were dealt there. `promises` maps seats to the
    least and most meld that they hold. Each of `examples` maps seats to cards that would give them that meld.
    With a `judge`, the Model of a player, a layout counts for more if that player would have made the same
    moves with it.
    """

    cdef Position view
    cdef Sampler sampler
    cdef Hearing hearing
    cdef Seating judge

    def __cinit__(
        self, Position view not None, dict known=None, dict promises=None, examples=(), judge=None
    ):
        if isinstance(view, (Referee, Follower)) or not view.deal.table.dealer:
            raise TypeError("expected a View, as from deal.view(seat)")
        cdef const RuleSet* ruleset = &view.compiled.ruleset
        cdef Evidence* evidence = &self.sampler.evidence
        cdef Cards cards
        self.view, moves = view, moves_in(view)
        begin_evidence(evidence, ruleset, &view.deal, seat_or_none(view.sees))
        for step, seat, move in moves:
            add_move(evidence, <Step><int>step, seat, move)
        for seat, held in (known or {}).items():
            cards = read_hand(held)
            add_known_cards(evidence, ASIDE if seat is None else checked_seat(ruleset, "seat", seat), &cards)
        self.read_promises(promises or {}, examples)
        if not gather_evidence(evidence):
            raise NoLayoutError
        if judge is not None:
            self.judge = Seating(view.compiled.rules, [judge] * ruleset.players)
            self.hear(moves)
        prepare_sampler(&self.sampler, self.hearing.model.experience)

    cdef int read_promises(self, dict promises, examples) except -1:
        cdef Evidence* evidence = &self.sampler.evidence
        cdef int seat, index
        for key, (least, most) in promises.items():
            seat = checked_seat(evidence.rules, "seat", key)
            evidence.least_meld[seat], evidence.most_meld[seat] = least, most
        for index, needs in enumerate(list(examples)[:MOST_EXAMPLES]):
            self.sampler.examples.size += 1
            for key, cards in needs.items():
                self.sampler.examples.needs[index][checked_seat(evidence.rules, "seat", key)] = (
                    read_hand(cards))
        return 0

    cdef int hear(self, list moves) except -1:
        self.hearing.kernels, self.hearing.model = self.judge.kernels, self.judge.lineup
        if self.judge.lineup.players[0].kind != LEARNED:
            return 0
        if self.view.at_lead is not None:
            self.hearing.at_lead.table = self.view.at_lead.table
        for step, seat, move in moves:
            hear_move(&self.hearing, &self.sampler.evidence, <Step><int>step, seat, move)
        prepare_hearing(&self.hearing, &self.sampler.evidence)
        return 0

    cdef int walk(self, Walk* walk, uint64_t seed) except -1:
        cdef bint found
        memset(walk, 0, sizeof(Walk))
        with nogil:
            found = start_walk(&self.sampler, walk, stream(seed, SAMPLING, 0))
            if found:
                mix_ending(&self.sampler, walk)
        if not found:
            error = NoLayoutError()
            error.seats = tuple([seat for seat in range(ASIDE) if walk.layout.faults[seat]])
            error.is_about_partner = walk.layout.shared_faults != 0
            raise error
        return 0

    def draw_rest(self, uint64_t seed):
        """With a stock: each seat's Hand as it may be now, and the stock's face-down Cards from the top."""
        cdef const RuleSet* ruleset = self.sampler.evidence.rules
        cdef int size = self.view.deal.table.stock.size
        cdef Dealt dealt
        cdef Walk walk
        self.walk(&walk, seed)
        write_layout(&self.sampler, &walk, &dealt)
        hands = [hand_of(walk.layout.held[seat]) for seat in range(ruleset.players)]
        return hands, [CARDS[dealt.stock[place]] for place in range(ruleset.stock - size, ruleset.stock - 1)]

    def draw_into(self, Referee deal not None, uint64_t seed):
        """Without a stock: make the deal a sample, by replaying the view's actions on sampled cards."""
        cdef const RuleSet* ruleset = self.sampler.evidence.rules
        cdef const Table* table = &deal.deal.table
        cdef Cards* source
        cdef uint32_t card
        cdef Action action
        cdef Walk walk
        cdef Past past
        self.walk(&walk, seed)
        invent_past(&past, &self.sampler.evidence, &walk.layout, &walk.random)
        hands = [hand_of(past.hands[seat]) for seat in range(ruleset.players)]
        deal._take_hands(self.view.compiled.rules, hands, hand_of(past.widow), (), self.view.dealer)
        deal.stand_in_for(self.view)
        for action in self.view.all_actions():
            if action.verb() in (TO_GIVE, TO_BURY) and action.value() == NOT_SEEN and table.turn:
                source = &past.given if table.clock.step == GIVING else &past.returned
                source = &past.buried if table.clock.step == BURYING else source
                card = source.plane[0] & choices(ruleset, table, deal.hand_on_turn())
                card = any_of(card, next_word(&walk.random) >> 40)
                remove_cards(source, card, ruleset.copies)
                action = action_for(ruleset, table.clock.step, card) if card else action
            deal.take(action)
