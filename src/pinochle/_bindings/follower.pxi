# Follower: replays the events that one seat saw, to make a view without the full deal.
# It refuses a move that no hand could make. The sampler checks later that one deal fits all the moves.

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from pinochle._native.cards.cards cimport MAX_COPIES, Cards, beyond, no_cards, plus, repeated, too_many
from pinochle._native.cards.cardset cimport ALL_CARDS, just, suit_mates
from pinochle._native.rules.events cimport RawEvent, begin_table, witnesses
from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.rules.sides cimport one_seat, only_seat, possible_partners
from pinochle._native.rules.stock cimport cards_lacking, cards_to_table, tabled_on_turn
from pinochle._native.rules.table cimport (
    AUCTION, CONCEDE, DECLARING, DRAWING, FINDING_PARTNER, MELD, NAMING, SHOWING_MELD, TAKING_WIDOW,
    TURNING_TRUMP, UNSEEN, Step, Table,
)


@cython.final
cdef class Follower(Position):
    """The table as one seat, or an onlooker, follows it. Its `phase` may be an announcement that is due."""

    def __init__(self, rules, seat, dealer, hand, tuple totals, int unnoted=0, tuple overlooked=()):
        cdef CompiledRules compiled = compiled_rules(rules)
        cdef const RuleSet* ruleset = &compiled.ruleset
        cdef Cards cards = read_hand_in_deck(compiled, hand)
        cdef int first = checked_seat(ruleset, "dealer", dealer)
        self.clear(compiled, read_seats(ruleset, [seat]))
        self.game_totals, self.unnoted = totals, max(unnoted, 0)
        memset(&self.deal, 0, sizeof(self.deal))
        self.mark_overlooked(overlooked)
        if self.sees:
            self.dealt[only_seat(self.sees)] = self.deal.seats[only_seat(self.sees)].hand = cards
        begin_table(ruleset, &self.deal.table, one_seat(first), True)

    def sees_next(self):
        """Whether this seat sees the cards of the next event."""
        cdef const RuleSet* ruleset = &self.compiled.ruleset
        cdef uint32_t seats = witnesses(ruleset, &self.deal.table)
        return seats & self.sees or seats == ruleset.everyone

    cdef Cards hand_to_allow(self, uint32_t move, const Cards* concealed) noexcept:
        """A stand-in for a hand that is not seen: one that makes the move legal, if any hand would."""
        cdef const Table* table = &self.deal.table
        cdef Cards tabled
        if table.clock.step == AUCTION:
            return table.unplayed
        if table.clock.step == NAMING:
            return repeated(0 if move & CONCEDE else suit_mates(move & 15) & ALL_CARDS, 1)
        if table.clock.step == DECLARING:
            tabled = self.tabled_cards(only_seat(table.turn))
            if too_many(&tabled, concealed):
                return no_cards()
            tabled = plus(&tabled, concealed)
            return no_cards() if beyond(&tabled, &table.unplayed, MAX_COPIES) else tabled
        return repeated(move & table.unplayed.plane[0], 1)

    def hear(self, Action action not None, concealed):
        """Follow the action, or return False if it is illegal.

        When another seat melds, `concealed` is the cards that it takes from its hand to do so.
        """
        cdef const RuleSet* ruleset = &self.compiled.ruleset
        cdef const Table* table = &self.deal.table
        cdef Cards more = read_hand(concealed), hand
        cdef RawEvent event
        cdef uint32_t move = move_for(ruleset, table, action)
        if not table.turn:
            return False
        hand = self.hand_on_turn()[0] if table.turn & self.sees else self.hand_to_allow(move, &more)
        if (action.verb() in (TO_GIVE, TO_BURY) and move != NO_MOVE
                and (move == UNSEEN) == bool(self.sees_next())):
            return False
        if move != UNSEEN and not self.allows(move, &hand):
            return False
        event.value = move
        if table.clock.step == DECLARING and move & MELD:
            event.cards = cards_to_table(ruleset, tabled_on_turn(table), &hand, move)
        self.follow_move(action, &event)
        return True

    def lacking(self, Action meld not None):
        """The meld's cards that the seat on turn does not have free on the table. None if it is no meld."""
        cdef uint32_t move = move_for(&self.compiled.ruleset, &self.deal.table, meld)
        if move == NO_MOVE or not move & MELD:
            return None
        return hand_of(cards_lacking(&self.compiled.ruleset, tabled_on_turn(&self.deal.table), move))

    cdef int announce(self, Step step, uint32_t value, Cards cards, MeldScore meld) except -1:
        cdef RawEvent event
        if self.deal.table.clock.step != step:
            raise ValueError("that announcement is not due")
        event.value, event.cards = value, cards
        return self.follow_announcement(&event, meld)

    def see_widow(self, cards):
        cdef Cards widow = read_hand_in_deck(self.compiled, cards)
        self.announce(TAKING_WIDOW, 0, widow, None)
        self.deal.widow = widow

    def hear_partner(self, seat):
        cdef const RuleSet* ruleset = &self.compiled.ruleset
        cdef uint32_t partner = read_seats(ruleset, [seat])
        self.announce(
            FINDING_PARTNER, partner & possible_partners(ruleset, self.deal.table.bidder), no_cards(), None
        )

    def see_meld(self, MeldScore meld not None):
        self.announce(SHOWING_MELD, meld.total, read_hand_in_deck(self.compiled, meld.cards), meld)

    def show_own_meld(self):
        if self.deal.table.clock.step != SHOWING_MELD or self.deal.table.turn != self.sees:
            raise ValueError("that announcement is not due")
        self.announce_next()

    def see_turned(self, card):
        self.announce(TURNING_TRUMP, just(read_card(card)), no_cards(), None)

    def see_draw(self, card):
        """Follow a draw from the stock. `card` is None if this seat does not see it."""
        self.announce(DRAWING, UNSEEN if card is None else just(read_card(card)), no_cards(), None)
