"""Meld taken apart into what each suit decides alone and what the suits decide together.

    meld = arounds and roundhouse + pinochles + each suit's marriages + the gain of the trump suit

Every value comes from having the core score part of a hand. Here a suit's cards are a word with a byte for
each rank and a bit for each copy, so that OR keeps the larger count and AND the smaller.
"""

from __future__ import annotations

from collections import Counter
from itertools import product
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._cards.suits import Rank, Suit
from .._core import Hand
from .._ruleset import Rules
from ..batch import meld_points, pack
from ._draws import Draw

Integers: TypeAlias = NDArray[np.int64]

_COPIES_IN_BYTE = np.array([byte.bit_count() for byte in range(256)], np.uint8)


class Holdings(NamedTuple):
    """Everything that one suit can hold after the draw. Each array has one element for each holding."""

    words: Integers
    drawn: Integers
    ways: Integers
    marriages: Integers  # the suit's points when it is not trump
    gain: Integers  # what it adds to those by being trump


class Floor(NamedTuple):
    """Cards that every suit holds at least, and what the draws that reach it add to the distribution.

    The draws with exactly these arounds are those that reach this floor, less those that reach the floors
    above, by inclusion and exclusion. So a floor's draws count, with a sign, at the points of its own
    arounds and of those a step below: `signs` maps the points to the sum of their signs.
    """

    word: int
    fewest: tuple[int, ...]  # the cards that each suit must draw
    signs: dict[int, int]


def holdings(draw: Draw, suit: Suit) -> Holdings:
    """What the suit can hold after the draw."""
    held, unseen = _words_of(draw.hand)[suit], _words_of(draw.unseen)[suit]
    words, drawn, ways = np.array([[0], [0], [1]], np.int64)
    for rank in Rank:
        have, copies = _copies(held, rank), _copies(unseen, rank)
        more = range(copies + 1)
        words = np.add.outer(words, [_word(rank, have + count) for count in more]).ravel()
        drawn = np.add.outer(drawn, more).ravel()
        ways = np.multiply.outer(ways, [comb(copies, count) for count in more]).ravel()
    in_other_suits = len(draw.unseen) - unseen.bit_count()
    possible = (drawn <= draw.size) & (drawn >= draw.size - in_other_suits)
    words = words[possible]
    plain, as_trump = _points(np.outer(words, [1, 0, 0, 0]), draw.rules, None, Suit.SPADES)
    return Holdings(words, drawn[possible], ways[possible], plain, as_trump - plain)


def pinochles(draw: Draw) -> tuple[Integers, Integers]:
    """For each number of pinochles within reach, rising: its cards as four words, and its points."""
    every = [
        [_word(Rank.QUEEN, count), 0, _word(Rank.JACK, count), 0] for count in range(draw.rules.copies + 1)
    ]
    held = _words_of(draw.hand)
    missing = [sum((word & ~own).bit_count() for word, own in zip(hand, held, strict=True)) for hand in every]
    hands = np.array(every[missing.count(0) - 1 : sum(cards <= draw.size for cards in missing)], np.int64)
    return hands, _points(hands, draw.rules, None)[0]


def floors(draw: Draw) -> list[Floor]:
    """The floors that the draw can reach. One whose signs all cancel adds nothing, and is left out."""
    held = _words_of(draw.hand)
    in_every_suit = held[0] & held[1] & held[2] & held[3]
    # Maps each floor's word to how many cards each suit lacks for it, and to its terms of inclusion and
    # exclusion, as (word, sign). It is built up one group of ranks at a time.
    reached: dict[int, tuple[tuple[int, ...], list[tuple[int, int]]]] = {0: ((0, 0, 0, 0), [(0, 1)])}
    for ranks in _ranks_around(draw.rules):
        lowest = min(_copies(in_every_suit, rank) for rank in ranks)
        steps = [sum(_word(rank, count) for rank in ranks) for count in range(lowest, draw.rules.copies + 1)]
        earlier, reached = reached, {}
        for (word, (_, below)), (level, step) in product(earlier.items(), enumerate(steps)):
            lacking = tuple(((word | step) & ~suit).bit_count() for suit in held)
            if sum(lacking) <= draw.size:
                lower = [(other | steps[level - 1], -sign) for other, sign in below] if level else []
                reached[word | step] = lacking, [(other | step, sign) for other, sign in below] + lower
    points = dict(zip(reached, _around_points(list(reached), draw.rules).tolist(), strict=True))
    found = []
    for word, (lacking, below) in reached.items():
        signs: Counter[int] = Counter()
        for other, sign in below:
            signs[points[other]] += sign
        if any(signs.values()):
            found.append(Floor(word, lacking, {value: sign for value, sign in signs.items() if sign}))
    return found


def _ranks_around(rules: Rules) -> list[list[Rank]]:
    """The groups of ranks in which it matters how many copies every suit holds."""
    groups = [[Rank.ACE], [Rank.KING], [Rank.QUEEN], [Rank.JACK]]
    # Tens and nines go around only in a roundhouse, and there only the fewer of the two counts.
    others = [rank for rank in (Rank.TEN, Rank.NINE) if str(rank) in rules.roundhouse]
    return [*groups, others] if others and any(rules.roundhouse_bonus) else groups


def _around_points(words: list[int], rules: Rules) -> Integers:
    """What the arounds and the roundhouse score, for each word if all four suits hold it.

    They alone need all four suits, so they are the whole hand's meld less that of its two halves.
    """
    together, pinochle_suits, other_suits = (
        _points(np.outer(np.array(words, np.int64), suits), rules, None)[0]
        for suits in ([1, 1, 1, 1], [1, 0, 1, 0], [0, 1, 0, 1])
    )
    return together - pinochle_suits - other_suits


def _points(hands: Integers, rules: Rules, *trumps: Suit | None) -> list[Integers]:
    """For each trump, the meld of these hands of four words."""
    by_rank = np.ascontiguousarray(hands, "<i8").view(np.uint8).reshape(-1, len(Suit), 8)[..., : len(Rank)]
    packed = pack(_COPIES_IN_BYTE[by_rank], rules=rules, threads=1)
    return [meld_points(packed, trump, rules=rules, threads=1).astype(np.int64) for trump in trumps]


def _words_of(hand: Hand) -> list[int]:
    words = [0] * len(Suit)
    for card, copies in Counter(hand).items():
        words[card.suit] |= _word(card.rank, copies)
    return words


def _word(rank: Rank, copies: int) -> int:
    return (1 << copies) - 1 << 8 * int(rank)


def _copies(word: int, rank: Rank) -> int:
    return (word >> 8 * int(rank) & 255).bit_count()
