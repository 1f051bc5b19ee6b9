# Which card the solver tries first. Nothing here can change a value, only the work of finding it.

from .bits cimport KINDS, Kinds, highest, just, lowest, narrow, rank_of, select
from .ending cimport Ending, on_side
from .state cimport left_of
from .trick cimport Trick, cards_beating, join_trick, playable_cards


cdef inline int promise_of(const Ending* ending, const Trick* before, int seat, int card) noexcept nogil:
    cdef Trick trick = before[0]
    cdef int other = seat, worth = 8 * (ending.book.card_points[card] > 0)
    cdef Kinds cards
    join_trick(&trick, ending.trumps, card, seat, 0)
    while trick.size < ending.book.players:
        other = left_of(ending.book, other)
        cards = playable_cards(ending.book, &trick, ending.trumps, ending.hands[other])
        if on_side(ending, other) != on_side(ending, trick.winner) and cards & trick.beating:
            cards = just(highest(narrow(cards & trick.beating, ending.trumps)))
        join_trick(&trick, ending.trumps, lowest(cards), other, 0)
    if on_side(ending, trick.winner) == on_side(ending, seat):
        return 100 + worth - rank_of(card)
    return 50 - worth - rank_of(card)


cdef inline int rank_choices(
    const Ending* ending, const Trick* trick, int seat, Kinds cards, int* ranked
) noexcept nogil:
    cdef int card, count = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        ranked[count] = promise_of(ending, trick, seat, card) * 32 + card
        count += 1
    return count


cdef inline int take_best(int* ranked, int count) noexcept nogil:
    cdef int place, other, best = ranked[count - 1]
    for place in range(count - 1):
        other = ranked[place]
        ranked[place] = min(other, best)
        best = max(other, best)
    return best & 31
