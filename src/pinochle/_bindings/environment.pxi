# The loops behind `pinochle.env`. The tables are an array of the caller's, which only these functions write.

cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from pinochle._native.cards.cardset cimport whole_suit
from pinochle._native.cards.word cimport lowest_bit
from pinochle._native.environment.numbering cimport MOST_IDS, MOST_NUMBERED_BIDS, READINGS, Numbering
from pinochle._native.environment.observation cimport MOST_OBSERVED
from pinochle._native.environment.stepping cimport (
    Episode, Report, Room, advance, begin_episode, first_illegal, observe, set_table, step_all,
)
from pinochle._native.rules.ruleset cimport SINGLE_MELDS, RuleSet
from pinochle._native.rules.table cimport DECLARING, MELD, NO_MOVE, OVER, TAKING_WIDOW, Step, Table

NUMBERED_BIDS = MOST_NUMBERED_BIDS
EPISODE_WORDS = sizeof(Episode) // sizeof(uint64_t)
OBSERVED_PHASES = (*dict.fromkeys(PHASES[:TAKING_WIDOW]), PHASES[OVER])


def meld_actions(rules):
    """Every meld that has a row in the table, with any trump. Some may be worth too little to be made."""
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef int index, trump, more
    cdef dict found = {}
    for index in range(SINGLE_MELDS):
        for trump in range(4):
            for more in range(compiled.ruleset.copies):
                if single := compiled.ruleset.singles[trump].move[index]:
                    found[action_for(&compiled.ruleset, DECLARING, single + more)] = None
    return list(found)


cdef int read_numbering(Numbering* numbering, const RuleSet* ruleset, list actions) except -1:
    """The pass and the bids must come last, in rising order."""
    cdef Table table
    cdef Action action
    cdef uint32_t move
    cdef int reading, number
    numbering.size = len(actions)
    numbering.bids = [action.kind for action in actions].count("bid")
    numbering.first_bid = numbering.size - numbering.bids
    if numbering.size > MOST_IDS or numbering.bids > MOST_NUMBERED_BIDS:
        raise ValueError("too many actions to number")
    for reading in range(READINGS):
        table.clock.step = <Step>min(reading, <int>DECLARING)
        table.trumps = whole_suit(reading - table.clock.step)
        for number, action in enumerate(actions):
            move = numbering.moves[reading][number] = move_for(ruleset, &table, action)
            if move and not move & MELD and action.verb() != TO_BID:
                numbering.id_of_bit[reading][lowest_bit(move)] = number
    return 0


@cython.final
cdef class Environment:
    """Rules, numbered actions and a seed. `seating` plays the seats that are not among the `agents`."""

    cdef CompiledRules compiled
    cdef Seating seating
    cdef Room room

    def __cinit__(self, rules, list actions, uint64_t seed, agents, Seating seating):
        cdef Room* room = &self.room
        cdef Episode blank
        cdef uint8_t scratch[MOST_OBSERVED]
        cdef uint8_t legal[MOST_IDS]
        cdef int step
        self.compiled, self.seating = compiled_rules(rules), seating
        room.rules, room.seed, room.choose = &self.compiled.ruleset, seed, single_move
        room.agents = read_seats(room.rules, agents)
        if seating is not None and seating.compiled.rules == self.compiled.rules:
            room.lineup = &seating.lineup
        if not room.agents or (room.agents != room.rules.everyone and room.lineup == NULL):
            raise ValueError("the players do not fit the table")
        for step, phase in enumerate(PHASES):
            room.phase_of[step] = OBSERVED_PHASES.index(phase) if phase in OBSERVED_PHASES else 0
        read_numbering(&room.numbering, room.rules, actions)
        memset(&blank, 0, sizeof(Episode))
        room.observation_size = <int>(observe(room, &blank, 0, scratch, legal) - scratch)

    @property
    def observation_size(self):
        return self.room.observation_size

    def begin(self, tables):
        """Start every table afresh: table i with deal number i."""
        cdef Buffer episodes = rows_of(tables, sizeof(Episode), -1, True)
        cdef Py_ssize_t row
        with nogil:
            for row in range(episodes.count):
                begin_episode(&self.room, <Episode*>episodes.data + row, row, episodes.count)

    def step(self, tables, ids, tuple arrays):
        """Take each table's action, unless `ids` is None, and fill the arrays, which are those of a `Step`.

        `done`, `points` and `gain` must come in zeroed, since they are written only where a deal ends.
        Returns -1, or the first table whose id is not legal, and then nothing has changed. No other thread
        may write to the tables or the ids meanwhile.
        """
        cdef const Room* room = &self.room
        cdef Buffer episodes = rows_of(tables, sizeof(Episode), -1, True)
        cdef Buffer chosen = None if ids is None else rows_of(ids, sizeof(uint32_t), episodes.count)
        cdef const uint32_t* numbers = NULL if ids is None else <uint32_t*>chosen.data
        cdef Py_ssize_t bad = -1, seats = room.rules.players
        sizes = room.observation_size, room.numbering.size, 1, 1, 4 * seats, 4 * seats, 8
        cdef list held = [rows_of(array, size, episodes.count, True) for array, size in zip(arrays, sizes)]
        cdef Buffer observation, legal, seat, done, points, gain, number
        observation, legal, seat, done, points, gain, number = held
        cdef Report report = Report(<uint8_t*>observation.data, <uint8_t*>legal.data, <int8_t*>seat.data,
                                    <uint8_t*>done.data, <int32_t*>points.data, <float*>gain.data,
                                    <uint64_t*>number.data)
        with nogil:
            if numbers:
                bad = first_illegal(room, <Episode*>episodes.data, episodes.count, numbers)
            if bad < 0:
                step_all(room, <Episode*>episodes.data, episodes.count, numbers, &report)
        return bad

    def observe(self, Referee deal not None, seat, observation, legal):
        """Fill the two rows for a seat at that deal, which is played again from its start."""
        cdef const Room* room = &self.room
        cdef Buffer seen = rows_of(observation, room.observation_size, 1, True)
        cdef Buffer mask = rows_of(legal, room.numbering.size, 1, True)
        cdef Episode episode
        cdef uint32_t move
        if deal.compiled.rules != self.compiled.rules:
            raise ValueError("the deal has other rules")
        with cython.critical_section(deal):
            set_table(room, &episode, &deal.cards, 0)
            actions = deal.all_actions()
        advance(room, &episode, NO_MOVE, room.rules.everyone, True)
        for action in actions:
            move = move_for(room.rules, &episode.deal.table, action)
            advance(room, &episode, move, room.rules.everyone, True)
        observe(room, &episode, checked_seat(room.rules, "seat", seat), <uint8_t*>seen.data,
                <uint8_t*>mask.data)
