# From a view to a deal that its seat could not tell from the real one.

from libc.stdint cimport uint64_t

from pinochle._native.players.turns cimport any_of
from pinochle._native.rules.bits cimport MAX_CARDS, NONE, Kinds, Mask, kinds_of, remove_card
from pinochle._native.rules.deal cimport choices
from pinochle._native.rules.meld cimport Items, add_item
from pinochle._native.rules.random cimport SAMPLING, stream
from pinochle._native.rules.state cimport BURY, GIVE, PLAY, Move, move_of, value_of, verb_of
from pinochle._native.search.backstory cimport Backstory, invent_backstory
from pinochle._native.search.evidence cimport UNSEEN, Evidence, begin_evidence, gather_evidence
from pinochle._native.search.sampler cimport Sampler, start_walk

from pinochle._support.errors import PinochleError


cdef int list_melds(Items* listed, score) except -1:
    cdef Mask cards
    for meld in score.melds:
        read_hand(&cards, meld.cards)
        add_item(listed, MELD_NAMES.index(meld.name), meld.count, meld.points, cards)
    return 0


cdef int read_evidence(Evidence* evidence, Position view) except -1:
    # Each card is played or buried once at most, and a pass moves no more than two hands.
    cdef Move moves[2 * MAX_CARDS]
    cdef int seats[2 * MAX_CARDS]
    cdef int count = 0
    cdef Action action
    if view.viewer == NONE:
        raise TypeError("expected a View, as from deal.view(seat)")
    for action, seat in zip(view.log, view.turns):
        if verb_of(action.move) in (GIVE, BURY, PLAY):
            moves[count], seats[count] = action.move, seat
            count += 1
    begin_evidence(evidence, &view.compiled.book, &view.state, view.viewer)
    if view.compiled.book.has_worthless_meld:
        for seat, score in enumerate(view.meld_scores):
            list_melds(&evidence.listed[<int>seat], score)
    gather_evidence(evidence, moves, seats, count)
    return 0


cdef int begin_sampling(Sampler* sampler, uint64_t seed, bint read_players) except -1:
    cdef bint found
    with nogil:
        found = start_walk(sampler, stream(seed, SAMPLING, 0), read_players)
    if not found:
        raise PinochleError("found no way for the unseen cards to lie that agrees with this view")
    return 0


def sample_into(Referee deal not None, Position view not None, uint64_t seed):
    """Make the deal a sample of the view, by replaying the view's actions on sampled cards."""
    cdef Sampler sampler
    cdef Backstory story
    cdef const Table* table = &deal.state.table
    cdef Mask* source
    cdef Kinds options
    cdef Move move
    read_evidence(&sampler.evidence, view)
    begin_sampling(&sampler, seed, False)
    invent_backstory(&story, &sampler.evidence, &sampler.layout, &sampler.random)
    deal.dealt_hands = story.hands
    deal.start(view.compiled, &story.widow, view.state.table.dealer)
    for action in view.log:
        move = (<Action>action).move
        if verb_of(move) in (GIVE, BURY) and value_of(move) == UNSEEN and table.turn != NONE:
            source = &story.returned if table.turn == table.bidder else &story.given
            if verb_of(move) == BURY:
                source = &story.buried
            options = kinds_of(source) & choices(&deal.compiled.book, table, &deal.state.seats[table.turn])
            if options:
                move = move_of(verb_of(move), any_of(&sampler.random, options))
                remove_card(source, value_of(move))
        if not deal.allows(move):
            raise RuntimeError(f"a sampled deal does not allow {action}: this is a fault in pinochle")
        deal.record(move)
