# Questions about one trick.

from pinochle._native.rules.bits cimport Kinds, Mask, fit_together, kinds_of, suit_kinds
from pinochle._native.rules.trick cimport Trick, empty_trick, join_trick, playable_cards, points_in

from pinochle._support.errors import NotationError, PinochleError, RulesError


cdef int read_trick(Written* written, trick) except -1:
    if type(trick) is Hand:
        raise NotationError(f"a trick needs its playing order, and a Hand has none: {trick!r}")
    return read_written(written, trick, True)


cdef inline Trick trick_of(const Written* written, Kinds trumps) noexcept nogil:
    cdef Trick trick = empty_trick()
    cdef int position
    for position in range(written.size):
        join_trick(&trick, trumps, written.cards[position], position, 0)
    return trick


def legal_cards(hand, trick, trump, *, rules=DEFAULT):
    """The distinct cards that may be played to the trick so far, which is in playing order."""
    cdef RuleBook compiled = book_for(rules)
    cdef Kinds trumps = suit_kinds(read_trump(trump))
    cdef Written played
    cdef Mask held
    read_hand(&held, hand)
    read_trick(&played, trick)
    if played.size >= compiled.book.players:
        raise RulesError(f"a trick among {compiled.book.players} players has no room after {quote(trick)}")
    if not fit_together(&held, &played.mask, 4):
        raise RulesError(f"no deck holds both the hand {hand_of(held)} and the trick {quote(trick)}")
    cdef Mask both = plus(&held, &played.mask)
    check_in_deck(compiled, &both)
    cdef Trick so_far = trick_of(&played, trumps)
    return distinct_cards(playable_cards(&compiled.book, &so_far, trumps, kinds_of(&held)), CARDS)


def trick_winner(trick, trump):
    """The position, from 0, of the card that leads the trick. The trick may be unfinished."""
    cdef Written played
    read_trick(&played, trick)
    if not played.size:
        raise PinochleError(f"an empty trick has no winner: {quote(trick)}")
    return trick_of(&played, suit_kinds(read_trump(trump))).winner


def trick_points(trick, *, rules=DEFAULT):
    """What the trick's cards count, without the points for the last trick."""
    cdef RuleBook compiled = book_for(rules)
    cdef Written played
    read_trick(&played, trick)
    check_in_deck(compiled, &played.mask)
    return points_in(&compiled.book, &played.mask)
