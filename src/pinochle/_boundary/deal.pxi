# The compiled halves of Deal and View, and the scoring of a deal played at a real table.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from pinochle._native.rules.auction cimport least_bid_from
from pinochle._native.rules.bits cimport MAX_PLAYERS, NONE, Mask, each_suit, fit_together, plus, size_of
from pinochle._native.rules.book cimport FIXED, Book
from pinochle._native.rules.deal cimport (
    begin, choices, is_legal, make_move, may_concede, seated_partner, side_with, verb_in,
)
from pinochle._native.rules.dealing cimport deal_cards
from pinochle._native.rules.score cimport settle
from pinochle._native.rules.state cimport (
    AUCTION, BID, BURY, CONCEDE, GIVE, NAMING, OVER, PASS, TRICKS, Move, Seat, Seats, State, Table, move_of,
    seat_bit, verb_of,
)
from pinochle._native.rules.trick cimport permitted_cards

from pinochle._support.checks import whole
from pinochle._support.errors import IllegalActionError, RulesError

cdef tuple PHASES = ("auction", "trump", "passing", "bury", "play", "over")


cdef inline object seat_or_none(int seat):
    return None if seat == NONE else seat


cdef tuple seats_in(Seats seats):
    return tuple([seat for seat in range(MAX_PLAYERS) if seats & seat_bit(seat)])


cdef tuple by_seat(const Book* book, const int* figures):
    return tuple([figures[seat] for seat in range(book.players)])


cdef dict score_fields(const Book* book, const Table* table):
    return {
        "points": by_seat(book, table.points),
        "made": table.made != 0,
        "bidding_side": seats_in(table.bidding_side),
        "bidder": seat_or_none(table.bidder),
        "partner": seat_or_none(table.partner),
        "bid": table.bid or None,
        "trump": suit_or_none(table.trump),
        "conceded": table.conceded != 0,
        "meld": by_seat(book, table.meld),
        "trick_points": by_seat(book, table.taken),
    }


cdef class Position:
    """What a Deal and a View both tell. In a View, all that its seat may not know is zeroed."""

    cdef RuleBook compiled
    cdef State state
    cdef list log  # of Actions
    cdef list turns  # the seat that took each
    cdef tuple meld_scores
    cdef int viewer

    def __cinit__(self):
        # Safe to read even if no __init__ ever runs.
        self.compiled, self.log, self.turns, self.meld_scores = DEFAULT_BOOK, [], [], ()
        self.state.table.phase = OVER
        self.viewer = self.state.table.turn = self.state.table.bidder = NONE
        self.state.table.trump = self.state.table.partner = NONE

    @property
    def rules(self):
        """The rule set."""
        return self.compiled.rules

    @property
    def dealer(self):
        """The dealer's seat."""
        return self.state.table.dealer

    @property
    def phase(self):
        """One of "auction", "trump", "passing", "bury", "play" and "over"."""
        return PHASES[self.state.table.phase]

    @property
    def turn(self):
        """The seat that acts next, or None once the deal is over."""
        return seat_or_none(self.state.table.turn)

    @property
    def is_over(self):
        """Whether the deal has been scored."""
        return self.state.table.phase == OVER

    @property
    def bid(self):
        """The contract, or during the auction the highest bid so far. None before the first."""
        return self.state.table.bid or None

    @property
    def bidder(self):
        """The seat whose bid that is."""
        return seat_or_none(self.state.table.bidder)

    @property
    def passed(self):
        """The seats that have passed."""
        return seats_in(self.state.table.passed)

    @property
    def trump(self):
        """The trump suit, or None until it is named."""
        return suit_or_none(self.state.table.trump)

    @property
    def partner(self):
        """The bidder's partner: None until known, and for a bidder who plays alone."""
        return seat_or_none(self.state.table.partner)

    @property
    def melds(self):
        """A MeldScore for each seat. Empty until the meld is shown."""
        return self.meld_scores

    @property
    def leader(self):
        """The seat that leads the current trick, or None outside the play."""
        return self.state.table.leader if self.state.table.phase == TRICKS else None

    @property
    def trick(self):
        """The cards of the current trick, in playing order."""
        cdef int size = self.state.table.trick.size
        return tuple([action.card for action in self.log[len(self.log) - size:]])

    @property
    def widow(self):
        """The widow as it was dealt. In a view, it is empty unless that seat has seen it."""
        return hand_of(self.state.widow)

    @property
    def actions(self):
        """Every action so far."""
        return tuple(self.log)

    def legal_actions(self):
        """What the seat on turn may do. Empty once the deal is over, and in the view of another seat."""
        cdef const Book* book = &self.compiled.book
        cdef const Table* table = &self.state.table
        if not self.is_to_move():
            return ()
        if table.phase == AUCTION:
            return legal_calls(book, table)
        cdef const Seat* seat = &self.state.seats[table.turn]
        cdef uint32_t options = choices(book, table, seat)
        cdef tuple actions = ACTIONS[verb_in(table)]
        if table.phase == NAMING:
            actions = tuple([actions[suit] for suit in range(4) if options >> suit & 1])
        else:
            actions = distinct_cards(options, actions)
        return actions + <tuple>ACTIONS[CONCEDE] if may_concede(book, table, seat) else actions

    cdef bint is_to_move(self) noexcept:
        return self.state.table.phase != OVER and self.viewer in (NONE, self.state.table.turn)

    cdef int checked_seat(self, seat) except -1:
        return whole("seat", seat, 0, self.compiled.book.players - 1)

    cdef void take_after(self, Position other):
        self.compiled, self.state, self.meld_scores = other.compiled, other.state, other.meld_scores
        self.log, self.turns = other.log.copy(), other.turns.copy()

    def _viewer(self):
        return self.viewer

    def _turns(self):
        return tuple(self.turns)

    def _last_winner(self):
        return self.state.table.leader

    def _hand(self, seat):
        return hand_of(self.state.seats[self.checked_seat(seat)].hand)

    def _side(self, seat):
        """The seats known to play with this one, itself included. Fixed sides are known at once."""
        cdef const Book* book = &self.compiled.book
        cdef int index = self.checked_seat(seat)
        if book.partnership == FIXED:
            return seats_in(side_with(book, index, seated_partner(book, index)))
        return seats_in(self.state.table.side[index])

    def _score_fields(self):
        return score_fields(&self.compiled.book, &self.state.table)


