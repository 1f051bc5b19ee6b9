# Questions about one trick.

from pinochle._native.cards.cards cimport Cards, plus, too_many
from pinochle._native.cards.cardset cimport CardSet, just, whole_suit
from pinochle._native.cards.packed cimport unpack
from pinochle._native.rules.trick cimport Trick, empty_trick, join_trick, playable_cards

from pinochle._support.errors import NotationError, PinochleError, RulesError


cdef int read_trick(Written* written, trick) except -1:
    if type(trick) is Hand:
        raise NotationError(f"a trick needs its playing order, and a Hand has none: {trick!r}", field="trick")
    return read_written(written, trick, True, "trick")


cdef inline Trick trick_of(const Written* written, CardSet trumps) noexcept nogil:
    cdef Trick trick = empty_trick()
    cdef int position
    for position in range(written.size):
        join_trick(&trick, position == 0, trumps, just(written.cards[position]), position, 0)
    return trick


def legal_cards(hand, trick, trump, *, rules=DEFAULT):
    """The distinct cards that may be played to a trick.

    Args:
        hand: The cards held.
        trick: The cards played to it so far, in order. Empty for a lead.
        trump: A suit, or None for no trump.
        rules: A Rules, a preset's name or a rule file's Path.

    >>> pn.legal_cards("AH TH JH AS", "KH", "S", rules="double-deck")
    (Card('AH'), Card('TH'))
    """
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef CardSet trumps = whole_suit(read_trump(trump))
    cdef Cards held = read_hand(hand, "hand")
    cdef Written written
    read_trick(&written, trick)
    if written.size >= compiled.ruleset.players:
        raise RulesError(
            f"a trick among {compiled.ruleset.players} players has no room after {quote(trick)}",
            code="wrong_count", field="trick")
    cdef Cards played = unpack(&written.hand, 2), both = plus(&held, &played)
    if too_many(&held, &played):
        raise RulesError(
            f"no deck holds both the hand {hand_of(held)} and the trick {quote(trick)}",
            code="too_many_copies", field="trick")
    try:
        check_cards_in_deck(compiled, &both, "trick")
    except RulesError:
        check_cards_in_deck(compiled, &held, "hand")
        raise
    cdef Trick so_far = trick_of(&written, trumps)
    return distinct_cards(playable_cards(&compiled.ruleset, &so_far, trumps, held.plane[0]), CARDS)


def trick_winner(trick, trump):
    """The position, from 0, of the card that wins the trick, or is winning an unfinished one.

    Args:
        trick: Its cards, in playing order. Of two equal cards, the first wins.
        trump: A suit, or None for no trump.

    >>> pn.trick_winner("KH AH JS AH", "S")
    2
    """
    cdef Written played
    read_trick(&played, trick)
    if not played.size:
        raise PinochleError(
            f"an empty trick has no winner: {quote(trick)}", code="wrong_count", field="trick")
    return trick_of(&played, whole_suit(read_trump(trump))).winner


def trick_points(trick, *, rules=DEFAULT):
    """What the trick's cards count, without the points for the last trick.

    Args:
        trick: Its cards, as a list or as text.
        rules: A Rules, a preset's name or a rule file's Path.

    >>> pn.trick_points("KH AH JS TH QH")
    3
    """
    cdef CompiledRules compiled = compiled_rules(rules)
    cdef Written played
    cdef int position, points = 0
    read_trick(&played, trick)
    check_in_deck(compiled, &played.hand, "trick")
    for position in range(played.size):
        points += compiled.ruleset.card_points[played.cards[position]]
    return points
