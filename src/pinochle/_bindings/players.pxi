# The compiled players: their models, a lineup of them, and one decision at a time.

cimport cython
from libc.stdint cimport int8_t, int16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy, memset

from pinochle._native.cards.random cimport PLAYING, splitmix
from pinochle._native.policy.learned.net cimport (
    FACT_HEADS, FACT_STEP, ONE, QUICK_HEADS, ROW_BYTES, ROWS, UNITS, Decision,
)
from pinochle._native.policy.learned.quick cimport SUIT_UNITS, suits_quick_net
from pinochle._native.policy.learned.signals cimport allows_signals, meld_shown, most_meld_shown
from pinochle._native.policy.player cimport (
    AT_RANDOM, CERTAIN, LEARNED, Experience, Kind, Lineup, Player, Sight,
)
from pinochle._native.policy.turns cimport choose_move
from pinochle._native.rules.dealing cimport luck_of
from pinochle._native.rules.events cimport RawEvent, fold_table
from pinochle._native.rules.ruleset cimport RuleSet
from pinochle._native.rules.sides cimport one_seat, only_seat
from pinochle._native.rules.table cimport AUCTION, OPENING, OVER, PLAY_ON, Notes, Seat, Step, Table
from pinochle._native.studies.practice cimport gain_experience
from pinochle._native.studies.rehearsal cimport steps_left_to_rule
from pinochle._native.trials.kernels cimport Kernels

from functools import lru_cache

from pinochle._support.errors import IllegalActionError

cdef tuple KINDS_OF_PLAYER = ("random", "rule", "learned")

# By the file's version.
WEIGHT_BYTES = {
    1: FACT_HEADS * ROW_BYTES, 2: (FACT_HEADS + QUICK_HEADS) * UNITS + (ROWS - QUICK_HEADS) * SUIT_UNITS
}


@cython.final
@cython.internal
cdef class Practised:
    cdef Experience experience


@lru_cache(maxsize=256)
def practised(rules):
    """What the players learn from practice deals under these rules. Equal rule sets share the result."""
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef const Kernels* kernels = kernels_for(&compiled.ruleset)
    cdef Practised found = Practised.__new__(Practised)
    with nogil:
        gain_experience(kernels, &compiled.ruleset, &found.experience)
    return found


@lru_cache(maxsize=16)
def practice_under(CompiledRules compiled):
    """`practised`, cached by identity, which is quicker than hashing and comparing the rules."""
    return practised(compiled.rules)


@cython.final
cdef class Weights:
    """The learned player's nets, from the body of a file of weights, whose size is one of WEIGHT_BYTES."""

    cdef Buffer room
    cdef int16_t* rows  # in `room`, whose pages are aligned so that each row fills one cache line
    cdef bint has_quick_net

    def __cinit__(self, bytes body not None):
        cdef const int8_t* data = <const int8_t*><const char*>body
        cdef int index
        if len(body) not in WEIGHT_BYTES.values():
            raise ValueError(f"no version of the weights has {len(body)} bytes")
        import mmap

        room = mmap.mmap(-1, ROWS * ROW_BYTES, access=mmap.ACCESS_COPY)
        try:  # Rows are read all over it, which is quicker with large pages.
            room.madvise(mmap.MADV_HUGEPAGE)
        except (AttributeError, OSError):
            pass
        self.room = rows_of(room, ROW_BYTES, ROWS, True)
        self.rows = <int16_t*>self.room.data
        self.has_quick_net = len(body) > WEIGHT_BYTES[1]
        for index in range(FACT_HEADS * UNITS):
            self.rows[index] = <unsigned char>data[2 * index] + 256 * data[2 * index + 1]
        if self.has_quick_net:
            data += FACT_HEADS * UNITS
            for index in range(FACT_HEADS * UNITS, QUICK_HEADS * UNITS):
                self.rows[index] = FACT_STEP * data[index]
            data += QUICK_HEADS * UNITS
            for index in range(ROWS - QUICK_HEADS):
                memcpy(self.rows + (QUICK_HEADS + index) * UNITS, data + index * SUIT_UNITS, SUIT_UNITS)


cdef int read_player(Player* player, const RuleSet* ruleset, model) except -1:
    """Fill in the player from a `Model`. It points to the model's weights, so the model must outlive it."""
    kind, seed, slip, signals, weights, quick = model
    memset(player, 0, sizeof(Player))
    player.kind, player.key = <Kind><int>KINDS_OF_PLAYER.index(kind), splitmix(seed, PLAYING)
    player.slip = round(slip * CERTAIN)
    if player.kind == LEARNED:
        if type(weights) is not Weights:
            raise TypeError("a learned player needs its weights")
        player.weights = (<Weights>weights).rows
        player.quick = quick and (<Weights>weights).has_quick_net and suits_quick_net(ruleset)
        player.signals = allows_signals(ruleset) and (ruleset.has_meld_bids if signals is None else signals)
    return 0


@lru_cache(maxsize=256)
def rehearsed(rules, signals, weights):
    """Under unusual rules, the steps of a deal at which the rule player chooses in place of the net."""
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef const Kernels* kernels = kernels_for(&compiled.ruleset)
    cdef Practised practice = practised(rules)
    cdef Player player
    read_player(&player, &compiled.ruleset, ("learned", 0, 0, signals, weights, False))
    with nogil:
        player.by_rule = steps_left_to_rule(kernels, &compiled.ruleset, &practice.experience, &player)
    return player.by_rule


