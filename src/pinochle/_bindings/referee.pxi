# Referee: the compiled half of a Deal. It checks each action, and makes the announcements.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from pinochle._native.cards.cards cimport Cards, no_cards, plus, remove_cards, size_of, too_many
from pinochle._native.cards.packed cimport count_by_suit
from pinochle._native.rules.deal cimport begin_deal, write_move
from pinochle._native.rules.dealing cimport ASIDE, Dealt, deal_numbered, dealer_of
from pinochle._native.rules.events cimport RawEvent
from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.rules.steps cimport is_announcement

from pinochle._support.errors import IllegalActionError, NotationError, RulesError


cdef int read_deal(CompiledRules compiled, Dealt* dealt, hands, widow, stock) except -1:
    """The cards must be exactly the deck."""
    cdef const RuleSet* ruleset = &compiled.ruleset
    cdef Cards cards, together = no_cards()
    cdef Written pile
    cdef int seat
    try:
        parts = [Hand(part) for part in hands]
    except NotationError as error:
        error.field, error.span = "hands", None
        raise
    if len(parts) != ruleset.players:
        raise RulesError(
            f"these rules need {ruleset.players} hands, got {len(parts)}", code="wrong_count", field="hands")
    if type(stock) is Hand and stock:
        raise NotationError(f"a stock needs its order, and a Hand has none: {stock!r}", field="stock")
    read_written(&pile, stock, True, "stock")
    named = [("hands", f"seat {seat}", ruleset.hand_size, part) for seat, part in enumerate(parts)]
    named.append(("widow", "the widow", ruleset.widow, hand_of(read_hand(widow, "widow"))))
    named.append(("stock", "the stock", ruleset.stock, packed_hand(&pile.hand)))
    for seat, (field, name, size, part) in enumerate(named):
        cards = read_hand(part)
        if size_of(&cards) != size:
            raise RulesError(
                f"{name} must have {size} cards, got {len(part)}: {part!r}", code="wrong_count", field=field)
        if too_many(&together, &cards):
            raise RulesError(
                f"{name} holds a seventh {card_among(too_many(&together, &cards))}, which no deck has",
                code="too_many_copies", field=field)
        together = plus(&together, &cards)
        check_cards_in_deck(compiled, &together, field)
        if seat <= ruleset.players:
            count_by_suit(dealt.counts[seat if seat < ruleset.players else <int>ASIDE], &cards)
    memcpy(dealt.stock, pile.cards, pile.size)
    return 0


