# The compiled players, one decision at a time.

cimport cython
from libc.stdint cimport uint64_t

from pinochle._native.players.practice cimport gain_experience
from pinochle._native.players.turns cimport Player, choose_move, random_player, rule_player
from pinochle._native.rules.bits cimport NONE
from pinochle._native.rules.book cimport Book

from pinochle._support.errors import IllegalActionError


cdef Book* practised(RuleBook compiled) noexcept:
    """The book, ready for rule players. The GIL is kept, so that no other thread sees it half learnt."""
    if not compiled.book.experience.ready:
        gain_experience(&compiled.book)
    return &compiled.book


cdef int check_on_turn(Position view) except -1:
    if view.state.table.phase == OVER:
        raise IllegalActionError("cannot act: the deal is over")
    if not view.is_to_move():
        raise IllegalActionError(f"cannot act for seat {view.viewer}: it is seat {view.turn}'s turn")
    return 0


@cython.final
cdef class Chooser:
    """A rule player, or given a seed a random one, whose choices are those of that deal and seat in a run."""

    cdef Player player

    def __cinit__(self, seed=None, uint64_t deal=0, int seat=0):
        self.player = rule_player() if seed is None else random_player(seed, deal, seat)

    def choose(self, Position view not None):
        check_on_turn(view)
        cdef const Book* book = &view.compiled.book if self.player.at_random else practised(view.compiled)
        cdef const Table* table = &view.state.table
        self.player.limit.bid = NONE
        return action_of(choose_move(book, table, &view.state.seats[table.turn], &self.player))

    def __reduce__(self):
        return Chooser, (0 if self.player.at_random else None,), self.player.random.state

    def __setstate__(self, state):
        if self.player.at_random and not any(state):
            raise ValueError("a generator's state cannot be all zeros")
        self.player.random.state = state