cdef tuple legal_calls(const Book* book, const Table* table):
    cdef list calls = [action_of(move_of(PASS, 0))]
    cdef int bid = least_bid_from(book, table, 0)
    while bid:
        calls.append(new_action(move_of(BID, bid)))
        bid = least_bid_from(book, table, bid + 1)
    return tuple(calls)


cdef class Referee(Position):
    """A whole deal, which checks every action."""

    cdef Mask dealt_hands[MAX_PLAYERS]

    def _deal(self, rules, uint64_t seed, uint64_t index, dealer):
        cdef RuleBook compiled = book_for(rules)
        cdef int seat = whole("dealer", dealer, 0, compiled.book.players - 1)
        cdef Mask widow
        deal_cards(&compiled.book, seed, index, self.dealt_hands, &widow)
        self.start(compiled, &widow, seat)

    def _take_hands(self, rules, hands, widow, dealer):
        cdef RuleBook compiled = book_for(rules)
        cdef const Book* book = &compiled.book
        cdef int seat, first = whole("dealer", dealer, 0, book.players - 1)
        cdef Mask together = each_suit(0)
        cdef Hand cards
        cdef list parts = [Hand(part) for part in (*hands, widow)]
        if len(parts) != book.players + 1:
            raise RulesError(f"these rules need {book.players} hands, got {len(parts) - 1}")
        for seat, cards in enumerate(parts):
            name = "the widow" if seat == book.players else f"seat {seat}"
            size = book.widow if seat == book.players else book.hand_size
            if size_of(&cards.cards) != size:
                raise RulesError(f"{name} must have {size} cards, got {len(cards)}: {cards!r}")
            if not fit_together(&together, &cards.cards, 4):
                fifth = [card for card in cards if cards.count(card) + hand_of(together).count(card) > 4][0]
                raise RulesError(f"{name} holds a fifth {fifth}, which no deck has")
            together = plus(&together, &cards.cards)
            check_in_deck(compiled, &together)
        for seat in range(book.players):
            self.dealt_hands[seat] = (<Hand>parts[seat]).cards
        self.start(compiled, &cards.cards, first)

    def _copy_from(self, Referee other not None):
        self.take_after(other)
        self.dealt_hands = other.dealt_hands

    def _dealt(self):
        return tuple([hand_of(self.dealt_hands[seat]) for seat in range(self.compiled.book.players)])

    def _permitted_cards(self):
        cdef const Table* table = &self.state.table
        cdef Kinds hand = self.state.seats[self.checked_seat(table.turn)].kinds
        return distinct_cards(permitted_cards(&self.compiled.book, &table.trick, table.trumps, hand), CARDS)

    def _refusal(self, action):
        return f"cannot {action}"

    def _show(self, seat, Position view not None):
        """Fill in a new view with what the seat may know."""
        cdef const Table* table = &self.state.table
        cdef int other, viewer = self.checked_seat(seat)
        cdef Verb verb
        if isinstance(view, Referee):
            raise TypeError("a deal cannot hold a view")
        view.take_after(self)
        view.viewer = viewer
        for other in range(MAX_PLAYERS):
            if other != viewer:
                memset(&view.state.seats[other], 0, sizeof(Seat))
        if not (table.widow_taken and (viewer == table.bidder or self.compiled.book.widow_shown)):
            view.state.widow = each_suit(0)
        if viewer != table.bidder:
            for index, action in enumerate(self.log):
                verb = verb_of((<Action>action).move)
                if verb == BURY or (verb == GIVE and viewer != table.partner):
                    view.log[index] = action_of(move_of(verb, UNSEEN))

    cdef void start(self, RuleBook compiled, const Mask* widow, int dealer):
        cdef Mask kept = widow[0]  # It may lie in the state, which `begin` clears.
        self.compiled, self.log, self.turns, self.meld_scores = compiled, [], [], ()
        begin(&compiled.book, &self.state, self.dealt_hands, &kept, dealer)

    cdef int record(self, Move move) except -1:
        cdef const Book* book = &self.compiled.book
        cdef const Table* table = &self.state.table
        self.log.append(action_of(move))
        self.turns.append(table.turn)
        make_move(book, &self.state, move)
        if table.melded and not self.meld_scores:
            self.meld_scores = tuple([
                meld_score_of(&book.melds, &self.state.seats[seat].hand, table.trump)
                for seat in range(book.players)
            ])
        return 0

    cdef bint allows(self, Move move) noexcept:
        cdef const Table* table = &self.state.table
        if table.phase == OVER:
            return False
        return is_legal(&self.compiled.book, table, &self.state.seats[table.turn], move)

    def apply(self, action):
        """Take an action for the seat on turn. An illegal one raises IllegalActionError and does nothing."""
        cdef Move move = read_move(action)
        if not self.allows(move):
            raise IllegalActionError(self._refusal(action_of(move)))
        self.record(move)

    def undo(self):
        """Take back the last action, and return it."""
        if not self.log:
            raise IllegalActionError("cannot undo: no action has been taken")
        *earlier, last = self.log
        self.start(self.compiled, &self.state.widow, self.state.table.dealer)
        for action in earlier:
            self.record((<Action>action).move)
        return last


def partner_by_seat(rules, int bidder):
    """The one seat that can be this bidder's partner, under `fixed` or `left-neighbour`."""
    return seated_partner(&book_for(rules).book, bidder & 7)


def settle_deal(rules, bidder, partner, int bid, trump, bint conceded, meld, trick_points):
    """The fields of a DealScore, from figures that the caller has checked."""
    cdef RuleBook compiled = book_for(rules)
    cdef const Book* book = &compiled.book
    cdef Table table
    cdef int seat
    memset(&table, 0, sizeof(Table))
    table.bidder = NONE if bidder is None else whole("bidder", bidder, 0, book.players - 1)
    table.partner = NONE if partner is None else whole("partner", partner, 0, book.players - 1)
    table.bid, table.trump, table.conceded = bid, read_trump(trump), conceded
    table.bidding_side = 0 if bidder is None else side_with(book, table.bidder, table.partner)
    for seat in range(book.players):
        table.meld[seat], table.taken[seat] = meld[seat], trick_points[seat]
    settle(book, &table)
    return score_fields(book, &table)