cdef class Referee(Position):
    """A whole deal, which checks every action."""

    cdef Dealt cards
    # Set during an action. A critical section is not enough to keep other threads out, since Python suspends
    # it whenever the thread has to wait.
    cdef bint is_changing

    @cython.critical_section
    def apply(self, action):
        """Take an action for the seat on turn. An illegal one raises IllegalActionError and does nothing.

        `action` is an Action or its text. The text may also name all the cards that are due to be given or
        buried, as in "bury QC QC QC KS KS". They are taken wholly or not at all, as an action each.

        >>> deal = pn.Deal(seed=1)
        >>> deal.apply("bid 45")
        >>> deal.bid, deal.turn
        (45, 2)
        """
        cdef Action single
        try:
            single = read_action(action)
        except NotationError:
            single = None
        if single is not None:
            self.take(single)
            return
        for each in self.in_legal_order(read_actions(action)):
            self.take(each)

    @cython.critical_section
    def undo(self):
        """Take back the last action, and return it.

        >>> deal = pn.Deal(seed=1)
        >>> deal.apply("bid 45")
        >>> deal.undo(), deal.bid
        (Action('bid 45'), None)
        """
        self.check_at_rest()
        if not self.size:
            raise IllegalActionError("cannot undo: no action has been taken")
        *earlier, last = self.all_actions()
        self.replay(earlier)
        return last

    cdef int replay(self, list actions) except -1:
        """Start again, and take the first few of the deal's own actions."""
        unnoted, overlooked, laid_down = self.unnoted, self._overlooked(), self.laid_down
        self.start(self.compiled)
        self.unnoted, self.laid_down = unnoted if len(actions) >= unnoted else 0, laid_down
        for action in actions:
            self.take(action)
        if self.meld_scores:
            self.mark_overlooked(overlooked)
        else:  # Other moves may now lead to other melds.
            self.laid_down = ()
        return 0

    cdef list in_legal_order(self, tuple actions):
        """A whole set to give or bury, in an order that the rules allow: melded cards may have to go last."""
        cdef const RuleSet* ruleset = &self.compiled.ruleset
        cdef list left = list(actions), ordered = []
        cdef uint32_t move
        cdef Cards hand
        if len(actions) != self.cards_due:
            raise self.illegal(actions)
        hand = self.hand_on_turn()[0]
        while left:
            for action in left:
                move = move_for(ruleset, &self.deal.table, action)
                if self.allows(move, &hand):
                    break
            else:
                raise self.illegal(actions)
            remove_cards(&hand, move, ruleset.copies)
            left.remove(action)
            ordered.append(action)
        return ordered

    cdef int stand_in_for(self, Position view) except -1:
        """Before any action: take from the view what its sample needs besides cards and actions."""
        self.game_totals, self.unnoted = view.game_totals, view.unnoted
        overlooked = view._overlooked()
        self.mark_overlooked(overlooked)
        self.laid_down = tuple([meld.cards if cards else None for meld, cards in zip(view.melds, overlooked)])
        return 0

    cdef inline int check_at_rest(self) except -1:
        if self.is_changing:
            raise IllegalActionError("cannot change the deal: another thread is taking an action in it")
        return 0

    cdef int start(self, CompiledRules compiled) except -1:
        cdef int seat
        self.check_at_rest()
        self.clear(compiled, compiled.ruleset.everyone)
        self.unnoted, self.laid_down = 0, ()
        memset(&self.deal, 0, sizeof(self.deal))
        begin_deal(&compiled.ruleset, &self.deal, &self.cards, True)
        for seat in range(compiled.ruleset.players):
            self.dealt[seat] = self.deal.seats[seat].hand
        return self.announce()

    cdef int take(self, Action action) except -1:
        cdef uint32_t move = move_for(&self.compiled.ruleset, &self.deal.table, action)
        cdef RawEvent event
        self.check_at_rest()
        self.is_changing = True  # The deal must not change while a refusal is being worded, either.
        try:
            if not self.deal.table.turn or not self.allows(move, self.hand_on_turn()):
                raise self.illegal((action,))
            write_move(&self.compiled.ruleset, &self.deal, &event, move)
            self.follow_move(action, &event)
            return self.announce() if is_announcement(self.deal.table.clock.step) else 0
        finally:
            self.is_changing = False

    cdef object illegal(self, tuple actions):
        code = "deal_over" if self.is_over else None
        return IllegalActionError(self._refusal(*actions), code=code, field="action")

    cdef int announce(self) except -1:
        while is_announcement(self.deal.table.clock.step):
            self.announce_next()
        return 0

    # For the package's own modules.

    @cython.critical_section
    def _deal(self, rules, uint64_t seed, uint64_t number, dealer):
        """Start deal `number` of a run. If `dealer` is `...`, the dealer follows from the number."""
        cdef CompiledRules compiled = compiled_rules(rules)
        cdef int seat = dealer_of(&compiled.ruleset, number)
        if dealer is not Ellipsis:
            seat = checked_seat(&compiled.ruleset, "dealer", dealer)
        deal_numbered(&compiled.ruleset, seed, number, &self.cards)
        self.cards.dealer = seat
        self.start(compiled)

    @cython.critical_section
    def _take_hands(self, rules, hands, widow, stock, dealer):
        cdef CompiledRules compiled = compiled_rules(rules)
        cdef Dealt dealt
        memset(&dealt, 0, sizeof(Dealt))
        dealt.dealer = checked_seat(&compiled.ruleset, "dealer", dealer)
        read_deal(compiled, &dealt, hands, widow, stock)
        self.cards = dealt
        self.start(compiled)

    def _copy_from(self, Referee other not None):
        with cython.critical_section(self, other):
            self.take_after(other)
            self.cards = other.cards
            self.log, self.turns = self.log[:self.size], self.turns[:self.size]

    @cython.critical_section
    def _set_totals(self, tuple totals):
        self.game_totals = totals

    @cython.critical_section
    def _set_unnoted(self, int unnoted):
        self.unnoted = max(unnoted, 0)

    @cython.critical_section
    def _overlook(self, tuple overlooked, tuple laid_down):
        """Have each seat that has a Hand in `laid_down` show only that when the meld is due."""
        self.mark_overlooked(overlooked)
        self.laid_down = laid_down

    @cython.critical_section
    def _laid_down(self):
        return self.laid_down

    @cython.critical_section
    def _dealt_stock(self):
        return tuple([CARDS[self.cards.stock[place]] for place in range(self.compiled.ruleset.stock)])

    def _refusal(self, *actions):
        return f"cannot {actions[0]}"