cdef int seat_player(Player* player, CompiledRules compiled, model) except -1:
    read_player(player, &compiled.ruleset, model)
    if player.kind == LEARNED:
        player.by_rule = rehearsed(compiled.rules, player.signals, model[4])
    return 0


@cython.final
cdef class Seating:
    """Compiled players at a table: a `Model` for each seat, or for `duplicate_gains` just two."""

    cdef CompiledRules compiled
    cdef const Kernels* kernels
    cdef Lineup lineup
    cdef Practised practice
    cdef tuple models

    def __cinit__(self, rules, models, bint plays_on=False, bint merges=True, bint rehearses=True):
        self.compiled, self.models = compiled_rules(rules), tuple([tuple(model) for model in models])
        cdef const RuleSet* ruleset = &self.compiled.ruleset
        cdef int seat, index
        if len(self.models) != (ruleset.players if merges else 2):
            raise ValueError("the players do not fit the table")
        self.kernels, self.practice = kernels_for(ruleset), practised(self.compiled.rules)
        self.lineup.experience, self.lineup.plays_on = &self.practice.experience, plays_on
        distinct = list(dict.fromkeys(self.models)) if merges else self.models
        self.lineup.size = len(distinct)
        for index, model in enumerate(distinct):
            if rehearses:
                seat_player(&self.lineup.players[index], self.compiled, model)
            else:
                read_player(&self.lineup.players[index], ruleset, model)
        for seat, model in enumerate(self.models):
            self.lineup.players[<int>distinct.index(model)].seats |= one_seat(seat)

    def _addresses(self):
        """The addresses of its RuleSet and its Lineup, for the trainer."""
        return <uintptr_t>&self.compiled.ruleset, <uintptr_t>&self.lineup


def check_on_turn(Position view not None):
    if view.deal.table.clock.step == OVER:
        raise IllegalActionError("cannot act: the deal is over", code="deal_over", field="view")
    if not view.is_to_move():
        who = "an onlooker" if not view.sees else f"seat {only_seat(view.sees)}"
        raise IllegalActionError(
            f"cannot act for {who}: it is seat {view.turn}'s turn", code="out_of_turn", field="view")


cdef uint32_t single_move(const Sight* sight, const Player* player) noexcept nogil:
    """A player's move in one deal. All callers come here, so that `choose_move` is inlined only once."""
    return choose_move(sight, player, 1)


cdef uint32_t move_of_player(Position view, Player* player, uint64_t number) except? NO_MOVE:
    """The player's move. If it chooses to play on rather than concede, the move is its first lead."""
    check_on_turn(view)
    cdef const RuleSet* ruleset = &view.compiled.ruleset
    cdef const Seat* seat = &view.deal.seats[only_seat(view.deal.table.turn)]
    cdef Sight sight = Sight(
        luck_of(number), ruleset, NULL, &view.deal.table, &seat.hand, &seat.given, &seat.secrets)
    cdef Practised practice
    cdef Table playing_on
    cdef RawEvent event
    if player.kind != AT_RANDOM:
        practice = practice_under(view.compiled)
        sight.experience = &practice.experience
    event.value = single_move(&sight, player)
    if sight.table.clock.step == OPENING and event.value == PLAY_ON:
        playing_on = view.deal.table
        sight.table = &playing_on
        fold_table(ruleset, &playing_on, &event)
        return single_move(&sight, player)
    return event.value


def choose_action(Position view not None, model, uint64_t number):
    """What that player does, if this is the deal of that number in a run."""
    cdef Player player
    seat_player(&player, view.compiled, model)
    cdef uint32_t move = move_of_player(view, &player, number)
    return action_for(&view.compiled.ruleset, view.deal.table.clock.step, move)


cdef void keep_decision(void* kept, void* decision) noexcept nogil:
    memcpy(kept, decision, sizeof(Decision))


def options_of(Position view not None, model):
    """{Action: score} for the last choice that a learned player weighs in its turn. Empty if it has none."""
    cdef Player player
    cdef Decision decision
    read_player(&player, &view.compiled.ruleset, model)
    decision.options, player.quick, player.coach, player.trainer = 0, False, keep_decision, &decision
    move_of_player(view, &player, 0)
    cdef Step step = view.deal.table.clock.step
    return {
        action_for(&view.compiled.ruleset, step, decision.move[option]):
            <int>decision.score[option] / <double>(ONE * ONE)
        for option in range(decision.options)
        if decision.offered[option] and (decision.move[option] or step == AUCTION)
    }


def signalled_melds(Position view not None, model):
    """{seat: (least, most)} of the meld that first bids have shown to that player. 0 is no upper limit."""
    cdef const RuleSet* ruleset = &view.compiled.ruleset
    cdef const Notes* notes = &view.deal.table.notes
    cdef Player player
    cdef int seat, least
    cdef dict shown = {}
    read_player(&player, ruleset, model)
    for seat in range(ruleset.players if player.signals else 0):
        least = meld_shown(ruleset, notes.first_bid[seat], notes.first_over[seat])
        if least:
            shown[seat] = least, most_meld_shown(ruleset, notes.first_bid[seat], notes.first_over[seat])
    return shown
