# Inference: what a view says of the unseen cards, ready to be sampled.

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from pinochle._native.cards.cards cimport MAX_CARDS, Cards, copies_of, remove_cards
from pinochle._native.cards.cardset cimport KINDS, just
from pinochle._native.cards.packed cimport cards_from_counts, count_by_suit
from pinochle._native.cards.random cimport SAMPLING, Random, next_word, stream
from pinochle._native.cards.word cimport MAX_LANES
from pinochle._native.inference.arrivals cimport Arrivals, Window
from pinochle._native.inference.bounds cimport habit_of
from pinochle._native.inference.evidence cimport (
    Evidence, add_known_cards, add_move, aside_is_buried, begin_evidence, gather_evidence,
)
from pinochle._native.inference.hearing cimport Hearing, find_likelihoods, hear_move
from pinochle._native.inference.layout cimport WRONG_PARTNER, Layout, read_layout
from pinochle._native.inference.reconstruct cimport Past, invent_past
from pinochle._native.inference.sampler cimport (
    Drawing, Sampler, begin_drawing, close_sampler, cost_of_a_candidate, deal_fairly, draw_samples,
    next_samples, prepare_sampler,
)
from pinochle._native.policy.chance cimport any_of
from pinochle._native.policy.player cimport LEARNED
from pinochle._native.rules.dealing cimport ASIDE, Dealt
from pinochle._native.rules.legal cimport choices
from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.rules.sides cimport seat_or_none
from pinochle._native.rules.table cimport (
    AUCTION, BURYING, DECLARING, GIVING, NAMING, RETURNING, TRICKS, Step, Table,
)

from pinochle._support.errors import PinochleError


cdef dict STEPS_BY_VERB = {
    TO_PASS: AUCTION, TO_BID: AUCTION, TO_NAME: NAMING, TO_GIVE: GIVING, TO_BURY: BURYING, TO_PLAY: TRICKS,
    TO_MELD: DECLARING, TO_EXCHANGE: DECLARING, TO_DRAW: DECLARING,
}


class NoLayoutError(PinochleError):
    """No way was found for the unseen cards to lie."""

    code = "impossible"
    seats = ()  # whose cards could not be explained
    is_about_partner = False

    def __init__(self, message="found no way for the unseen cards to lie that agrees with this view"):
        super().__init__(message)


cdef list moves_in(Position view):
    """(step, seat, move, whether it was noted) for each call, trump, declaration and card that was moved."""
    cdef const RuleSet* ruleset = &view.compiled.ruleset
    cdef Table table = view.deal.table
    cdef list moves = []
    cdef Action action
    bidder = view.bidder
    for index, (action, seat) in enumerate(zip(view.all_actions(), view.turns)):
        step = RETURNING if action.verb() == TO_GIVE and seat == bidder else STEPS_BY_VERB.get(action.verb())
        if step is not None:
            table.clock.step = <Step><int>step
            moves.append((step, seat, move_for(ruleset, &table, action), index >= view.unnoted))
    return moves


cdef int read_arrivals(Arrivals* arrivals, given) except -1:
    """From the `Arrivals` of `_game/stock_sample.py`."""
    cdef Cards cards
    cdef int index, seat
    places, ends, windows, shown, not_before, held, seen = given
    if not 0 <= ends[0] <= ends[1] <= len(places) == len(windows) <= MAX_CARDS:
        raise NoLayoutError
    arrivals.size, arrivals.shown = len(places), shown
    for index, (card, first, end) in enumerate(windows):
        arrivals.places[index], arrivals.windows[index] = places[index], Window(read_card(card), first, end)
    for place, card in seen.items():
        arrivals.seen[place] = read_card(card)
    for seat in range(2):
        arrivals.ends[seat], cards = ends[seat], read_hand(held[seat])
        count_by_suit(arrivals.held[seat], &cards)
        for card, first in not_before[seat].items():
            arrivals.not_before[seat][read_card(card)] = first
    return 0


cdef list piles_of(const RuleSet* ruleset, const Dealt* dealt):
    piles = *range(ruleset.players), ASIDE
    return [hand_of(cards_from_counts(dealt.counts[pile], 2)) for pile in piles]


