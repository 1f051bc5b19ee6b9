# Position: the base class of Deal and View. It has their common attributes, and applies events.
# Threads may share a Deal, so each entry from Python is a critical section. A View never changes.

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from pinochle._native.cards.cards cimport MAX_CARDS, Cards, add_card, no_cards, repeated, size_beyond
from pinochle._native.cards.cardset cimport KINDS, NONE
from pinochle._native.cards.packed cimport Packed, pack
from pinochle._native.rules.auction cimport least_bid_from
from pinochle._native.rules.deal cimport Deal, fold_event, write_announcement
from pinochle._native.rules.events cimport RawEvent, fold_seat, fold_table, witnesses
from pinochle._native.rules.legal cimport is_legal
from pinochle._native.rules.ruleset cimport DIX, MAX_PLAYERS, RuleSet
from pinochle._native.rules.sides cimport Seats, one_seat, only_seat
from pinochle._native.rules.steps cimport has_passed
from pinochle._native.rules.stock cimport (
    cards_lacking, count_of, dix_card, obstacle_to, row_of, tabled_on_turn, trump_suit,
)
from pinochle._native.rules.table cimport (
    AUCTION, BURYING, DECLARING, DRAW, DRAWING, FINDING_PARTNER, GIVING, MELD, OPENING, OVER, PLAY_ON,
    RETURNING, SHOWING_MELD, STOCK_TRICK, TAKING_WIDOW, TRICKS, TURNING_TRUMP, Seat, Step, Table,
)
from pinochle._native.rules.trick cimport permitted_cards

from pinochle._support.errors import RulesError

# The phase's name for each Step. The five before "over" are announcements, at which only a Follower stops.
cdef tuple PHASES = (
    "auction", "trump", "call", "passing", "passing", "bury", "play", "play", "play", "meld",
    "widow", "partner", "melds", "turned", "drawn", "over",
)


@cython.final
@cython.internal
cdef class Snapshot:
    cdef Table table


