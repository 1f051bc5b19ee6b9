"""Plain enumeration of a draw, against which the exact odds are tested."""

import itertools
from collections import Counter
from fractions import Fraction
from math import comb, prod

import reference


def unseen_beside(hand, rules):
    return Counter(reference.deck(rules.to_dict())) - Counter(hand)


def every_draw(hand, draw, rules):
    """Each different hand after the draw, with its chance."""
    unseen = unseen_beside(hand, rules)
    few = min(draw, unseen.total() - draw)
    for cards in itertools.combinations_with_replacement(unseen, few):
        picked = Counter(cards)
        if ways := prod(comb(unseen[card], copies) for card, copies in picked.items()):
            drawn = picked if few == draw else unseen - picked
            yield [*hand, *drawn.elements()], Fraction(ways, comb(unseen.total(), draw))