@cython.final
cdef class Inference:
    """What a view implies about the unseen cards. It never changes once made, so threads may share it.

    `known` maps seats, or None for the widow, to cards that were dealt there. `promises` maps seats to the
    least and most meld that they hold. A game with a stock needs its `arrivals`. With a `judge`, the Model of
    a player, a layout counts for more if that player would have made the same moves with it.
    """

    cdef Position view
    cdef Sampler sampler
    cdef Seating judge

    def __cinit__(
        self, Position view not None, dict known=None, dict promises=None, judge=None, arrivals=None
    ):
        if isinstance(view, (Referee, Follower)) or not view.deal.table.dealer:
            raise TypeError("expected a View, as from deal.view(seat)")
        cdef const RuleSet* ruleset = &view.compiled.ruleset
        cdef Evidence* evidence = &self.sampler.evidence
        cdef Cards cards
        cdef bint is_ready
        self.view, moves = view, moves_in(view)
        begin_evidence(evidence, ruleset, &view.deal, seat_or_none(view.sees))
        for step, seat, move, _ in moves:
            add_move(evidence, <Step><int>step, seat, move)
        for seat, held in (known or {}).items():
            cards = read_hand(held)
            add_known_cards(evidence, ASIDE if seat is None else checked_seat(ruleset, "seat", seat), &cards)
        for seat, (least, most) in (promises or {}).items():
            evidence.least_meld[checked_seat(ruleset, "seat", seat)] = least
            evidence.most_meld[checked_seat(ruleset, "seat", seat)] = most
        if not gather_evidence(evidence):
            raise NoLayoutError
        if ruleset.stock:
            read_arrivals(&self.sampler.arrivals, arrivals)
        if judge is not None:
            self.hear(Seating(view.compiled.rules, [judge] * ruleset.players), moves)
        with nogil:
            is_ready = prepare_sampler(&self.sampler)
        if not is_ready:
            raise MemoryError
        if not self.sampler.found:
            error = NoLayoutError()
            error.seats = tuple([seat for seat in range(ASIDE) if self.sampler.faults >> seat & 1])
            error.is_about_partner = self.sampler.faults & WRONG_PARTNER != 0
            raise error

    def __dealloc__(self):
        close_sampler(&self.sampler)

    cdef int hear(self, Seating judge, list moves) except -1:
        cdef Hearing* hearing = &self.sampler.hearing
        self.judge, hearing.kernels, hearing.model = judge, judge.kernels, judge.lineup
        if self.view.at_lead is not None:
            hearing.at_lead.table = self.view.at_lead.table
        for step, seat, move, was_noted in moves if judge.lineup.players[0].kind == LEARNED else ():
            hear_move(hearing, &self.sampler.evidence, <Step><int>step, seat, move, was_noted)
        return 0

    @property
    def candidates_a_sample(self):
        """About how many candidates `Trials` must draw for one sample."""
        return self.sampler.candidates_a_sample

    @property
    def cost_of_a_candidate(self):
        """About how many playouts take as long."""
        return cost_of_a_candidate(&self.sampler)

    # The next three are for measuring the sampler.

    def independent(self, uint64_t seed, uint64_t number):
        """The sample that `hand_strength` gets: each seat's Hand, and then the widow or the buried cards."""
        cdef Dealt dealt
        draw_samples(&self.sampler, seed, number, 1, &dealt)
        return piles_of(self.sampler.evidence.rules, &dealt)

    def repeated(self, uint64_t seed, uint64_t first, uint64_t count):
        """The samples that `Trials` gets from these candidates, as (the candidate's number, the piles)."""
        cdef uint64_t numbers[MAX_LANES]
        cdef Dealt dealt[MAX_LANES]
        cdef Drawing drawing
        cdef int index
        begin_drawing(&drawing, &self.sampler, seed, first, count)
        samples = []
        while size := next_samples(&drawing, dealt, numbers):
            for index in range(size):
                samples.append((numbers[index], piles_of(self.sampler.evidence.rules, &dealt[index])))
        return samples

    def plausibility(self, piles):
        """What the judge multiplies this layout's chance by, up to a factor that is the same for all."""
        cdef const Evidence* evidence = &self.sampler.evidence
        cdef double odds
        cdef Cards cards
        cdef Dealt dealt
        cdef int pile, card
        habits = 1.0
        for pile, held in zip((*range(evidence.rules.players), ASIDE), piles, strict=True):
            cards = read_hand(held)
            count_by_suit(dealt.counts[pile], &cards)
            for card in range(KINDS):
                habits *= habit_of(
                    evidence, self.sampler.hearing.model.experience, pile, card,
                    pile == ASIDE and aside_is_buried(evidence)) ** copies_of(&cards, card)
        find_likelihoods(&self.sampler.hearing, evidence, &dealt, 1, &odds, NULL)
        return habits * min(odds, self.sampler.most_likelihood)

    def draw_places(self, uint64_t seed):
        """With a stock: its Cards from the top, and then each seat's as they were dealt."""
        cdef Random random = stream(seed, SAMPLING, 0)
        cdef Dealt dealt
        deal_fairly(&self.sampler, &random, &dealt)
        return [CARDS[card] for card in dealt.stock[:self.sampler.evidence.rules.deck_size]]

    def draw_into(self, Referee deal not None, uint64_t seed):
        """Without a stock: make the deal a sample, by replaying the view's actions on sampled cards."""
        cdef const RuleSet* ruleset = self.sampler.evidence.rules
        cdef const Table* table = &deal.deal.table
        cdef Cards* source
        cdef uint32_t card
        cdef Action action
        cdef Random random = stream(seed, SAMPLING, 0)
        cdef Dealt dealt
        cdef Layout layout
        cdef Past past
        deal_fairly(&self.sampler, &random, &dealt)
        read_layout(&self.sampler.evidence, &dealt, &layout)
        invent_past(&past, &self.sampler.evidence, &layout, &random)
        hands = [hand_of(past.hands[seat]) for seat in range(ruleset.players)]
        deal._take_hands(self.view.compiled.rules, hands, hand_of(past.widow), (), self.view.dealer)
        deal.stand_in_for(self.view)
        for action in self.view.all_actions():
            if action.verb() in (TO_GIVE, TO_BURY) and action.value() == NOT_SEEN and table.turn:
                source = &past.given if table.clock.step == GIVING else &past.returned
                source = &past.buried if table.clock.step == BURYING else source
                card = source.plane[0] & choices(ruleset, table, deal.hand_on_turn())
                card = any_of(card, next_word(&random) >> 40)
                remove_cards(source, card, ruleset.copies)
                action = action_for(ruleset, table.clock.step, card) if card else action
            deal.take(action)