cdef class Position:
    """The base class of Deal and View. In a View, all that its seat may not know is zeroed."""

    cdef CompiledRules compiled
    cdef Deal deal
    cdef Cards dealt[MAX_PLAYERS]
    cdef Seats sees  # whose cards are known here: every seat's, one's, or for an onlooker nobody's

    # A view shares `log` and `turns` with its deal, and so is cheap to make. That is safe because the deal
    # only ever appends to them.
    cdef list log  # of the Actions as everyone saw them
    cdef list turns  # the seat that took each
    cdef Py_ssize_t size  # how many of them belong to this position

    cdef tuple secrets  # (place in the log, the Action with its card, the Seats that saw it)
    cdef tuple meld_scores
    cdef Snapshot at_lead
    cdef tuple game_totals

    # At a real table.
    cdef int unnoted  # how many actions at the start of the log stand in for an auction that nobody noted
    cdef tuple laid_down  # in a Deal where meld is overlooked: for each seat the Hand that it shows, or None

    # With a stock.
    cdef object first_turned
    cdef tuple draws  # (seat, Card)
    cdef tuple tablings  # (place in the log, the Hand that a meld or a dix put on the table)
    # Places in the log of melds whose cards were all on the table already. A meld needs a card from the hand,
    # so each of these laid down the first of its cards that the seat still had concealed.
    cdef tuple spare_melds

    def __cinit__(self):
        # Safe to read even if no __init__ ever runs.
        self.compiled = COMPILED_DEFAULT
        self.secrets = self.meld_scores = self.draws = self.tablings = ()
        self.spare_melds = self.laid_down = ()
        self.log = self.turns = NO_ENTRIES
        self.deal.table.clock.step = OVER

    @property
    @cython.critical_section
    def rules(self):
        """The rule set."""
        return self.compiled.rules

    @property
    @cython.critical_section
    def dealer(self):
        """The dealer's seat."""
        return seat_among(self.deal.table.dealer) or 0

    @property
    @cython.critical_section
    def phase(self):
        """One of "auction", "trump", "call", "passing", "bury", "play", "meld" and "over"."""
        return PHASES[self.deal.table.clock.step]

    @property
    @cython.critical_section
    def turn(self):
        """The seat that acts next, or None once the deal is over."""
        return seat_among(self.deal.table.turn)

    @property
    @cython.critical_section
    def is_over(self):
        """Whether the deal has been scored."""
        return self.deal.table.clock.step == OVER

    @property
    def bids(self):
        """The auction so far, as (seat, bid) pairs. A pass is a bid of None."""
        with cython.critical_section(self):
            moves = zip(self.turns[self.first_known():], self.log[self.first_known():self.size])
        return tuple([
            (seat, action.bid) for seat, action in moves if (<Action>action).verb() in (TO_PASS, TO_BID)
        ])

    @property
    @cython.critical_section
    def bid(self):
        """The contract, or during the auction the highest bid so far. None before the first."""
        return self.deal.table.bid or None

    @property
    @cython.critical_section
    def least_bid(self):
        """The lowest bid that the seat on turn may make. None outside the auction, or after the highest."""
        if self.deal.table.clock.step != AUCTION:
            return None
        return least_bid_from(&self.compiled.ruleset, &self.deal.table, 0) or None

    @property
    @cython.critical_section
    def bidder(self):
        """The seat whose bid that is."""
        return seat_among(self.deal.table.bidder)

    @property
    @cython.critical_section
    def passed(self):
        """The seats that have passed."""
        return () if self.first_known() else seats_in(self.deal.table.passed)

    @property
    @cython.critical_section
    def trump(self):
        """The trump suit, or None until it is named."""
        return suit_among(self.deal.table.trumps)

    @property
    @cython.critical_section
    def called(self):
        """The Card that the bidder called to find a partner, or None."""
        return card_among(self.deal.table.called)

    @property
    @cython.critical_section
    def partner(self):
        """The bidder's partner: None until known, and for a bidder who plays alone."""
        return seat_among(self.deal.table.partner)

    @property
    @cython.critical_section
    def sides(self):
        """The seats of each side, in the order of their lowest seats. Empty until they are known."""
        cdef const Table* table = &self.deal.table
        settled = has_passed(&self.compiled.ruleset, table, FINDING_PARTNER)
        return sides_with(&self.compiled.ruleset, table.bidding_side if settled else 0)

    @property
    @cython.critical_section
    def moon(self):
        """Whether the bidder has declared the moon."""
        return self.deal.table.moon != 0

    @property
    @cython.critical_section
    def melds(self):
        """A MeldScore for each seat. Empty until the meld is shown; with a stock, the meld so far."""
        return self.meld_scores

    @property
    @cython.critical_section
    def leader(self):
        """The seat that leads the current trick, or None outside the play."""
        in_play = self.deal.table.clock.step in (OPENING, TRICKS, STOCK_TRICK)
        return seat_among(self.deal.table.leader) if in_play else None

    @property
    def trick(self):
        """The cards of the current trick, in playing order."""
        with cython.critical_section(self):
            plays = self.log[self.size - self.deal.table.clock.trick_size:self.size]
        return tuple([action.card for action in plays])

    @property
    @cython.critical_section
    def widow(self):
        """The widow as it was dealt. In a view, it is empty unless that seat has seen it."""
        return hand_of(self.deal.widow)

    @property
    def buried(self):
        """The cards that the bidder has buried. Empty in the view of any other seat."""
        with cython.critical_section(self):
            secrets = self.secrets
        return Hand([action.card for _, action, _ in secrets if (<Action>action).verb() == TO_BURY])

    @property
    @cython.critical_section
    def stock_size(self):
        """The number of cards left in the stock, with the turned one."""
        return self.deal.table.stock.size

    @property
    @cython.critical_section
    def turned(self):
        """The Card that lies turned under the stock. None once it is drawn, and in a game without a stock."""
        return card_among(self.deal.table.stock.turned)

    @property
    @cython.critical_section
    def tabled(self):
        """In a game with a stock, a Hand of each seat's face-up cards. Otherwise empty."""
        return tuple(
            [hand_of(self.tabled_cards(seat)) for seat in range(2 if self.compiled.ruleset.stock else 0)]
        )

    @property
    @cython.critical_section
    def actions(self):
        """Every action so far."""
        return self.all_actions()[self.first_known():]

    @property
    @cython.critical_section
    def cards_due(self):
        """How many more cards the seat on turn must give or bury. In the other phases it is 0."""
        cdef Step step = self.deal.table.clock.step
        if step not in (GIVING, RETURNING, BURYING):
            return 0
        return self.compiled.ruleset.events[<int>step] - self.deal.table.clock.events

    @cython.critical_section
    def legal_actions(self):
        """What the seat on turn may do. Empty once the deal is over, and in the view of another seat.

        >>> deal = pn.Deal(seed=7)
        >>> deal.legal_actions()[:3]
        (Action('pass'), Action('bid 40'), Action('bid 41'))
        >>> deal.turn, deal.view(2).legal_actions()
        (1, ())
        """
        if not self.is_to_move():
            return ()
        return legal_actions_of(&self.compiled.ruleset, &self.deal.table, self.hand_on_turn())

    cdef tuple all_actions(self):
        cdef list actions = self.log[:self.size]
        for place, action, _ in self.secrets:
            actions[place] = action
        return tuple(actions)

    cdef inline int first_known(self) noexcept:
        """Where the log starts to tell what happened. A view leaves out an auction that was made up."""
        return 0 if self.sees == self.compiled.ruleset.everyone else self.unnoted

    cdef inline bint is_to_move(self) noexcept:
        return self.deal.table.turn & self.sees and self.deal.table.clock.step < TAKING_WIDOW

    cdef inline const Cards* hand_on_turn(self) noexcept:
        return &self.deal.seats[only_seat(self.deal.table.turn)].hand

    cdef Cards tabled_cards(self, int seat) noexcept:
        cdef Cards cards = no_cards()
        cdef int card
        for card in range(KINDS):
            for _ in range(self.deal.table.stock.tabled[seat].copies[card]):
                add_card(&cards, card)
        return cards

    cdef void take_after(self, Position other):
        self.compiled, self.deal, self.dealt, self.sees = other.compiled, other.deal, other.dealt, other.sees
        self.log, self.turns, self.size, self.secrets = other.log, other.turns, other.size, other.secrets
        self.meld_scores, self.at_lead, self.game_totals = other.meld_scores, other.at_lead, other.game_totals
        self.first_turned, self.draws, self.tablings = other.first_turned, other.draws, other.tablings
        self.spare_melds, self.unnoted, self.laid_down = other.spare_melds, other.unnoted, other.laid_down

    cdef void clear(self, CompiledRules compiled, Seats sees):
        self.compiled, self.sees, self.log, self.turns, self.size = compiled, sees, [], [], 0
        self.secrets = self.meld_scores = self.draws = self.tablings = self.spare_melds = ()
        self.at_lead = self.first_turned = None

    cdef bint allows(self, uint32_t move, const Cards* hand) noexcept:
        """Whether the seat on turn may make the move, if it holds that hand."""
        cdef const RuleSet* ruleset = &self.compiled.ruleset
        cdef const Table* table = &self.deal.table
        if move == NO_MOVE or table.clock.step >= TAKING_WIDOW:
            return False
        return is_legal(ruleset, table, hand, move)

    cdef inline void fold(self, const RawEvent* event) noexcept:
        cdef const RuleSet* ruleset = &self.compiled.ruleset
        if self.sees == ruleset.everyone:
            fold_event(ruleset, &self.deal, event)
            return
        if self.sees:
            fold_seat(ruleset, &self.deal.table, self.sees, &self.deal.seats[only_seat(self.sees)], event)
        fold_table(ruleset, &self.deal.table, event)

    cdef int follow_move(self, Action action, const RawEvent* event) except -1:
        cdef const Table* table = &self.deal.table
        cdef int seat = only_seat(table.turn), before = table.meld[seat]
        cdef Step step = table.clock.step
        cdef RawEvent play_on
        cdef bint is_secret = action.verb() in (TO_GIVE, TO_BURY)
        # Append before changing anything else. Without the GIL an append may wait for a view that is reading
        # the list, and during that wait other threads can read this position.
        self.log.append(action_of(action.verb(), NOT_SEEN) if is_secret else action)
        self.turns.append(seat)
        if is_secret and action.value() != NOT_SEEN:
            self.secrets += ((self.size, action, witnesses(&self.compiled.ruleset, table)),)
        self.deal.table.clock.takes_notes = self.size >= self.unnoted
        self.size += 1
        if step == OPENING and action.verb() == TO_PLAY:
            play_on.value, play_on.cards = PLAY_ON, no_cards()
            self.fold(&play_on)
        if table.clock.step == TRICKS and self.at_lead is None:
            self.at_lead = Snapshot.__new__(Snapshot)
            self.at_lead.table = table[0]
        cdef uint32_t turned = table.stock.turned
        if (step == DECLARING and event.value & MELD
                and not cards_lacking(&self.compiled.ruleset, tabled_on_turn(table), event.value).plane[0]):
            self.spare_melds += (self.size - 1,)
        self.fold(event)
        if step == DECLARING and event.value & MELD:
            self.note_meld(seat, event.value, table.meld[seat] - before, event.cards)
        elif step == DECLARING and event.value != DRAW:
            self.note_dix(seat, table.stock.turned == turned)
        return 0

    cdef int note_meld(self, int seat, uint32_t meld, int points, Cards tabled) except -1:
        made = new_meld(row_of(meld), count_of(meld), points, meld_cards(&self.compiled.ruleset, meld))
        return self.add_to_score(seat, made, tabled)

    cdef int note_dix(self, int seat, bint is_tabled) except -1:
        cdef Cards nine = repeated(1 << dix_card(&self.compiled.ruleset, &self.deal.table), 1)
        made = new_meld(DIX, 1, self.compiled.ruleset.melds.points[DIX][1], nine)
        return self.add_to_score(seat, made, nine if is_tabled else no_cards())

    cdef int add_to_score(self, int seat, Meld meld, Cards tabled) except -1:
        cdef list scores = list(self.meld_scores)
        cdef MeldScore score = scores[seat]
        scores[seat] = MeldScore(
            score.total + meld.points, (*score.melds, meld), score.cards + hand_of(tabled), score.trump
        )
        self.meld_scores = tuple(scores)
        if tabled.plane[0]:
            self.tablings += ((self.size - 1, hand_of(tabled)),)
        return 0

    cdef int follow_announcement(self, const RawEvent* event, MeldScore meld) except -1:
        """`meld` is the one that is being shown, if any."""
        cdef const Table* table = &self.deal.table
        cdef Step step = table.clock.step
        cdef int seat = only_seat(table.turn)
        if step == DRAWING and table.turn & self.sees:
            self.draws += ((seat, card_among(event.value)),)
        elif step == SHOWING_MELD:
            self.meld_scores += (meld,)
        self.fold(event)
        if step == TURNING_TRUMP:
            self.first_turned = card_among(event.value)
            self.meld_scores = (MeldScore(0, (), "", suit_among(table.trumps)),) * 2
            if event.value == 1U << dix_card(&self.compiled.ruleset, table):
                self.note_dix(seat, False)
        return 0

    cdef MeldScore meld_in(self, const Cards* cards):
        cdef Packed hand = pack(cards, 2)
        cdef int trump = trump_suit(&self.deal.table) if self.deal.table.trumps else NONE
        return meld_score_of(&self.compiled.ruleset.melds, &hand, trump)

    cdef inline bint shows_less(self):
        """Whether the next seat to show its meld lays down given cards, in place of all that it could."""
        return bool(self.laid_down) and self.laid_down[len(self.meld_scores)] is not None

    cdef int mark_overlooked(self, tuple cards) except -1:
        """`cards` has a Hand for each seat, or is empty."""
        cdef int seat
        for seat in range(self.compiled.ruleset.players):
            self.deal.overlooked[seat] = read_hand(cards[seat]).plane[0] if cards else 0
        return 0

    cdef int announce_next(self) except -1:
        """Make the announcement that is due, such as the widow or a meld, from the cards known here."""
        cdef MeldScore meld = None
        cdef RawEvent event
        write_announcement(&self.compiled.ruleset, &self.deal, &event)
        if self.deal.table.clock.step == SHOWING_MELD and self.shows_less():
            event.cards = read_hand(self.laid_down[len(self.meld_scores)])
            meld = self.meld_in(&event.cards)
            if size_beyond(&event.cards, self.hand_on_turn()) or meld.cards != hand_of(event.cards):
                raise RulesError(f"seat {len(self.meld_scores)} cannot meld {hand_of(event.cards)}")
            event.value = meld.total
        elif self.deal.table.clock.step == SHOWING_MELD:
            # Itemise only the cards laid down, so that the list gives away nothing about the rest of the
            # hand. They can score differently under house rules where a double meld is worth less than a
            # single, and then the whole hand is used.
            meld = self.meld_in(&event.cards)
            if meld.total != <int>event.value or meld.cards != hand_of(event.cards):
                meld = self.meld_in(self.hand_on_turn())
        return self.follow_announcement(&event, meld)

    # For the package's own modules.

    @cython.critical_section
    def _show(self, seat, Position view not None):
        """Fill in a new view with what the seat, or for None an onlooker, may know."""
        cdef const RuleSet* ruleset = &self.compiled.ruleset
        cdef Seats sees = 0 if seat is None else one_seat(checked_seat(ruleset, "seat", seat))
        cdef int other
        if isinstance(view, (Referee, Follower)) or view.deal.table.dealer or sees & ~self.sees:
            raise TypeError("only a new View can be shown, and only what is known")
        view.take_after(self)
        view.sees = sees
        for other in range(ruleset.players):
            if not sees & one_seat(other):
                memset(&view.deal.seats[other], 0, sizeof(Seat))
                memset(&view.dealt[other], 0, sizeof(Cards))
        memset(view.deal.stock, 0, MAX_CARDS)
        view.deal.luck = 0
        if not (self.deal.table.saw_widow & sees or self.deal.table.saw_widow == ruleset.everyone):
            view.deal.widow = no_cards()
        if self.secrets:
            view.secrets = tuple([secret for secret in self.secrets if <Seats>(<tuple>secret)[2] & sees])
        if self.draws:
            view.draws = tuple([draw for draw in self.draws if draw[0] == seat])

    @cython.critical_section
    def _viewer(self):
        return seat_among(self.sees)

    @cython.critical_section
    def _count(self):
        return self.size

    @cython.critical_section
    def _turns(self):
        return tuple(self.turns[self.first_known():self.size])

    @cython.critical_section
    def _unnoted(self):
        return self.unnoted

    @cython.critical_section
    def _overlooked(self):
        """For each seat a Hand of the cards that it may have left out of its meld. Empty if none did."""
        cards = [self.deal.overlooked[seat] for seat in range(self.compiled.ruleset.players)]
        return tuple([hand_of(repeated(<uint32_t>each, 1)) for each in cards]) if any(cards) else ()

    @cython.critical_section
    def _last_winner(self):
        return seat_among(self.deal.table.leader)

    @cython.critical_section
    def _hand(self, seat):
        return hand_of(self.deal.seats[checked_seat(&self.compiled.ruleset, "seat", seat)].hand)

    @cython.critical_section
    def _dealt(self, seat):
        return hand_of(self.dealt[checked_seat(&self.compiled.ruleset, "seat", seat)])

    @cython.critical_section
    def _totals(self):
        return self.game_totals

    @cython.critical_section
    def _first_turned(self):
        return self.first_turned

    @cython.critical_section
    def _drawn(self):
        return tuple([card for _, card in self.draws])

    @cython.critical_section
    def _tablings(self):
        return dict(self.tablings)

    @cython.critical_section
    def _spare_melds(self):
        return self.spare_melds

    @cython.critical_section
    def _score_fields(self):
        return score_fields(&self.compiled.ruleset, &self.deal.table)

    @cython.critical_section
    def _permitted_cards(self):
        cdef const Table* table = &self.deal.table
        cdef uint32_t hand = self.hand_on_turn().plane[0] if table.turn else 0
        return distinct_cards(
            permitted_cards(&self.compiled.ruleset, &table.trick, table.trumps, hand), CARDS
        )

    @cython.critical_section
    def _obstacle(self, Action meld not None):
        """Why the seat on turn cannot make the meld: the number of an Obstacle, or None if it is no meld."""
        cdef uint32_t move = move_for(&self.compiled.ruleset, &self.deal.table, meld)
        if move == NO_MOVE or not move & MELD:
            return None
        return <int>obstacle_to(&self.compiled.ruleset, &self.deal.table, self.hand_on_turn(), move)


cdef list NO_ENTRIES = []
